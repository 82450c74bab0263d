import type { Exercise } from '../../../course/exercise.ts';
import type { Grading } from '../../../course/hand-in.ts';
import type { Work } from '../../../protocol/hand-in.ts';
import { SupervisedWorker, WorkerEnded } from '../../worker/supervised-worker.ts';

export const TIME_LIMIT_MS = 60_000;

/** Grades other people's answers one at a time, in a worker that is ended if one takes too long. It stores nothing. */
export class Regrader {
  private worker: SupervisedWorker<'grader'> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private disposed = false;

  /** Rejects once disposed of. */
  grade(exercise: Exercise, work: Work): Promise<Grading> {
    const grading = this.queue.then(() => this.run(exercise, work));
    this.queue = grading.catch(() => {});
    return grading;
  }

  dispose(): void {
    this.disposed = true;
    this.worker?.stop();
  }

  private async run(exercise: Exercise, work: Work): Promise<Grading> {
    if (this.disposed) throw new WorkerEnded('stopped');
    const worker = this.worker ?? new SupervisedWorker('grader');
    this.worker = worker;
    const limit = setTimeout(() => worker.stop(), TIME_LIMIT_MS);
    try {
      return await worker.call('gradeWork', exercise, work);
    } catch (error) {
      worker.stop();
      this.worker = undefined;
      if (this.disposed) throw error;
      const tooLong = error instanceof WorkerEnded && error.why !== 'crashed';
      return { ungradable: tooLong ? 'time' : 'crash', message: (error as Error).message };
    } finally {
      clearTimeout(limit);
    }
  }
}
