import type { Bytes } from '../../../resp/bytes.ts';
import { map, NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { millisecondsTimeout } from '../../syntax/timeouts.ts';
import { nextCount, StreamValue } from '../../values/stream.ts';
import type { Consumer } from '../../values/stream-group.ts';
import { compareIds, formatId, idAfter, idBefore, MAX_ID, MIN_ID, type StreamId } from '../../values/stream-id.ts';
import type { StreamEntry } from '../../values/stream-node.ts';
import { advanceGroup } from '../../values/stream-progress.ts';
import { idArgument } from './ids.ts';
import { attendingConsumer, findGroup, type GroupAt, propagatePending, propagatePosition } from './membership.ts';
import { entriesReply } from './range.ts';

interface ReadRequest {
  keys: readonly Bytes[];
  ids: readonly Bytes[];
  count: number;
  /** Absent without `BLOCK`. */
  timeoutMs?: number;
  reader?: { readonly group: Bytes; readonly consumer: Bytes };
  noAck?: boolean;
}

/** A key, and its entries. */
type Served = [Bytes, Reply];

export function xread(call: Call): Reply {
  const { keys, ids, count, timeoutMs } = readRequest(call, false);
  const sources = keys.map((key, at) => {
    const stream = call.read(key, StreamValue);
    return { key, stream, after: readPosition(ids[at]!, stream) };
  });
  const served: Served[] = [];
  for (const { key, stream, after } of sources) {
    const entries = stream === undefined ? [] : entriesAfter(stream, after, count);
    if (entries.length > 0) served.push([key, entriesReply(call, entries)]);
  }
  if (served.length > 0 || timeoutMs === undefined) return servedReply(call, served);
  const pinnedIds = sources.map(({ after }, at) => (ids[at] === '$' ? formatId(after) : ids[at]!));
  const retryArgs = call.args.slice(0, -ids.length).concat(pinnedIds);
  return call.block({ keys, type: 'stream', timeoutMs, timeoutReply: NULL_ARRAY, retryArgs });
}

export function xreadgroup(call: Call): Reply {
  const request = readRequest(call, true);
  const { keys, ids, reader, timeoutMs } = request;
  if (reader === undefined) throw err('Missing GROUP option for XREADGROUP');
  const sources = keys.map((key, at) => ({
    at: findGroup(call, key, reader.group, ' in XREADGROUP with GROUP option'),
    after: historyPosition(ids[at]!),
  }));
  const served: Served[] = [];
  for (const { at, after } of sources) {
    const consumer = attendingConsumer(call, at, reader.consumer);
    const entries = after ? redeliver(call, at, consumer, after, request.count) : deliver(call, at, consumer, request);
    if (after || entries.length > 0) served.push([at.key, entries]);
  }
  if (served.length > 0 || timeoutMs === undefined) return servedReply(call, served);
  return call.block({ keys, type: 'stream', wakesOnLoss: true, timeoutMs, timeoutReply: NULL_ARRAY });
}

function readRequest(call: Call, grouped: boolean): ReadRequest {
  const request: ReadRequest = { keys: [], ids: [], count: Number.POSITIVE_INFINITY };
  const options = call.options(1);
  for (let keyword = options.keyword(); keyword !== 'streams'; keyword = options.keyword()) {
    if (keyword === 'block') {
      request.timeoutMs = millisecondsTimeout(options.value(), call.server.nowMs);
    } else if (keyword === 'count') {
      request.count = Math.max(integerArgument(options.value()), 0) || Number.POSITIVE_INFINITY;
    } else if (keyword === 'group') {
      request.reader = { group: options.value(), consumer: options.value() };
      if (!grouped) throw err('The GROUP option is only supported by XREADGROUP. You called XREAD instead.');
    } else if (keyword === 'noack') {
      request.noAck = true;
      if (!grouped) throw err('The NOACK option is only supported by XREADGROUP. You called XREAD instead.');
    } else {
      throw syntaxError();
    }
  }
  if (options.remaining === 0) throw syntaxError();
  if (options.remaining % 2 === 1) {
    const choices = grouped ? "an ID or '>'" : "an ID, '+', or '$'";
    throw err(`Unbalanced '${call.command.name}' list of streams: for each stream key ${choices} must be specified.`);
  }
  request.keys = call.args.slice(options.at, -options.remaining / 2);
  request.ids = call.args.slice(-options.remaining / 2);
  return request;
}

/** The ID after which `XREAD` starts. */
function readPosition(text: Bytes, stream: StreamValue | undefined): StreamId {
  if (text === '$') return stream?.lastId ?? MIN_ID;
  if (text === '+') return idBefore(stream?.lastEntry ?? MIN_ID) ?? MIN_ID;
  if (text !== '>') return idArgument(text);
  throw err('The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.');
}

/** The ID after which a consumer rereads its pending entries, or `undefined` if it asks for new ones. */
function historyPosition(text: Bytes): StreamId | undefined {
  if (text === '$' || text === '+') {
    throw err(
      `The ${text} ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by ` +
        `specifying a proper ID, or use the > ID to get new messages. The ${text} ID would just return an empty result set.`,
    );
  }
  // In Redis the greatest ID is another spelling of `>`.
  const id = text === '>' ? MAX_ID : idArgument(text);
  return compareIds(id, MAX_ID) === 0 ? undefined : id;
}

function entriesAfter(stream: StreamValue, id: StreamId, count: number): StreamEntry[] {
  const start = idAfter(id);
  return start === undefined ? [] : stream.range(start, MAX_ID, count);
}

function deliver(call: Call, at: GroupAt, consumer: Consumer, { count, noAck }: ReadRequest): Reply[] {
  const { key, stream, group } = at;
  const { nowMs } = call.server;
  const entries = entriesAfter(stream, group.lastDeliveredId, count);
  if (entries.length === 0) return [];
  for (const entry of entries) {
    advanceGroup(stream, group, entry);
    if (!noAck) propagatePending(call, at, group.assign(entry, consumer, nowMs, 1));
  }
  if (!noAck) consumer.activeAtMs = nowMs;
  propagatePosition(call, at);
  call.db.changedQuietly(key);
  return entriesReply(call, entries);
}

/** Redis does not count this as a write, although delivery times and counts change. */
function redeliver(call: Call, at: GroupAt, consumer: Consumer, after: StreamId, count: number): Reply[] {
  const replies: Reply[] = [];
  for (const pending of consumer.pending.ascendingFrom(idAfter(after)!)) {
    if (replies.length >= count) break;
    const entry = at.stream.get(pending);
    replies.push([formatId(pending), entry?.pairs ?? NULL_ARRAY]);
    if (entry === undefined) continue;
    pending.deliveredAtMs = call.server.nowMs;
    pending.deliveries = nextCount(pending.deliveries);
    propagatePending(call, at, pending);
  }
  call.work += replies.length;
  return replies;
}

function servedReply(call: Call, served: readonly Served[]): Reply {
  if (served.length === 0) return NULL_ARRAY;
  return call.client.protocol === 3 ? map(served.flat()) : served;
}
