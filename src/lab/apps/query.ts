import type { SqlResult } from '../../sandbox/sql.ts';
import { ControlError } from '../controls/control.ts';
import type { Run } from '../run.ts';
import type { Reading } from '../views/probe.ts';

/** Runs one statement at once, outside the database's queue. The application must be open. */
export function query({ app }: Run, text: string): SqlResult {
  const database = app?.fleet.database;
  if (database === undefined)
    throw new ControlError({ en: 'This lab has no SQL database.', ko: '이 실습에는 SQL 데이터베이스가 없습니다.' });
  try {
    return database.sql.run(text);
  } catch (error) {
    const reason = (error as Error).message ?? String(error);
    throw new ControlError({ en: `SQL error: ${reason}`, ko: `SQL 오류: ${reason}` });
  }
}

/** For checks: a single value as it is, and anything else as a flat list, row after row. */
export function readSql(run: Run, text: string): Reading {
  try {
    const values = query(run, text).rows.flatMap(Object.values);
    const texts = values.map((value) => (value === null ? null : String(value)));
    return { value: texts.length === 1 ? texts[0]! : texts, error: false };
  } catch (error) {
    if (!(error instanceof ControlError)) throw error;
    return { value: error.message, error: true };
  }
}
