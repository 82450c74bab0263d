import type { Localized } from '../../../catalog/localized.ts';
import type { Cell, GridRow } from '../../../protocol/grid.ts';
import type { Learner } from '../../../protocol/workshop.ts';

/** Someone in a room, or the sender of a file. */
export type Person = GridRow & Partial<Learner>;

/** By exercise. */
export type RowCells = ReadonlyMap<string, Cell>;

/** A learner's map is replaced only if one of its cells is, so that other rows need not be drawn again. */
export function cellsByLearner(known: ReadonlyMap<string, RowCells>, cells: readonly Cell[]): Map<string, RowCells> {
  const changed = new Map<string, Map<string, Cell>>();
  for (const cell of cells)
    changed.set(cell.learner, (changed.get(cell.learner) ?? new Map(known.get(cell.learner))).set(cell.exercise, cell));
  return new Map([...known, ...changed]);
}

export const STATUSES: Readonly<Record<Cell['status'], Localized & { readonly sign: string }>> = {
  passed: { sign: '✓', en: 'passed', ko: '통과' },
  'passed-after-solution': { sign: 'S', en: 'passed after viewing the solution', ko: '풀이를 본 뒤 통과' },
  failed: { sign: '✗', en: 'not passed yet', ko: '아직 통과 못 함' },
  disputed: { sign: '!', en: 'claimed, but failed when regraded', ko: '통과했다고 했으나 재채점에서 실패' },
  grading: { sign: '…', en: 'being graded', ko: '채점 중' },
};

const collator = new Intl.Collator(undefined, { numeric: true });

export const byName = (a: Person, b: Person): number => collator.compare(a.name, b.name);
