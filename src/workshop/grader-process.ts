import { type ChildProcess, fork } from 'node:child_process';
import path from 'node:path';
import type { Exercise } from '../course/exercise.ts';
import type { Grading, Work } from '../course/hand-in.ts';

/** For grading one answer, named as the command line's options are. */
export interface GradingLimits {
  /** In seconds. */
  readonly timeLimit: number;
  /** In MB. Buffers and WebAssembly lie outside the heap: the engine, Lua, the sandbox and SQLite each cap their own. */
  readonly heapLimit: number;
}

/** It lies beside this file both in the source and in the build. */
const ENTRY = new URL(`./grader-worker${path.extname(import.meta.url)}`, import.meta.url);
const ABORTED = 134;

/**
 * Grades one answer at a time in a process of its own, which is replaced if the answer runs away with it.
 * A thread would not do: one large allocation at its heap limit aborts the whole server.
 */
export class GraderProcess {
  private readonly limitSeconds: number;
  private readonly heapMb: number;
  private child: ChildProcess | undefined;
  private finish: ((grading: Grading) => void) | undefined;

  constructor({ timeLimit, heapLimit }: GradingLimits) {
    this.limitSeconds = timeLimit;
    this.heapMb = heapLimit;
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
      this.child ??= this.start();
      this.child.send({ exercise, work });
    });
  }

  /** An answer being graded gets no result. */
  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.finish = undefined;
  }

  private start(): ChildProcess {
    const execArgv = [...process.execArgv, `--max-old-space-size=${this.heapMb}`];
    const child = fork(ENTRY, { execArgv, serialization: 'advanced', stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    const report = (grading: Grading): void => {
      if (this.child === child) this.finish?.(grading);
    };
    child.on('message', report);
    child.on('error', ({ message }) => report({ ungradable: 'crash', message }));
    child.on('exit', (code, signal) => {
      report(
        signal === 'SIGABRT' || code === ABORTED
          ? { ungradable: 'memory', message: `The answer needs more than ${this.heapMb} MB of memory` }
          : { ungradable: 'crash', message: `The grader ended with ${signal ?? `exit code ${code}`}` },
      );
      if (this.child === child) this.child = undefined;
    });
    return child;
  }
}
