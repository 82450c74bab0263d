import type { SlotRange } from '../node-facts.ts';

/** A set of slots: ascending ranges that neither overlap nor touch. Work on it grows with the ranges, not the slots. */
export type Slots = readonly SlotRange[];

/** The ranges may come in any order. */
export function union(a: readonly SlotRange[], b: readonly SlotRange[] = []): Slots {
  const merged: [number, number][] = [];
  for (const [first, last] of [...a, ...b].sort((x, y) => x[0] - y[0])) {
    const previous = merged.at(-1);
    if (previous !== undefined && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function without(slots: Slots, removed: Slots): Slots {
  const rest: SlotRange[] = [];
  let at = 0;
  for (const [first, last] of slots) {
    let from = first;
    for (let hole = removed[at]; hole !== undefined && hole[0] <= last; hole = removed[++at]) {
      if (hole[0] > from) rest.push([from, hole[0] - 1]);
      from = Math.max(from, hole[1] + 1);
      if (hole[1] > last) break;
    }
    if (from <= last) rest.push([from, last]);
  }
  return rest;
}

export const common = (a: Slots, b: Slots): Slots => without(a, without(a, b));

export const sameSlots = (a: Slots, b: Slots): boolean =>
  a.length === b.length && a.every(([first, last], at) => first === b[at]![0] && last === b[at]![1]);

export const countSlots = (slots: Slots): number => slots.reduce((sum, [first, last]) => sum + last - first + 1, 0);

export const hasSlot = (slots: Slots, slot: number): boolean =>
  slots.some(([first, last]) => first <= slot && slot <= last);

export const slotsFrom = (slots: Iterable<number>): Slots => union(Array.from(slots, (slot) => [slot, slot]));

/** As `CLUSTER NODES` prints them: `0-5460`, `5462`. */
export const rangeTexts = (slots: Slots): string[] =>
  slots.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
