import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import { MAX_TRANSFER_BYTES, replyTooLarge } from '../limits.ts';
import { ByteBuffer, PAGE_BYTES } from './byte-buffer.ts';
import type { Value } from './value.ts';

/** Either form of a key of type `string`. */
export type StringValue = Bytes | ByteBuffer;

export function isString(value: Value | undefined): value is StringValue {
  return typeof value === 'string' || value instanceof ByteBuffer;
}

export function lengthOf(value: StringValue): number {
  return typeof value === 'string' ? value.length : value.size;
}

/** Zero past the end. */
export function byteOf(value: StringValue, offset: number): number {
  if (typeof value !== 'string') return value.byteAt(offset);
  return offset < value.length ? value.charCodeAt(offset) : 0;
}

/** The bytes `[from, to)`, which must lie within the string. Refuses more than a reply could carry. */
export function bytesOf(value: StringValue, from = 0, to = lengthOf(value)): Bytes {
  if (to - from > MAX_TRANSFER_BYTES) throw replyTooLarge();
  return value.slice(from, to);
}

/** The bytes `[from, to)` of one page, for reading only. The array stops early where only zeros follow. */
export function pageOf(value: StringValue, index: number, from = 0, to = PAGE_BYTES): Uint8Array {
  if (typeof value === 'string') return bytesToArray(value.slice(index * PAGE_BYTES + from, index * PAGE_BYTES + to));
  const page = value.page(index);
  return from === 0 && to >= page.length ? page : page.subarray(from, to);
}
