import { closeSync, openSync } from 'node:fs';
import Sqlite from 'libsql';

/** "KDJO" */
const APPLICATION_ID = 0x4b444a4f;
const VERSION = 1;
/** Changes that come this close together share one wait for the disk. */
const COMMIT_DELAY_MS = 10;

// Whatever people typed is stored as JSON, because the driver cuts text at a NUL.
const TABLES = `
  CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
  CREATE TABLE learners (id TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE hand_ins (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    id TEXT NOT NULL,
    exercise TEXT NOT NULL,
    received_at_ms INTEGER NOT NULL,
    claims_pass INTEGER NOT NULL,
    solution_viewed INTEGER NOT NULL,
    outcome TEXT,
    work TEXT NOT NULL,
    UNIQUE (learner, id)
  );
  CREATE TABLE backups (
    learner TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (learner, key)
  );
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${VERSION};`;

/** A results file that cannot be used. The message names the file and the cause. */
export class ResultsFileError extends Error {}

const NOT_OURS = 'it is not a Keydojo results file; choose another with --data';
const CAUSES: Readonly<Record<string, string>> = {
  SQLITE_BUSY: 'another program has it open, perhaps a workshop that is still running',
  SQLITE_NOTADB: NOT_OURS,
  SQLITE_CORRUPT: 'it is damaged',
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not write there',
};

/** A room's file holds the instructor's secret. */
const createPrivately = (file: string): void => closeSync(openSync(file, 'a', 0o600));

type Value = string | number | null;

/** A room's SQLite file, held exclusively. Writes are gathered into transactions, and `whenDurable` waits for them. */
export class Database {
  private readonly file: string;
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();
  private uncommitted: { timer: NodeJS.Timeout; waiting: (() => void)[] } | undefined;

  constructor(file: string) {
    this.file = file;
    try {
      createPrivately(file);
      this.sqlite = new Sqlite(file);
      this.claim();
    } catch (error) {
      throw this.explain(error);
    }
  }

  get bytes(): number {
    return this.pragma('page_count') * this.pragma('page_size');
  }

  read<Row>(sql: string, ...values: Value[]): Row[] {
    return this.guarded(() => this.statement(sql).all(values) as Row[]);
  }

  /** Gives the id of the row that was inserted last. */
  write(sql: string, ...values: Value[]): number {
    return this.guarded(() => {
      if (this.uncommitted === undefined) this.sqlite.exec('BEGIN');
      this.uncommitted ??= { timer: setTimeout(() => this.commit(), COMMIT_DELAY_MS), waiting: [] };
      return Number(this.statement(sql).run(values).lastInsertRowid);
    });
  }

  /** Calls back, in order, once all that has been written so far is on disk. */
  whenDurable(callback: () => void): void {
    if (this.uncommitted === undefined) callback();
    else this.uncommitted.waiting.push(callback);
  }

  copyTo(file: string): void {
    this.commit();
    this.guarded(() => {
      createPrivately(file);
      this.sqlite.prepare('VACUUM INTO ?').run([file]);
    });
  }

  /** Leaves no trace of the room in the file. */
  erase(): void {
    for (const table of ['learners', 'room', 'sqlite_sequence']) this.write(`DELETE FROM ${table}`);
    this.commit();
    this.guarded(() => this.sqlite.exec('VACUUM'));
  }

  close(): void {
    this.commit();
    // The driver keeps the file open until its statements are collected, so the lock is given up first.
    this.sqlite.exec('PRAGMA locking_mode = NORMAL; SELECT 1 FROM room; PRAGMA journal_mode = DELETE');
    this.sqlite.close();
  }

  private commit(): void {
    if (this.uncommitted === undefined) return;
    const { timer, waiting } = this.uncommitted;
    clearTimeout(timer);
    this.guarded(() => this.sqlite.exec('COMMIT'));
    this.uncommitted = undefined;
    for (const callback of waiting) callback();
  }

  private claim(): void {
    const isNew = this.pragma('page_count') === 0;
    if (!isNew && this.pragma('application_id') !== APPLICATION_ID) throw new Error(NOT_OURS);
    const version = this.pragma('user_version');
    if (version > VERSION)
      throw new Error(`it comes from a newer Keydojo (format ${version}; this one reads ${VERSION})`);
    // With no write-ahead log, the one file is complete at every commit, and nothing deleted lingers beside it.
    this.sqlite.exec(`
      PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
      PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
      BEGIN EXCLUSIVE; ${isNew ? TABLES : ''} COMMIT`);
  }

  private pragma(name: string): number {
    return (this.sqlite.prepare(`PRAGMA ${name}`).all() as Record<string, number>[])[0]![name]!;
  }

  private statement(sql: string): Sqlite.Statement {
    if (!this.statements.has(sql)) this.statements.set(sql, this.sqlite.prepare(sql));
    return this.statements.get(sql)!;
  }

  private guarded<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private explain(error: unknown): ResultsFileError {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return new ResultsFileError(`cannot use ${this.file}: ${CAUSES[code] ?? message}`);
  }
}
