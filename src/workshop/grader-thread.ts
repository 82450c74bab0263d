import { Worker } from 'node:worker_threads';
import type { Exercise } from '../course/exercise.ts';
import type { Grading, Work } from '../course/hand-in.ts';

/** Buffers and WebAssembly lie outside the heap. The engine, Lua, the sandbox and SQLite each cap their own. */
const MAX_HEAP_MB = 1024;

function startWorker(): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB };
  if (!import.meta.url.endsWith('.ts'))
    return new Worker(new URL('./grader-worker.js', import.meta.url), { resourceLimits });
  // Run from source, a thread does not inherit tsx's loader.
  const entry = JSON.stringify(new URL('./grader-worker.ts', import.meta.url));
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const script = `import(${loader}).then((tsx) => { tsx.register(); return import(${entry}); })`;
  return new Worker(script, { eval: true, resourceLimits });
}

/** Grades one answer at a time on a thread of its own, which is replaced if the answer runs away with it. */
export class GraderThread {
  private readonly limitSeconds: number;
  private worker: Worker | undefined;
  private finish: ((grading: Grading) => void) | undefined;

  constructor(limitSeconds: number) {
    this.limitSeconds = limitSeconds;
  }

  grade(exercise: Exercise, work: Work): Promise<Grading> {
    return new Promise((resolve) => {
      // Counts ticks and not time, so a laptop that slept is not taken for a hang.
      let seconds = 0;
      const watchdog = setInterval(() => {
        if (++seconds < this.limitSeconds) return;
        this.finish?.({ ungradable: 'time', message: `The answer needs more than ${this.limitSeconds} s to grade` });
      }, 1000).unref();
      this.finish = (grading) => {
        clearInterval(watchdog);
        if ('ungradable' in grading && grading.ungradable !== 'invalid') this.stop();
        this.finish = undefined;
        resolve(grading);
      };
      this.worker ??= this.start();
      this.worker.postMessage({ exercise, work });
    });
  }

  /** An answer being graded gets no result. */
  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.finish = undefined;
  }

  private start(): Worker {
    const worker = startWorker();
    const report = (grading: Grading): void => {
      if (this.worker === worker) this.finish?.(grading);
    };
    worker.on('message', report);
    worker.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      report(
        code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? { ungradable: 'memory', message: `The answer needs more than ${MAX_HEAP_MB} MB of memory` }
          : { ungradable: 'crash', message },
      );
      if (this.worker === worker) this.worker = undefined;
    });
    return worker;
  }
}
