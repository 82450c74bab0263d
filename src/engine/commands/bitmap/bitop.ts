import type { Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { allocationFor, ByteBuffer, ONES_PAGE, PAGE_BYTES, ZERO_PAGE } from '../../values/byte-buffer.ts';
import { lengthOf, pageOf, type StringValue } from '../../values/strings.ts';
import { memoryOf } from '../../values/value.ts';
import { countBytes, findString } from '../string/access.ts';

/** Combines two pages, the first at least as long as the second, and changes neither. It may give one of them back. */
type Operation = (long: Uint8Array, short: Uint8Array) => Uint8Array;

function and(long: Uint8Array, short: Uint8Array): Uint8Array {
  if (long === ONES_PAGE || short.length === 0) return short;
  const page = short.slice();
  for (let at = 0; at < short.length; at++) page[at]! &= long[at]!;
  return page;
}

function or(long: Uint8Array, short: Uint8Array): Uint8Array {
  if (long === ONES_PAGE || short.length === 0) return long;
  const page = long.slice();
  for (let at = 0; at < short.length; at++) page[at]! |= short[at]!;
  return page;
}

function xor(long: Uint8Array, short: Uint8Array): Uint8Array {
  if (long === short) return ZERO_PAGE;
  if (short.length === 0) return long;
  const page = long.slice();
  for (let at = 0; at < short.length; at++) page[at]! ^= short[at]!;
  return page;
}

const OPERATIONS = new Map<string, Operation>([
  ['and', and],
  ['or', or],
  ['xor', xor],
  // With a second source that has every bit set.
  ['not', xor],
]);

function allOnes(size: number): ByteBuffer {
  const buffer = new ByteBuffer(size);
  for (let at = 0; at < size; at += PAGE_BYTES) {
    buffer.setPage(at / PAGE_BYTES, size - at >= PAGE_BYTES ? ONES_PAGE : ONES_PAGE.slice(0, size - at));
  }
  return buffer;
}

function combine(operation: Operation, sources: readonly StringValue[], size: number): ByteBuffer {
  const result = new ByteBuffer(size);
  for (let index = 0; index * PAGE_BYTES < size; index++) {
    let page = pageOf(sources[0]!, index);
    for (let at = 1; at < sources.length; at++) {
      const other = pageOf(sources[at]!, index);
      page = page.length >= other.length ? operation(page, other) : operation(other, page);
    }
    if (page.length > 0) result.setPage(index, page === ONES_PAGE ? page : page.slice());
  }
  return result;
}

export function bitop(call: Call): Reply {
  const { db, args } = call;
  const name = call.options(1).keyword();
  const operation = OPERATIONS.get(name);
  if (operation === undefined) throw syntaxError();
  if (name === 'not' && args.length > 4) throw err('BITOP NOT must be called with a single source key.');
  const sources = args.slice(3).map((key) => findString(call, key, 'read') ?? '');
  const size = sources.reduce((longest, source) => Math.max(longest, lengthOf(source)), 0);
  const target = call.arg(2);
  const displaced = db.lookup(target, 'write');
  call.free(displaced);
  if (size === 0) {
    if (db.remove(target)) db.changed(target, 'del');
    return 0;
  }
  call.server.budget.check(allocationFor(size) - memoryOf(displaced ?? ''));
  countBytes(call, size * sources.length);
  db.replace(target, combine(operation, name === 'not' ? [allOnes(size), sources[0]!] : sources, size));
  db.changed(target, 'set');
  return size;
}
