import { signal } from '@preact/signals';
import type { Exercise } from '../../course/exercise.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import type { Progress } from '../storage/progress.ts';
import type { Work } from '../storage/work.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { SupervisedWorker, WorkerEnded } from '../worker/supervised-worker.ts';

/** A learner at work on one exercise: its lab, its grader and the latest verdict. */
export class Attempt {
  readonly exercise: Exercise;
  readonly work: Work;
  readonly lab: LiveLab;
  readonly verdict = signal<Verdict | undefined>(undefined);
  readonly grading = signal(0);
  /** Why there is no verdict. */
  readonly failure = signal<string | undefined>(undefined);
  private readonly progress: Progress;
  private grader: SupervisedWorker<'grader'> | undefined;
  private disposed = false;

  constructor(exercise: Exercise, work: Work, progress: Progress) {
    this.exercise = exercise;
    this.work = work;
    this.progress = progress;
    this.lab = new LiveLab({ scenario: exercise.scenario, work });
  }

  /** Puts a job to the grader, started on first use. If it fails, `failure` says why and the next job gets a new one. */
  async ask<T>(job: (grader: SupervisedWorker<'grader'>) => Promise<T>): Promise<T | undefined> {
    if (this.disposed) return undefined;
    this.grader ??= new SupervisedWorker('grader', { ended: () => this.stopGrading() });
    this.grading.value = this.grading.peek() + 1;
    this.failure.value = undefined;
    try {
      return await job(this.grader);
    } catch (error) {
      if (error instanceof WorkerEnded && error.why === 'stopped') return undefined;
      this.stopGrading();
      this.failure.value = (error as Error).message;
      return undefined;
    } finally {
      this.grading.value--;
    }
  }

  stopGrading(): void {
    this.grader?.stop();
    this.grader = undefined;
  }

  pass(answer: string): Promise<void> {
    return this.progress.mark(this.exercise.id, { pass: { atMs: Date.now(), answer } });
  }

  dispose(): void {
    this.disposed = true;
    this.lab.dispose();
    this.stopGrading();
  }
}
