import { widthOf } from '../repl/width.ts';

/** Rows as text, in columns that line up in a terminal. */
export function table(rows: readonly (readonly string[])[], gap = '  '): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]!))));
  const padded = (cell: string, column: number): string => cell + ' '.repeat(widths[column]! - widthOf(cell));
  return rows.map((row) => row.map(padded).join(gap).trimEnd()).join('\n');
}
