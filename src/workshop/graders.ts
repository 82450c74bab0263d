import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { Exercise } from '../course/exercise.ts';
import { outcomeOf } from '../course/hand-in-outcome.ts';
import type { Outcome, Work } from '../protocol/hand-in.ts';
import { GraderThread } from './grader-thread.ts';

/** At least two, so that one runaway answer holds nobody up. */
const THREADS = Math.min(Math.max(availableParallelism() - 1, 2), 4);
const MAX_REMEMBERED = 50_000;

/** The machine may be to blame, so another try could end differently. */
export const isInconclusive = (outcome: Outcome): boolean =>
  !outcome.passed && outcome.failure.kind === 'ungradable' && ['time', 'crash'].includes(outcome.failure.id);

interface Job {
  readonly learner: string;
  readonly exercise: Exercise;
  readonly work: Work;
  done(outcome: Outcome): void;
}

/** Shares a few threads among learners. Callers give it one answer of each learner at a time. */
export class Graders {
  private readonly threads: readonly GraderThread[];
  private readonly idle: GraderThread[];
  private readonly waiting: Job[] = [];
  private readonly spentMs = new Map<string, number>();
  private readonly outcomes = new Map<string, Promise<Outcome>>();

  constructor(limitSeconds: number) {
    this.threads = Array.from({ length: THREADS }, () => new GraderThread(limitSeconds));
    this.idle = [...this.threads];
  }

  /** Grading is deterministic, so identical answers share one outcome. */
  grade(learner: string, exercise: Exercise, work: Work): Promise<Outcome> {
    const key = createHash('sha256')
      .update(JSON.stringify([exercise.id, work.seed, work.answer]))
      .digest('base64');
    const known = this.outcomes.get(key);
    if (known !== undefined) return known;
    const outcome = new Promise<Outcome>((done) => this.waiting.push({ learner, exercise, work, done }));
    if (this.outcomes.size >= MAX_REMEMBERED) this.outcomes.clear();
    this.outcomes.set(key, outcome);
    void outcome.then((result) => isInconclusive(result) && this.outcomes.delete(key));
    const thread = this.idle.pop();
    if (thread !== undefined) void this.keepBusy(thread);
    return outcome;
  }

  /** Answers that wait get no outcome. */
  stop(): void {
    this.idle.length = 0;
    for (const thread of this.threads) thread.stop();
  }

  private async keepBusy(thread: GraderThread): Promise<void> {
    while (this.waiting.length > 0) {
      const { learner, exercise, work, done } = this.takeNext();
      const startMs = performance.now();
      const grading = await thread.grade(exercise, work);
      this.spentMs.set(learner, this.spentBy(learner) + performance.now() - startMs);
      done(outcomeOf(exercise, grading));
    }
    this.idle.push(thread);
  }

  /** Whoever has used the threads least goes first. */
  private takeNext(): Job {
    const next = this.waiting.reduce((best, job) =>
      this.spentBy(job.learner) < this.spentBy(best.learner) ? job : best,
    );
    this.waiting.splice(this.waiting.indexOf(next), 1);
    return next;
  }

  private spentBy(learner: string): number {
    return this.spentMs.get(learner) ?? 0;
  }
}
