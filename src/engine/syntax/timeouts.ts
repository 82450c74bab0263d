import type { Bytes } from '../../resp/bytes.ts';
import { err } from '../errors.ts';
import { doubleArgument } from './doubles.ts';
import { INT64_MAX, integerArgument } from './integers.ts';

/** A blocking command's timeout, given in seconds, as milliseconds. 0 means none. */
export function secondsTimeout(text: Bytes, nowMs: number): number {
  const seconds = doubleArgument(text, 'timeout is not a float or out of range');
  // 1.1 * 1000 is a hair above 1100 as a double, and must not round up to 1101.
  return checked(Math.ceil(Number((seconds * 1000).toPrecision(15))), nowMs);
}

export function millisecondsTimeout(text: Bytes, nowMs: number): number {
  return checked(integerArgument(text, 'timeout is not an integer or out of range'), nowMs);
}

function checked(timeoutMs: number, nowMs: number): number {
  if (timeoutMs < 0) throw err('timeout is negative');
  if (timeoutMs + nowMs > INT64_MAX) throw err('timeout is out of range');
  return timeoutMs;
}
