import type { Bytes } from '../../../resp/bytes.ts';
import { err, excerpt } from '../../errors.ts';
import type { EntryTest } from '../../structures/rank-tree.ts';
import { parseLooseDouble } from '../../syntax/doubles.ts';
import { integerArgument, resolveRange } from '../../syntax/integers.ts';
import type { SortedSetValue } from '../../values/sorted-set.ts';

export type Axis = 'rank' | 'score' | 'lex';

/** The ranks `[from, to)`. */
export type Span = [from: number, to: number];

/** Finds an interval in a set, less the first `offset` entries in the direction of reading. */
export type Interval = (set: SortedSetValue, offset: number) => Span;

interface Bounds {
  readonly isBelow: EntryTest;
  readonly isNotAbove: EntryTest;
}

const NOTHING: Span = [0, 0];

/** The interval from `start` to `stop`, which run downwards if `reverse`. */
export function intervalArgument(axis: Axis, start: Bytes, stop: Bytes, reverse: boolean): Interval {
  if (axis === 'rank') return rankInterval(integerArgument(start), integerArgument(stop), reverse);
  const precedes = axis === 'score' ? scoreTest : lexTest;
  const bounds = {
    isBelow: precedes(reverse ? stop : start, 'min'),
    isNotAbove: precedes(reverse ? start : stop, 'max'),
  };
  return (set, offset) => (axis === 'lex' && set.isCompact ? walk : search)(set, bounds, reverse, offset);
}

function rankInterval(start: number, stop: number, reverse: boolean): Interval {
  return ({ size }) => {
    const [from, to] = resolveRange(start, stop, size);
    return reverse ? [size - to, size - from] : [from, to];
  };
}

/** A test for the entries that come before this edge of an interval. */
function scoreTest(text: Bytes, edge: 'min' | 'max'): EntryTest {
  const exclusive = text[0] === '(';
  const bound = parseLooseDouble(exclusive ? text.slice(1) : text);
  if (bound === undefined) throw err('min or max is not a float');
  return exclusive === (edge === 'min') ? (score) => score <= bound : (score) => score < bound;
}

function lexTest(text: Bytes, edge: 'min' | 'max'): EntryTest {
  const bound = text.slice(1);
  if (text[0] === '(' || text[0] === '[') {
    return (text[0] === '(') === (edge === 'min') ? (_, member) => member <= bound : (_, member) => member < bound;
  }
  const sign = excerpt(text, 2);
  if (sign !== '-' && sign !== '+') throw err('min or max not valid string range item');
  return () => sign === '+';
}

function search(set: SortedSetValue, { isBelow, isNotAbove }: Bounds, reverse: boolean, offset: number): Span {
  const from = set.countWhile(isBelow);
  const to = set.countWhile(isNotAbove);
  // A negative offset finds nothing in a listpack, but a skiplist counts it from the far end.
  const skipped = offset < 0 && !set.isCompact ? to - from + offset : offset;
  if (skipped < 0 || skipped >= to - from) return NOTHING;
  return reverse ? [from, to - skipped] : [from + skipped, to];
}

/**
 * Members are in alphabetical order only if their scores are equal. Where they are not, a listpack still has one
 * answer, which newcomers do meet: the run that starts at the first member past the near edge.
 */
function walk(set: SortedSetValue, { isBelow, isNotAbove }: Bounds, reverse: boolean, offset: number): Span {
  const { members } = set.slice();
  if (offset < 0 || isBelow(0, members.at(-1)!) || !isNotAbove(0, members[0]!)) return NOTHING;
  const clearsMin = (member: Bytes): boolean => !isBelow(0, member);
  const clearsMax = (member: Bytes): boolean => isNotAbove(0, member);
  const [hasEntered, staysInside] = reverse ? [clearsMax, clearsMin] : [clearsMin, clearsMax];
  if (reverse) members.reverse();
  const first = members.findIndex(hasEntered);
  if (!staysInside(members[first]!)) return NOTHING;
  const from = Math.min(first + offset, members.length);
  let to = from;
  while (to < members.length && staysInside(members[to]!)) to++;
  return reverse ? [members.length - to, members.length - from] : [from, to];
}
