import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { CommandError, excerpt } from '../../errors.ts';
import { StreamValue } from '../../values/stream.ts';
import type { Consumer, ConsumerGroup, PendingEntry } from '../../values/stream-group.ts';
import { formatId } from '../../values/stream-id.ts';

/** A consumer group, with the way to it. */
export interface GroupAt {
  readonly key: Bytes;
  readonly stream: StreamValue;
  readonly group: ConsumerGroup;
}

export function findGroup(call: Call, key: Bytes, name: Bytes, context = ''): GroupAt {
  const stream = call.read(key, StreamValue);
  const group = stream?.groups.get(name);
  if (stream !== undefined && group !== undefined) return { key, stream, group };
  throw new CommandError(`NOGROUP No such key '${excerpt(key)}' or consumer group '${excerpt(name)}'${context}`);
}

/** For the `XGROUP` and `XINFO` subcommands, which name the key and then the group. */
export function namedGroup(call: Call, stream: StreamValue): GroupAt {
  const [key, name] = [call.arg(2), call.arg(3)];
  const group = stream.groups.get(name);
  if (group !== undefined) return { key, stream, group };
  throw new CommandError(`NOGROUP No such consumer group '${excerpt(name)}' for key name '${excerpt(key)}'`);
}

export function createConsumer(call: Call, { key, group }: GroupAt, name: Bytes): Consumer {
  const consumer = group.addConsumer(name, call.server.nowMs);
  call.db.changedQuietly(key, 'xgroup-createconsumer');
  call.propagate(['XGROUP', 'CREATECONSUMER', key, group.name, name]);
  return consumer;
}

/** The consumer that reads or claims, which joins the group by doing so. */
export function attendingConsumer(call: Call, at: GroupAt, name: Bytes): Consumer {
  const consumer = at.group.consumers.get(name) ?? createConsumer(call, at, name);
  consumer.seenAtMs = call.server.nowMs;
  return consumer;
}

/** Makes a follower's pending entry the same as this one, or drops it there if the stream's entry is gone. */
export function propagatePending(call: Call, { key, group }: GroupAt, pending: PendingEntry): void {
  call.propagate([
    'XCLAIM',
    key,
    group.name,
    pending.consumer.name,
    '0',
    formatId(pending),
    'TIME',
    String(pending.deliveredAtMs),
    'RETRYCOUNT',
    String(pending.deliveries),
    'FORCE',
    'JUSTID',
    'LASTID',
    formatId(group.lastDeliveredId),
  ]);
}

export function propagatePosition(call: Call, { key, group }: GroupAt): void {
  const id = formatId(group.lastDeliveredId);
  call.propagate(['XGROUP', 'SETID', key, group.name, id, 'ENTRIESREAD', String(group.entriesRead ?? -1)]);
}
