import type { Bytes } from '../../resp/bytes.ts';
import { type Int64, parseInt64 } from '../syntax/integers.ts';
import { EMPTY_PACK_BYTES } from '../values/packed-size.ts';
import { bigEndian, Cursor, demand, fitsBits, littleEndian } from './binary.ts';

// An item's first byte. Below `SHORT_STRING` it is itself a small integer.
const SHORT_STRING = 0x80;
const INTEGER_13 = 0xc0;
const STRING_12 = 0xe0;
const STRING_32 = 0xf0;
/** Plus an index into `INTEGER_WIDTHS`. */
const WIDE_INTEGER = 0xf1;
const INTEGER_WIDTHS = [2, 3, 4, 8];
const END = 0xff;
const UNKNOWN_COUNT = 0xffff;

export function packListpack(items: readonly Bytes[]): Bytes {
  let body = '';
  for (const item of items) {
    const integer = parseInt64(item);
    const encoded = integer === undefined ? stringHeader(item.length) + item : encodeInteger(integer);
    body += encoded + backLength(encoded.length);
  }
  const header =
    littleEndian(body.length + EMPTY_PACK_BYTES, 4) + littleEndian(Math.min(items.length, UNKNOWN_COUNT), 2);
  return header + body + String.fromCharCode(END);
}

export function* unpackListpack(pack: Bytes): Generator<Bytes> {
  const input = new Cursor(pack);
  demand(input.unsigned(4) === pack.length, 'a listpack of the stated size');
  const statedCount = input.unsigned(2);
  let count = 0;
  for (let first = input.byte(); first !== END; first = input.byte(), count++) {
    const start = input.at - 1;
    yield readItem(input, first);
    const expected = backLength(input.at - start);
    demand(input.take(expected.length) === expected, 'an item to end with its length');
  }
  demand(input.remaining === 0 && (statedCount === count || statedCount === UNKNOWN_COUNT), 'the stated items');
}

function stringHeader(length: number): Bytes {
  if (length < 2 ** 6) return String.fromCharCode(SHORT_STRING | length);
  if (length < 2 ** 12) return bigEndian((STRING_12 << 8) | length, 2);
  return String.fromCharCode(STRING_32) + littleEndian(length, 4);
}

function encodeInteger(value: Int64): Bytes {
  if (value >= 0 && value < SHORT_STRING) return String.fromCharCode(Number(value));
  if (fitsBits(value, 13)) return bigEndian((INTEGER_13 << 8) | (Number(value) & 0x1fff), 2);
  const kind = INTEGER_WIDTHS.findIndex((width) => fitsBits(value, width * 8));
  return String.fromCharCode(WIDE_INTEGER + kind) + littleEndian(value, INTEGER_WIDTHS[kind]!);
}

/** Seven bits to a byte, to be read backwards: the high bit says that more lie to the left. */
function backLength(length: number): Bytes {
  if (length < 128) return String.fromCharCode(length);
  let bytes = '';
  let shift = 0;
  for (; length >= 2 ** (shift + 7) - 1; shift += 7)
    bytes = String.fromCharCode(((length >> shift) & 0x7f) | 0x80) + bytes;
  return String.fromCharCode(length >> shift) + bytes;
}

function readItem(input: Cursor, first: number): Bytes {
  if (first < SHORT_STRING) return String(first);
  if (first < INTEGER_13) return input.take(first - SHORT_STRING);
  // The shifts carry the 13th bit into the sign.
  if (first < STRING_12) return String((((first << 8) | input.byte()) << 19) >> 19);
  if (first < STRING_32) return input.take(((first - STRING_12) << 8) | input.byte());
  if (first === STRING_32) return input.take(input.unsigned(4));
  const width = INTEGER_WIDTHS[first - WIDE_INTEGER];
  demand(width !== undefined, 'a listpack item');
  return String(input.signed(width));
}
