import { type Cell, cellOf } from '../protocol/grid.ts';
import type { HandIn } from '../protocol/hand-in.ts';
import { MAX_HAND_INS } from '../protocol/hand-in-file.ts';
import type { Learner, Result } from '../protocol/workshop.ts';
import { LIMITS, Rate, Refusal } from './limits.ts';
import type { Line } from './line.ts';
import type { LearnerRecord, Store, StoredAttempt } from './store.ts';

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, each) => total + each, 0);

/** One learner in a room: what is stored of them, and their open connections. */
export class Member {
  record: LearnerRecord;
  presence: Pick<Learner, 'place' | 'readyPercent'> = { place: null, readyPercent: 0 };
  readonly lines = new Set<Line>();
  readonly rate = new Rate();
  /** Oldest first. */
  readonly attempts: StoredAttempt[];
  /** Settles when the last of their attempts is graded. */
  grading = Promise.resolve();
  private readonly store: Store;
  private backupSizes: Map<string, number>;

  constructor(store: Store, record: LearnerRecord) {
    this.store = store;
    this.record = record;
    this.attempts = store.attempts(record.id);
    this.backupSizes = store.backupSizes(record.id);
  }

  get id(): string {
    return this.record.id;
  }

  get learner(): Learner {
    const { id, name, answers, stuck, solutionsViewed } = this.record;
    return { id, name, answers, stuck, solutionsViewed, online: this.lines.size > 0, ...this.presence };
  }

  get cells(): Cell[] {
    return [...new Set(this.attempts.map(({ exercise }) => exercise))].map((exercise) => this.cell(exercise));
  }

  cell(exercise: string): Cell {
    return cellOf(
      this.id,
      exercise,
      this.attempts.filter((attempt) => attempt.exercise === exercise),
    );
  }

  /** Gives nothing for a hand-in that is already here. */
  addAttempt(handIn: HandIn): StoredAttempt | undefined {
    if (this.attempts.some(({ id }) => id === handIn.id)) return undefined;
    const bytes = sum(this.attempts.map(({ bytes }) => bytes));
    this.requireSpace(this.attempts.length < MAX_HAND_INS && bytes < LIMITS.handInBytesPerLearner);
    const solutionViewed = handIn.solutionViewed || this.record.solutionsViewed.includes(handIn.exercise);
    const attempt = this.store.addAttempt(this.id, { ...handIn, solutionViewed });
    this.attempts.push(attempt);
    return attempt;
  }

  latestAttempt(exercise: string): Result<'latestAttempt'> {
    const attempt = this.attempts.findLast((each) => each.exercise === exercise);
    if (attempt === undefined) return null;
    const { id, claimsPass, solutionViewed, receivedAtMs, outcome } = attempt;
    const work = this.store.workOf(attempt);
    return { handIn: { id, exercise, work, claimsPass, solutionViewed }, receivedAtMs, outcome };
  }

  /** All of the records, or none. */
  backUp(records: readonly { key: string; value: string | null }[]): void {
    const sizes = new Map(this.backupSizes);
    for (const { key, value } of records) {
      if (value === null) sizes.delete(key);
      else sizes.set(key, Buffer.byteLength(JSON.stringify(value)));
    }
    this.requireSpace(
      sizes.size <= LIMITS.backupRecordsPerLearner && sum(sizes.values()) <= LIMITS.backupBytesPerLearner,
    );
    for (const { key, value } of records) this.store.backUp(this.id, key, value);
    this.backupSizes = sizes;
  }

  private requireSpace(withinOwnShare: boolean): void {
    if (!withinOwnShare || this.store.bytes >= LIMITS.roomBytes) throw new Refusal('storage-full');
  }
}
