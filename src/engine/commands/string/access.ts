import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { wrongType } from '../../errors.ts';
import { MAX_TRANSFER_BYTES, replyTooLarge } from '../../limits.ts';
import type { Int64 } from '../../syntax/integers.ts';
import { allocationFor, ByteBuffer } from '../../values/byte-buffer.ts';
import { bytesOf, isString, lengthOf, type StringValue } from '../../values/strings.ts';

// What frames a bulk string in a reply, generously.
const FRAMING_BYTES = 32;
const BYTES_PER_WORK = 256;

/** The key's string. Throws `WRONGTYPE`. */
export function findString(call: Call, key: Bytes, purpose: 'read' | 'write'): StringValue | undefined {
  const value = call.db.lookup(key, purpose);
  if (value === undefined || isString(value)) return value;
  throw wrongType();
}

/** Charges the time model for passing over that many bytes. */
export function countBytes(call: Call, bytes: number): void {
  call.work += Math.floor(bytes / BYTES_PER_WORK);
}

/** Refuses a reply that could not be sent. A command that also destroys the value calls this first, so that nothing is lost. */
export function checkReplySize(call: Call, bytes: number): void {
  if (call.client.output.length + bytes + FRAMING_BYTES > MAX_TRANSFER_BYTES) throw replyTooLarge();
  countBytes(call, bytes);
}

/** The key's whole string as a reply. */
export function readWhole(call: Call, key: Bytes): Bytes | null {
  const value = findString(call, key, 'read');
  if (value === undefined) return null;
  checkReplySize(call, lengthOf(value));
  return bytesOf(value);
}

/**
 * Makes the key's string, as `findString` gave it, changeable in place and at least `size` bytes long.
 * Call it after all other checks. If the string is new or grows, `changed` must follow.
 */
export function editable(call: Call, key: Bytes, value: StringValue | undefined, size: number): ByteBuffer {
  const oldSize = lengthOf(value ?? '');
  if (size > oldSize) {
    call.server.budget.check(allocationFor(size) - allocationFor(oldSize));
    countBytes(call, size - oldSize);
  }
  if (value === undefined) return call.create(key, new ByteBuffer(size));
  const buffer = typeof value === 'string' ? call.create(key, ByteBuffer.from(value)) : value;
  buffer.encoding = 'raw';
  buffer.extend(size);
  return buffer;
}

/** An inclusive range as `[from, to)`. Unlike a list's, an end that lies before the start of the string means its first unit. */
export function stringRange(start: Int64, end: Int64, size: number): [from: number, to: number] {
  const place = (index: number): number => Math.max(index < 0 ? size + index : index, 0);
  const to = Math.min(place(Number(end)) + 1, size);
  return [Math.min(place(Number(start)), to), to];
}

/** `GETRANGE` and `BITCOUNT` take such a range as empty, even where both ends fall before the string. */
export function isReversedFromEnd(start: Int64, end: Int64): boolean {
  return start < 0 && start > end;
}
