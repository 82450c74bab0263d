import { Worker } from 'node:worker_threads';
import type { Exercise } from '../course/exercise.ts';
import { gradeWork, type Work } from '../course/hand-in.ts';

// An endless answer keeps this thread from noticing that the server was killed, so another one watches.
const WATCH_PARENT = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 500)`;
new Worker(WATCH_PARENT, { eval: true, execArgv: [] }).unref();

// Ctrl+C reaches the whole process group, and must not be taken for an answer's crash.
process.on('SIGINT', () => {});

process.on('message', async ({ exercise, work }: { exercise: Exercise; work: Work }) => {
  const grading = await gradeWork(exercise, work);
  if (process.connected) process.send!(grading);
});
