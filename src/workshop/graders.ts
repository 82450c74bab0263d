import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { Exercise } from '../course/exercise.ts';
import { outcomeOf } from '../course/hand-in-outcome.ts';
import type { Outcome, Work } from '../protocol/hand-in.ts';
import { GraderProcess, type GradingLimits } from './grader-process.ts';

/** At least two, so that one runaway answer holds nobody up. */
const GRADERS = Math.min(Math.max(availableParallelism() - 1, 2), 4);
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

/** Shares a few processes among learners. Callers give it one answer of each learner at a time. */
export class Graders {
  private readonly all: readonly GraderProcess[];
  private readonly idle: GraderProcess[];
  private readonly waiting: Job[] = [];
  private readonly spentMs = new Map<string, number>();
  private readonly outcomes = new Map<string, Promise<Outcome>>();

  constructor(limits: GradingLimits) {
    this.all = Array.from({ length: GRADERS }, () => new GraderProcess(limits));
    this.idle = [...this.all];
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
    const grader = this.idle.pop();
    if (grader !== undefined) void this.keepBusy(grader);
    return outcome;
  }

  /** Answers that wait get no outcome. */
  stop(): void {
    this.idle.length = 0;
    for (const grader of this.all) grader.stop();
  }

  private async keepBusy(grader: GraderProcess): Promise<void> {
    while (this.waiting.length > 0) {
      const { learner, exercise, work, done } = this.takeNext();
      const startMs = performance.now();
      const grading = await grader.grade(exercise, work);
      this.spentMs.set(learner, this.spentBy(learner) + performance.now() - startMs);
      done(outcomeOf(exercise, grading));
    }
    this.idle.push(grader);
  }

  /** Whoever has used the graders least goes first. */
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
