import type { Attempt } from '../protocol/grid.ts';
import type { HandIn, Outcome, Work } from '../protocol/hand-in.ts';
import type { Learner, Question, Result, RoomState } from '../protocol/workshop.ts';
import { Database } from './database.ts';

const RESTORE_PAGE_BYTES = 2 ** 19;

export type Plan = Pick<RoomState, 'lessons' | 'agenda'>;

export interface RoomRecord {
  readonly course: string;
  readonly code: string;
  readonly secret: string;
  /** How often everyone has been called. */
  readonly calls: number;
  readonly questions: readonly Question[];
  readonly state: RoomState;
  /** What the command that last started the room asked for, if anything. */
  readonly startingPlan?: Plan;
}

export interface LearnerRecord extends Pick<Learner, 'id' | 'name' | 'answers' | 'stuck' | 'solutionsViewed'> {
  readonly rejoinCode: string;
  /** One for each device. */
  readonly tokenHashes: readonly string[];
}

/** A hand-in without its work, which stays on disk. */
export interface StoredAttempt extends Attempt {
  readonly number: number;
  readonly id: string;
  readonly exercise: string;
  readonly receivedAtMs: number;
  readonly bytes: number;
  outcome: Outcome | undefined;
}

type AttemptRow = Omit<StoredAttempt, 'outcome'> & { readonly outcome: string | null };

/** A room's records, as they lie in its file. */
export class Store extends Database {
  room(): RoomRecord | undefined {
    return this.parsed<RoomRecord>('SELECT record AS json FROM room')[0];
  }

  saveRoom(record: RoomRecord): void {
    this.write('REPLACE INTO room VALUES (1, ?)', JSON.stringify(record));
  }

  learners(): LearnerRecord[] {
    return this.parsed('SELECT record AS json FROM learners ORDER BY rowid');
  }

  saveLearner(record: LearnerRecord): void {
    const sql = 'INSERT INTO learners VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record';
    this.write(sql, record.id, JSON.stringify(record));
  }

  removeLearner(id: string): void {
    this.write('DELETE FROM learners WHERE id = ?', id);
  }

  attempts(learner: string): StoredAttempt[] {
    const sql = `SELECT number, id, exercise, received_at_ms AS receivedAtMs, claims_pass AS claimsPass, outcome,
      solution_viewed AS solutionViewed, octet_length(work) AS bytes FROM hand_ins WHERE learner = ? ORDER BY number`;
    return this.read<AttemptRow>(sql, learner).map((row) => ({
      ...row,
      claimsPass: Boolean(row.claimsPass),
      solutionViewed: Boolean(row.solutionViewed),
      outcome: row.outcome === null ? undefined : JSON.parse(row.outcome),
    }));
  }

  addAttempt(learner: string, { work, ...handIn }: HandIn): StoredAttempt {
    const { id, exercise, claimsPass, solutionViewed } = handIn;
    const [json, receivedAtMs] = [JSON.stringify(work), Date.now()];
    const values = [learner, id, exercise, receivedAtMs, Number(claimsPass), Number(solutionViewed), json];
    const number = this.write('INSERT INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?)', ...values);
    return { ...handIn, number, receivedAtMs, bytes: Buffer.byteLength(json), outcome: undefined };
  }

  workOf({ number }: StoredAttempt): Work {
    return this.parsed<Work>('SELECT work AS json FROM hand_ins WHERE number = ?', number)[0]!;
  }

  saveOutcome({ number, outcome }: StoredAttempt): void {
    this.write('UPDATE hand_ins SET outcome = ? WHERE number = ?', JSON.stringify(outcome), number);
  }

  /** The bytes of each record, in the order of their keys. */
  backupSizes(learner: string): Map<string, number> {
    const sql = 'SELECT key, octet_length(value) AS bytes FROM backups WHERE learner = ? ORDER BY key';
    return new Map(this.read<{ key: string; bytes: number }>(sql, learner).map(({ key, bytes }) => [key, bytes]));
  }

  backUp(learner: string, key: string, value: string | null): void {
    if (value === null) this.write('DELETE FROM backups WHERE learner = ? AND key = ?', learner, key);
    else this.write('REPLACE INTO backups VALUES (?, ?, ?)', learner, key, JSON.stringify(value));
  }

  backupPage(learner: string, after: string): Result<'restore'> {
    const page = [];
    let pageBytes = 0;
    for (const [key, bytes] of this.backupSizes(learner)) {
      if (key <= after) continue;
      if (pageBytes >= RESTORE_PAGE_BYTES) break;
      pageBytes += bytes;
      const [value] = this.parsed<string>(
        'SELECT value AS json FROM backups WHERE learner = ? AND key = ?',
        learner,
        key,
      );
      page.push({ key, value: value! });
    }
    return page;
  }

  private parsed<T>(sql: string, ...values: (string | number)[]): T[] {
    return this.read<{ json: string }>(sql, ...values).map(({ json }) => JSON.parse(json));
  }
}
