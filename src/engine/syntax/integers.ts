import type { Bytes } from '../../resp/bytes.ts';
import { err } from '../errors.ts';

/** An exact 64-bit integer: a number whenever that is exact, else a bigint. `<` and `>` work across the two. */
export type Int64 = number | bigint;

export const INT64_MAX = 2n ** 63n - 1n;
export const INT64_MIN = -(2n ** 63n);

const MINUS = 45;
const ZERO = 48;
const ALWAYS_EXACT_DIGITS = 15;

export function toInt64(value: bigint): Int64 {
  return value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** Reads only an integer's one canonical spelling: no plus sign, leading zero, space or `-0`. */
export function parseInt64(text: Bytes): Int64 | undefined {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  const digits = text.length - start;
  if (digits === 0 || digits > 19 || (text.charCodeAt(start) === ZERO && text.length > 1)) return undefined;
  let value = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  if (digits <= ALWAYS_EXACT_DIGITS) return start === 1 ? -value : value;
  const exact = BigInt(text);
  return exact >= INT64_MIN && exact <= INT64_MAX ? toInt64(exact) : undefined;
}

/** `undefined` on overflow. */
export function addInt64(a: Int64, b: Int64): Int64 | undefined {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  const sum = BigInt(a) + BigInt(b);
  return sum >= INT64_MIN && sum <= INT64_MAX ? toInt64(sum) : undefined;
}

export function int64Argument(text: Bytes, complaint = 'value is not an integer or out of range'): Int64 {
  const value = parseInt64(text);
  if (value === undefined) throw err(complaint);
  return value;
}

/** For indexes and counts, where a value too large to be exact is far past any real size anyway. */
export function integerArgument(text: Bytes, complaint?: string): number {
  return Number(int64Argument(text, complaint));
}

/** An integer from `min` to `max`. A `complaint` replaces the text for a malformed value and an out-of-range one alike. */
export function rangedArgument(text: Bytes, min: Int64, max: Int64, complaint?: string): number {
  const value = int64Argument(text, complaint);
  if (value < min || value > max) throw err(complaint ?? `value is out of range, value must between ${min} and ${max}`);
  return Number(value);
}

export function countArgument(text: Bytes, complaint = 'value is out of range, must be positive'): number {
  return rangedArgument(text, 0, INT64_MAX, complaint);
}

/** Turns an inclusive range whose negative ends count from the back into `[from, to)`, which is empty if `from >= to`. */
export function resolveRange(start: number, stop: number, size: number): [from: number, to: number] {
  const from = Math.max(start < 0 ? size + start : start, 0);
  const to = Math.min((stop < 0 ? size + stop : stop) + 1, size);
  return from < to ? [from, to] : [0, 0];
}
