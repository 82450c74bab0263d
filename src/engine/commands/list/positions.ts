import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { nodesFor } from '../../time/costs.ts';
import type { ListValue } from '../../values/list.ts';

export interface Search {
  /** The match to start at. A negative one searches from the tail. */
  rank?: number;
  /** How many matches are wanted, or 0 for all. */
  count?: number;
  /** How many elements may be looked at, or 0 for all. */
  maxVisits?: number;
}

/** The indexes of an element, in the order met. */
export function findElement(call: Call, list: ListValue, element: Bytes, search: Search): number[] {
  const { rank = 1, count = 1, maxVisits = 0 } = search;
  const reach = maxVisits === 0 ? list.size : Math.min(maxVisits, list.size);
  const found: number[] = [];
  let matches = 0;
  let visits = 0;
  for (; visits < reach && (count === 0 || found.length < count); visits++) {
    const index = rank > 0 ? visits : list.size - 1 - visits;
    if (list.at(index) === element && ++matches >= Math.abs(rank)) found.push(index);
  }
  call.work += visits;
  return found;
}

/** An index as counted from the head. `undefined` if it lies outside the list. */
export function seek(call: Call, list: ListValue, given: number): number | undefined {
  const index = given < 0 ? list.size + given : given;
  if (index < 0 || index >= list.size) return undefined;
  // Redis skips whole nodes on its way to an index, and walks only the last.
  call.work += nodesFor(Math.min(index, list.size - index));
  return index;
}
