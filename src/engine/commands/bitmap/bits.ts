import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { err } from '../../errors.ts';
import { parseInt64 } from '../../syntax/integers.ts';
import { type ByteBuffer, ONES_PAGE, PAGE_BYTES } from '../../values/byte-buffer.ts';
import { byteOf, pageOf, type StringValue } from '../../values/strings.ts';

// Offsets reach 2^32 and beyond, so they are divided, never shifted. Bit 0 is the first byte's highest.

const ONES_IN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);

/** A bit offset, or with a `width`, the offset of that many fields. */
export function offsetArgument({ server }: Call, text: Bytes, width = 1): number {
  const offset = Number(parseInt64(text) ?? -1) * width;
  if (offset < 0 || offset >= server.settings['proto-max-bulk-len'] * 8) {
    throw err('bit offset is not an integer or out of range');
  }
  return offset;
}

export function bitOf(value: StringValue, offset: number): number {
  return (byteOf(value, Math.floor(offset / 8)) >> (7 - (offset % 8))) & 1;
}

export function flipBit(buffer: ByteBuffer, offset: number): void {
  const at = Math.floor(offset / 8);
  buffer.setByte(at, buffer.byteAt(at) ^ (0x80 >> (offset % 8)));
}

/** The set bits among the bits `[from, to)`. */
export function countOnes(value: StringValue, from: number, to: number): number {
  let ones = 0;
  for (let at = from; at < to; ) {
    const bytes = wholeBytesAt(at, to);
    ones += bytes === 0 ? bitOf(value, at) : onesIn(stretchOf(value, at, bytes));
    at += bytes * 8 || 1;
  }
  return ones;
}

/** The first of the bits `[from, to)` that has this value, or -1. */
export function findBit(value: StringValue, bit: number, from: number, to: number): number {
  for (let at = from; at < to; ) {
    if (bitOf(value, at) === bit) return at;
    const bytes = wholeBytesAt(at, to);
    at += (bytes > 0 && bytesWithout(bit, stretchOf(value, at, bytes), bytes) * 8) || 1;
  }
  return -1;
}

/** How many whole bytes of one page start at this bit and end by the bit `to`. */
function wholeBytesAt(at: number, to: number): number {
  return at % 8 === 0 ? Math.min(Math.floor((to - at) / 8), PAGE_BYTES - ((at / 8) % PAGE_BYTES)) : 0;
}

function stretchOf(value: StringValue, at: number, bytes: number): Uint8Array {
  const start = (at / 8) % PAGE_BYTES;
  return pageOf(value, Math.floor(at / 8 / PAGE_BYTES), start, start + bytes);
}

function onesIn(stretch: Uint8Array): number {
  if (stretch === ONES_PAGE) return PAGE_BYTES * 8;
  let ones = 0;
  for (let at = 0; at < stretch.length; at++) ones += ONES_IN_BYTE[stretch[at]!]!;
  return ones;
}

/** How many bytes at the start of a stretch lack the bit. Its array may be shorter than `bytes`, the rest being zeros. */
function bytesWithout(bit: number, stretch: Uint8Array, bytes: number): number {
  if (stretch === ONES_PAGE) return bit === 0 ? bytes : 0;
  const blank = bit === 0 ? 0xff : 0;
  let at = 0;
  while (at < stretch.length && stretch[at] === blank) at++;
  return at === stretch.length && bit === 1 ? bytes : at;
}
