import { openApp } from '../apps/open-app.ts';
import { query } from '../apps/query.ts';
import type { Run } from '../run.ts';
import { table } from '../table.ts';
import { ControlError } from './control.ts';

const MAX_ROWS = 50;
const MAX_CELL_CHARACTERS = 60;

function cell(value: unknown): string {
  const text = String(value ?? 'NULL').replace(/\s/g, ' ');
  return text.length > MAX_CELL_CHARACTERS ? `${text.slice(0, MAX_CELL_CHARACTERS)}…` : text;
}

export async function sql(run: Run, rest: string): Promise<void> {
  if (rest === '') {
    throw new ControlError({
      en: 'Give a statement, such as :sql SELECT name FROM sqlite_schema.',
      ko: ':sql SELECT name FROM sqlite_schema처럼 SQL 문을 적어 주세요.',
    });
  }
  if (run.scenario.app?.database !== undefined) await openApp(run);
  const { rows, changed } = query(run, rest);
  const count = (number: number): string => `${number} ${number === 1 ? 'row' : 'rows'}`;
  if (rows.length === 0) return run.current.report(changed > 0 ? `(${count(changed)} changed)` : '(0 rows)');
  const shown = [Object.keys(rows[0]!), ...rows.slice(0, MAX_ROWS).map(Object.values)].map((row) => row.map(cell));
  run.current.report(table(shown) + (rows.length > MAX_ROWS ? `\n… (${count(rows.length)})` : ''));
}
