import type { Bytes } from '../../resp/bytes.ts';
import { err } from '../errors.ts';
import { INT64_MAX, type Int64, int64Argument } from './integers.ts';
import { parseLongDouble } from './long-double.ts';

// Most decimals have no exact binary form, and 1.1 seconds must not round up to 1101 ms for that.
const SLACK_DIVISOR = 2n ** 63n;

/** A blocking command's timeout, given in seconds, as milliseconds rounded up. 0 means none. */
export function secondsTimeout(text: Bytes, nowMs: number): number {
  const seconds = parseLongDouble(text);
  if (seconds === undefined) throw err('timeout is not a float or out of range');
  if (!seconds.finite) return checked(text[0] === '-' ? -1 : INT64_MAX, nowMs);
  const scaled = seconds.significand * 1000n;
  const trimmed = scaled - scaled / SLACK_DIVISOR;
  // A shift rounds down, so shifting the negation rounds up.
  return checked(-(-trimmed << BigInt(seconds.exponent)), nowMs);
}

export function millisecondsTimeout(text: Bytes, nowMs: number): number {
  return checked(int64Argument(text, 'timeout is not an integer or out of range'), nowMs);
}

function checked(timeoutMs: Int64, nowMs: number): number {
  if (timeoutMs < 0) throw err('timeout is negative');
  if (timeoutMs > INT64_MAX - BigInt(Math.floor(nowMs))) throw err('timeout is out of range');
  return Number(timeoutMs);
}
