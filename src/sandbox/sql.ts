import initSqlJs, { type Database, type SqlJsStatic } from 'sql.js';
import { SQLITE_BINARY } from '#sqlite-binary';
import type { Process } from '../world/process.ts';
import type { Row, SqlValue } from './messages.ts';
import { meterRecursion, RECURSION_METER } from './sql-recursion.ts';

const MAX_ROWS = 100_000;
const MAX_RECURSIONS = 1_000_000;
const MAX_HEAP_BYTES = 128 * 2 ** 20;

let engine: Promise<SqlJsStatic> | undefined;

export interface SqlResult {
  readonly rows: Row[];
  /** Rows inserted, updated or deleted. */
  readonly changed: number;
}

/** A real SQLite database in memory, with its randomness and its clock taken from the world. */
export class Sql {
  private readonly database: Database;
  private readonly process: Process;
  private recursions = 0;

  private constructor(database: Database, process: Process) {
    this.database = database;
    this.process = process;
    database.create_function('random', () => process.random.uint32() - 2 ** 31);
    database.create_function(RECURSION_METER, () => {
      // sql.js turns only a thrown string into SQLite's error.
      if (++this.recursions > MAX_RECURSIONS)
        throw `the query recursed over ${MAX_RECURSIONS} times, and seems never to end`;
      return 1;
    });
    database.exec(`PRAGMA hard_heap_limit = ${MAX_HEAP_BYTES}`);
  }

  static async open(process: Process, schema: string): Promise<Sql> {
    engine ??= initSqlJs({ locateFile: () => SQLITE_BINARY });
    const sql = new Sql(new (await engine).Database(), process);
    if (schema.trim() !== '') sql.database.exec(schema);
    return sql;
  }

  /** Runs one statement. Throws SQLite's error. */
  run(text: string, params: readonly SqlValue[] = []): SqlResult {
    const before = this.totalChanges();
    const rewritten = meterRecursion(this.withSimulatedTime(text));
    const statement = this.database.prepare(rewritten);
    this.recursions = 0;
    try {
      if (/[^\s;]/.test(rewritten.slice(statement.getSQL().length).replace(/--.*/g, '')))
        throw new Error('send one SQL statement at a time');
      statement.bind([...params]);
      const rows: Row[] = [];
      while (statement.step()) {
        if (rows.push(statement.getAsObject() as Row) > MAX_ROWS)
          throw new Error(`a query may give at most ${MAX_ROWS} rows`);
      }
      return { rows, changed: this.totalChanges() - before };
    } finally {
      statement.free();
    }
  }

  /** SQLite's memory is not garbage collected. */
  close(): void {
    this.database.close();
  }

  private totalChanges(): number {
    return Number(this.database.exec('SELECT total_changes()')[0]!.values[0]![0]);
  }

  private withSimulatedTime(text: string): string {
    if (!/now|current_|unixepoch/i.test(text)) return text;
    const now = `'${new Date(this.process.clock.unixMs).toISOString().slice(0, -1)}'`;
    return text
      .replace(/(?<=\b(date|time|datetime|julianday|unixepoch)\(\s*|\bstrftime\('[^']*',\s*)'now'/gi, now)
      .replace(/\bunixepoch\(\)/gi, `unixepoch(${now})`)
      .replace(/\bCURRENT_TIMESTAMP\b/gi, `(datetime(${now}))`)
      .replace(/\bCURRENT_(DATE|TIME)\b/gi, `($1(${now}))`);
  }
}
