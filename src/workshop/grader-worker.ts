import { parentPort } from 'node:worker_threads';
import type { Exercise } from '../course/exercise.ts';
import { gradeWork, type Work } from '../course/hand-in.ts';

parentPort!.on('message', async ({ exercise, work }: { exercise: Exercise; work: Work }) => {
  parentPort!.postMessage(await gradeWork(exercise, work));
});
