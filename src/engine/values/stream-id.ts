import { type Bytes, bytesFromArray } from '../../resp/bytes.ts';
import { toInt64 } from '../syntax/integers.ts';

/** An unsigned 64-bit integer: a number whenever that is exact, else a bigint. So `===` and `<` both work. */
export type Uint64 = number | bigint;

export interface StreamId {
  readonly ms: Uint64;
  readonly seq: Uint64;
}

export const UINT64_MAX = 2n ** 64n - 1n;
export const MIN_ID: StreamId = { ms: 0, seq: 0 };
export const MAX_ID: StreamId = { ms: UINT64_MAX, seq: UINT64_MAX };

export function compareIds(a: StreamId, b: StreamId): number {
  if (a.ms !== b.ms) return a.ms < b.ms ? -1 : 1;
  return a.seq === b.seq ? 0 : a.seq < b.seq ? -1 : 1;
}

export function isMinId(id: StreamId): boolean {
  return id.ms === 0 && id.seq === 0;
}

export function formatId(id: StreamId): Bytes {
  return `${id.ms}-${id.seq}`;
}

/** `undefined` after the greatest ID. */
export function idAfter({ ms, seq }: StreamId): StreamId | undefined {
  if (seq !== UINT64_MAX) return { ms, seq: wrappingSum(seq, 1) };
  return ms === UINT64_MAX ? undefined : { ms: wrappingSum(ms, 1), seq: 0 };
}

/** `undefined` before 0-0. */
export function idBefore({ ms, seq }: StreamId): StreamId | undefined {
  if (seq !== 0) return { ms, seq: wrappingSum(seq, -1) };
  return ms === 0 ? undefined : { ms: wrappingSum(ms, -1), seq: UINT64_MAX };
}

/** Adds as unsigned 64-bit integers do. Either term may be negative. */
export function wrappingSum(a: number | bigint, b: number | bigint): Uint64 {
  if (typeof a === 'number' && typeof b === 'number' && a + b >= 0 && Number.isSafeInteger(a + b)) return a + b;
  return toInt64(BigInt.asUintN(64, BigInt(a) + BigInt(b)));
}

/** Subtracts as signed 64-bit integers do. */
export function wrappingDifference(a: number | bigint, b: number | bigint): number | bigint {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a - b)) return a - b;
  return toInt64(BigInt.asIntN(64, BigInt(a) - BigInt(b)));
}

/** The 16 big-endian bytes under which Redis indexes an ID. */
export function idBytes({ ms, seq }: StreamId): Bytes {
  const view = new DataView(new ArrayBuffer(16));
  view.setBigUint64(0, BigInt(ms));
  view.setBigUint64(8, BigInt(seq));
  return bytesFromArray(new Uint8Array(view.buffer));
}

/** In items sorted by ID, the index of the first that is not below `id`, or their count if there is none. */
export function firstIndexFrom(items: readonly StreamId[], id: StreamId): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareIds(items[middle]!, id) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
