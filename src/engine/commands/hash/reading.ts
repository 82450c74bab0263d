import type { Bytes } from '../../../resp/bytes.ts';
import { map, pairs, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { HashValue } from '../../values/hash.ts';
import { pairedSampleArguments, sampleIndexes } from '../sampling.ts';
import { cursorArgument, EMPTY_SCAN, scanOptions } from '../scan.ts';

function hmget(call: Call): Reply {
  const hash = call.read(call.key, HashValue);
  call.work += call.args.length - 2;
  return call.args.slice(2).map((field) => hash?.get(field) ?? null);
}

function readWhole(call: Call): HashValue {
  const hash = call.read(call.key, HashValue) ?? new HashValue();
  call.work += hash.size;
  return hash;
}

/** The fields at these indexes, each followed by its value if that is wanted. */
function entriesAt({ fields, values }: HashValue, indexes: Iterable<number>, withValues: boolean): Bytes[] {
  const items: Bytes[] = [];
  for (const index of indexes) {
    items.push(fields[index]!);
    if (withValues) items.push(values[index]!);
  }
  return items;
}

function hgetall(call: Call): Reply {
  const hash = readWhole(call);
  return map(entriesAt(hash, hash.fields.keys(), true));
}

function hrandfield(call: Call): Reply {
  const request = call.args.length > 2 ? pairedSampleArguments(call, 'withvalues') : undefined;
  const hash = call.read(call.key, HashValue);
  if (request === undefined) return hash === undefined ? null : call.server.random.pick(hash.fields);
  if (hash === undefined) return [];
  const items = entriesAt(hash, sampleIndexes(call, hash.size, request.count), request.paired);
  return request.paired ? pairs(items) : items;
}

function hscan(call: Call): Reply {
  const cursor = cursorArgument(call.arg(2));
  const hash = call.read(call.key, HashValue);
  if (hash === undefined) return EMPTY_SCAN;
  const { count, matches, noValues } = scanOptions(call);
  const [from, to] = hash.scanRange(cursor, count);
  const indexes: number[] = [];
  for (let index = from; index < to; index++) if (matches(hash.fields[index]!)) indexes.push(index);
  call.work += to - from;
  return [String(from), entriesAt(hash, indexes, !noValues)];
}

const fieldValue = (call: Call): Bytes | undefined => call.read(call.key, HashValue)?.get(call.arg(2));

export const readingHandlers: Handlers = {
  hget: (call) => fieldValue(call) ?? null,
  hexists: (call) => (fieldValue(call) === undefined ? 0 : 1),
  hstrlen: (call) => fieldValue(call)?.length ?? 0,
  hlen: (call) => call.read(call.key, HashValue)?.size ?? 0,
  hkeys: (call) => readWhole(call).fields.slice(),
  hvals: (call) => readWhole(call).values.slice(),
  hmget,
  hgetall,
  hrandfield,
  hscan,
};
