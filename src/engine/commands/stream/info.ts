import { map, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, subcommandError } from '../../errors.ts';
import { nodeCount } from '../../memory/radix-tree.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { StreamValue } from '../../values/stream.ts';
import {
  type Consumer,
  type ConsumerGroup,
  NEVER_ACTIVE,
  type PendingEntry,
  sortedByName,
} from '../../values/stream-group.ts';
import { formatId, MAX_ID, MIN_ID } from '../../values/stream-id.ts';
import type { IdIndex } from '../../values/stream-index.ts';
import { lagOf } from '../../values/stream-progress.ts';
import { namedGroup } from './membership.ts';
import { entriesReply, entryReply } from './range.ts';

const DEFAULT_FULL_COUNT = 10;

type Facts = Readonly<Record<string, Reply>>;

const factsReply = (facts: Facts): Reply => map(Object.entries(facts).flat());

function describedStream(call: Call): StreamValue {
  const stream = call.read(call.arg(2), StreamValue);
  if (stream === undefined) throw err('no such key');
  return stream;
}

function consumers(call: Call): Reply {
  const { group } = namedGroup(call, describedStream(call));
  const { nowMs } = call.server;
  call.work += group.consumers.size;
  return sortedByName(group.consumers).map(({ name, pending, seenAtMs, activeAtMs }) =>
    factsReply({
      name,
      pending: pending.size,
      idle: Math.max(nowMs - seenAtMs, 0),
      inactive: activeAtMs === NEVER_ACTIVE ? -1 : nowMs - activeAtMs,
    }),
  );
}

function groups(call: Call): Reply {
  const stream = describedStream(call);
  call.work += stream.groups.size;
  return sortedByName(stream.groups).map((group) =>
    factsReply({
      name: group.name,
      consumers: group.consumers.size,
      pending: group.pending.size,
      ...progressFacts(stream, group),
    }),
  );
}

function progressFacts(stream: StreamValue, group: ConsumerGroup): Facts {
  return {
    'last-delivered-id': formatId(group.lastDeliveredId),
    'entries-read': group.entriesRead ?? null,
    lag: lagOf(stream, group) ?? null,
  };
}

function overview(call: Call): Reply {
  const stream = describedStream(call);
  const count = fullCount(call);
  return factsReply({
    length: stream.size,
    'radix-tree-keys': stream.nodes.size,
    'radix-tree-nodes': nodeCount(stream.nodes.toArray()),
    'last-generated-id': formatId(stream.lastId),
    'max-deleted-entry-id': formatId(stream.maxDeletedId),
    'entries-added': stream.entriesAdded,
    'recorded-first-entry-id': formatId(stream.firstId),
    ...(count === undefined ? briefFacts(stream) : fullFacts(call, stream, count)),
  });
}

/** How many items each list of `FULL` shows, or `undefined` without `FULL`. */
function fullCount(call: Call): number | undefined {
  const options = call.options(3);
  if (options.remaining === 0) return undefined;
  const isFull = options.accept('full');
  if (isFull && options.remaining === 0) return DEFAULT_FULL_COUNT;
  if (!isFull || !options.accept('count') || options.remaining !== 1) throw subcommandError(call.args);
  const count = integerArgument(options.value());
  return count < 0 ? DEFAULT_FULL_COUNT : count || Number.POSITIVE_INFINITY;
}

function briefFacts({ groups, firstEntry, lastEntry }: StreamValue): Facts {
  return {
    groups: groups.size,
    'first-entry': firstEntry ? entryReply(firstEntry) : null,
    'last-entry': lastEntry ? entryReply(lastEntry) : null,
  };
}

function fullFacts(call: Call, stream: StreamValue, count: number): Facts {
  const oldest = (index: IdIndex<PendingEntry>): PendingEntry[] => {
    const found: PendingEntry[] = [];
    for (const pending of index.ascendingFrom(MIN_ID)) if (found.push(pending) >= count) break;
    call.work += 1 + found.length;
    return found;
  };
  const describeConsumer = ({ name, seenAtMs, activeAtMs, pending }: Consumer): Reply =>
    factsReply({
      name,
      'seen-time': seenAtMs,
      'active-time': activeAtMs,
      'pel-count': pending.size,
      pending: oldest(pending).map((each) => [formatId(each), each.deliveredAtMs, each.deliveries]),
    });
  const describeGroup = (group: ConsumerGroup): Reply =>
    factsReply({
      name: group.name,
      ...progressFacts(stream, group),
      'pel-count': group.pending.size,
      pending: oldest(group.pending).map((each) => [
        formatId(each),
        each.consumer.name,
        each.deliveredAtMs,
        each.deliveries,
      ]),
      consumers: sortedByName(group.consumers).map(describeConsumer),
    });
  return {
    entries: entriesReply(call, stream.range(MIN_ID, MAX_ID, count)),
    groups: sortedByName(stream.groups).map(describeGroup),
  };
}

export const infoHandlers: Handlers = {
  'xinfo|consumers': consumers,
  'xinfo|groups': groups,
  'xinfo|stream': overview,
};
