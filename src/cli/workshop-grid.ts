import { writeFileSync } from 'node:fs';
import { table } from '../lab/table.ts';
import { type Cell, commonestFailure, type Grid, gridRows, hasPassed } from '../protocol/grid.ts';
import { harmless } from '../repl/harmless.ts';
import { csvOf } from '../workshop/csv.ts';
import { UsageError } from './usage-error.ts';

const SIGNS: Readonly<Record<Cell['status'], string>> = {
  passed: '✓',
  'passed-after-solution': 's',
  failed: '✗',
  disputed: '!',
  grading: '?',
};
const LEGEND =
  '✓ passed   s passed after the solution   ✗ failed   ! claimed, but failed here   ? not graded   · not tried';
const EXERCISES_PER_BLOCK = 20;

/** A block of exercises must fit a terminal's width. */
const tightTable = (rows: readonly (readonly string[])[]): string => table(rows, ' ');

function gridText(grid: Grid): string {
  const rows = gridRows(grid);
  const numbers = grid.exercises.map((_, at) => String(at + 1));
  const blocks = [];
  for (let from = 0; from < Math.max(numbers.length, 1); from += EXERCISES_PER_BLOCK) {
    const part = <T>(items: readonly T[]): T[] => items.slice(from, from + EXERCISES_PER_BLOCK);
    const body = rows.map(({ name, cells }) => [
      name,
      `${cells.filter(hasPassed).length}/${cells.length}`,
      ...part(cells).map((cell) => (cell === undefined ? '·' : SIGNS[cell.status])),
    ]);
    blocks.push(tightTable([['Name', 'Passed', ...part(numbers)], ...body]));
  }
  const summary = grid.exercises.map((exercise, at) => {
    const worst = commonestFailure(grid.cells, exercise);
    const passes = rows.filter(({ cells }) => hasPassed(cells[at])).length;
    const failure = worst ? `${worst.value.kind} ${JSON.stringify(worst.value.id)} (${worst.learners})` : '';
    return [numbers[at]!, exercise, `${passes}/${rows.length}`, failure];
  });
  return [...blocks, LEGEND, tightTable([['#', 'Exercise', 'Passed', 'Commonest failure'], ...summary])].join('\n\n');
}

export function printGrid(grid: Grid, csvFile: string | undefined): void {
  console.log(harmless(gridText(grid)));
  if (csvFile === undefined) return;
  try {
    writeFileSync(csvFile, csvOf(grid));
  } catch (error) {
    throw new UsageError(`cannot write ${csvFile}: ${(error as Error).message}`);
  }
}
