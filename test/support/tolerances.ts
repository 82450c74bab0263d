import { isArray, type Reply } from '../../src/resp/reply.ts';

/** A named way in which two replies may differ and both be right. Without one, they must be the same bytes. */
export interface Tolerance {
  name: string;
  accepts(ours: Reply, theirs: Reply, args: readonly string[]): boolean;
}

export const fingerprint = (reply: unknown) =>
  JSON.stringify(reply, (_, value) => (typeof value === 'bigint' ? `${value}n` : value));

export function itemsOf(reply: Reply): readonly Reply[] | undefined {
  if (isArray(reply)) return reply;
  return typeof reply === 'object' && reply !== null && 'items' in reply ? reply.items : undefined;
}

export function kindOf(reply: Reply): string {
  if (isArray(reply)) return 'array';
  if (reply === null) return 'null';
  if (typeof reply === 'object') return reply.kind;
  return typeof reply === 'bigint' ? 'number' : typeof reply;
}

/** The same structure, with leaves that are equal or that `leaf` accepts. Errors must be equal. */
export function byLeaf(name: string, leaf: (ours: Reply, theirs: Reply) => boolean): Tolerance {
  const accepts = (ours: Reply, theirs: Reply): boolean => {
    if (kindOf(ours) !== kindOf(theirs)) return false;
    const [mine, other] = [itemsOf(ours), itemsOf(theirs)];
    if (mine && other) return mine.length === other.length && mine.every((item, at) => accepts(item, other[at]!));
    return fingerprint(ours) === fingerprint(theirs) || (kindOf(ours) !== 'error' && leaf(ours, theirs));
  };
  return { name, accepts };
}

/** The same items, or runs of `width` items, in any order. */
export function unordered(width = 1): Tolerance {
  const sorted = (reply: Reply) => {
    const items = itemsOf(reply);
    if (items === undefined) return reply;
    const runs = Array.from({ length: items.length / width }, (_, at) => items.slice(at * width, (at + 1) * width));
    return [kindOf(reply), runs.map(fingerprint).sort()];
  };
  return { name: 'unordered', accepts: (ours, theirs) => fingerprint(sorted(ours)) === fingerprint(sorted(theirs)) };
}

/** For a random choice, or a figure that belongs to the machine. */
export const shapeOnly = byLeaf('shape only', () => true);

const CLOCK_SLACK_MS = 5000;

/** A time, or a time left, read from two clocks. Negative codes such as -1 and -2 must be equal. */
export function clock(unitMs: 1 | 1000): Tolerance {
  return byLeaf('clock', (ours, theirs) => {
    if (kindOf(ours) !== 'number' || Number(ours) < 0 || Number(theirs) < 0) return false;
    const gap = BigInt(ours as bigint) - BigInt(theirs as bigint);
    return Math.abs(Number(gap)) * unitMs <= CLOCK_SLACK_MS;
  });
}

/** A `SCAN` that finishes in one step, with its items in any order. */
export function wholeScan(width = 1): Tolerance {
  return {
    name: 'unordered',
    accepts: (ours, theirs, args) =>
      isArray(ours) && isArray(theirs) && ours[0] === theirs[0] && unordered(width).accepts(ours[1]!, theirs[1]!, args),
  };
}
