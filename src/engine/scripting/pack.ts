import type { Bytes } from '../../resp/bytes.ts';
import { type Aggregate, isArray, type Protocol, type Reply } from '../../resp/reply.ts';
import { parseDouble } from '../syntax/doubles.ts';

/** The binary's tags for the values that it can build. Each is followed by a 32-bit length or count. */
const TAG = {
  integer: 1,
  string: 2,
  list: 3,
  status: 4,
  error: 5,
  false: 7,
  double: 8,
  map: 9,
  set: 10,
  bignum: 11,
  verbatim: 12,
};

const scratch = new DataView(new ArrayBuffer(8));

const uint32 = (n: number): Bytes => String.fromCharCode(n & 0xff, (n >>> 8) & 0xff, (n >>> 16) & 0xff, n >>> 24);
const header = (tag: number, count: number): Bytes => String.fromCharCode(tag) + uint32(count);
const tagged = (tag: number, payload: Bytes): Bytes => header(tag, payload.length) + payload;
const scratchBytes = (): Bytes => uint32(scratch.getUint32(0, true)) + uint32(scratch.getUint32(4, true));

/**
 * A reply as the Lua value that a script gets for it, in the form that the binary builds values from. That form has no
 * nil, so a null is always `false`. No command that a script can call answers with a boolean.
 */
export function packReply(reply: Reply, protocol: Protocol): Bytes {
  if (typeof reply === 'string') return tagged(TAG.string, reply);
  if (typeof reply !== 'object') {
    scratch.setBigInt64(0, BigInt(reply), true);
    return tagged(TAG.integer, scratchBytes());
  }
  if (reply === null) return tagged(TAG.false, '\0');
  if (isArray(reply)) return header(TAG.list, reply.length) + packEach(reply, protocol);
  if ('items' in reply) return packAggregate(reply, protocol);
  if (reply.kind === 'null-array') return packReply(null, protocol);
  if (reply.kind === 'status') return tagged(TAG.status, reply.text);
  if (reply.kind === 'error') return tagged(TAG.error, reply.text.replace(/[\r\n]/g, ' '));
  if (protocol === 2) return tagged(TAG.string, reply.text);
  if (reply.kind === 'verbatim') return tagged(TAG.verbatim, uint32(reply.format.length) + reply.format + reply.text);
  if (reply.kind === 'bignum') return tagged(TAG.bignum, reply.text);
  scratch.setFloat64(0, parseDouble(reply.text) ?? Number.NaN, true);
  return tagged(TAG.double, scratchBytes());
}

function packAggregate({ kind, items }: Aggregate, protocol: Protocol): Bytes {
  if (protocol === 2 || kind === 'push' || kind === 'sequence') return packReply(items, protocol);
  if (kind === 'map') return header(TAG.map, items.length / 2) + packEach(items, 3);
  if (kind === 'set') return header(TAG.set, items.length) + packEach(items, 3);
  return packReply(
    Array.from({ length: items.length / 2 }, (_, at) => items.slice(at * 2, at * 2 + 2)),
    3,
  );
}

function packEach(items: readonly Reply[], protocol: Protocol): Bytes {
  let packed = '';
  for (const item of items) packed += packReply(item, protocol);
  return packed;
}
