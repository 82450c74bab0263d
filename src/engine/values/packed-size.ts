import type { Bytes } from '../../resp/bytes.ts';
import { parseInt64 } from '../syntax/integers.ts';

/** A listpack's header and end mark. */
export const EMPTY_PACK_BYTES = 7;

/** What one element takes in a listpack, where an integer is stored in binary and every entry ends with its length. */
export function packedBytes(element: Bytes): number {
  const integer = parseInt64(element);
  if (integer !== undefined) return packedIntegerBytes(Number(integer));
  const { length } = element;
  const body = length + (length < 64 ? 1 : length < 4096 ? 2 : 5);
  return body + (body < 128 ? 1 : body < 16_383 ? 2 : 3);
}

export function packedIntegerBytes(value: number): number {
  if (value >= 0 && value < 128) return 2;
  const magnitude = value < 0 ? -value - 1 : value;
  if (magnitude < 2 ** 12) return 3;
  if (magnitude < 2 ** 15) return 4;
  if (magnitude < 2 ** 23) return 5;
  return magnitude < 2 ** 31 ? 6 : 10;
}
