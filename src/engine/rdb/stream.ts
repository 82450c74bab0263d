import type { Int64 } from '../syntax/integers.ts';
import { StreamValue } from '../values/stream.ts';
import { type ConsumerGroup, sortedByName } from '../values/stream-group.ts';
import { compareIds, formatId, idBytes, type StreamId, wrappingDifference } from '../values/stream-id.ts';
import { entriesUpTo } from '../values/stream-progress.ts';
import { Cursor, demand } from './binary.ts';
import { Layout } from './format.ts';
import { packListpack, unpackListpack } from './listpack.ts';
import type { Loaders } from './loaders.ts';
import type { RdbReader } from './reader.ts';
import { nodeFromItems, nodeItems } from './stream-node.ts';
import type { RdbWriter } from './writer.ts';

const UNKNOWN_ENTRIES_READ = -1;

export function writeStream(output: RdbWriter, stream: StreamValue): number {
  output.length(stream.nodes.size);
  for (const node of stream.nodes.toArray()) {
    output.string(idBytes(node));
    output.string(packListpack(nodeItems(node)));
  }
  output.length(stream.size);
  for (const id of [stream.lastId, stream.firstId, stream.maxDeletedId]) writeId(output, id);
  output.length(stream.entriesAdded);
  output.length(stream.groups.size);
  for (const group of sortedByName(stream.groups)) writeGroup(output, group);
  return Layout.stream;
}

function writeId(output: RdbWriter, id: StreamId): void {
  output.length(id.ms);
  output.length(id.seq);
}

function writeGroup(output: RdbWriter, group: ConsumerGroup): void {
  output.string(group.name);
  writeId(output, group.lastDeliveredId);
  output.length(group.entriesRead ?? UNKNOWN_ENTRIES_READ);
  output.length(group.pending.size);
  for (const pending of group.pending.toArray()) {
    output.raw(idBytes(pending));
    output.time(pending.deliveredAtMs);
    output.length(pending.deliveries);
  }
  output.length(group.consumers.size);
  for (const consumer of sortedByName(group.consumers)) {
    output.string(consumer.name);
    output.time(consumer.seenAtMs);
    output.time(consumer.activeAtMs);
    output.length(consumer.pending.size);
    for (const pending of consumer.pending.toArray()) output.raw(idBytes(pending));
  }
}

function readStream(input: RdbReader, layout: number): StreamValue {
  const stream = new StreamValue();
  for (let left = input.count(); left > 0; left--) readNode(input, stream);
  demand(input.integer() === stream.size, 'the stated length');
  stream.lastId = readId(input);
  demand(compareIds(stream.lastEntry ?? stream.lastId, stream.lastId) <= 0, 'no entry after the last ID');
  stream.entriesAdded = stream.size;
  if (layout !== Layout.oldStream) {
    // The first ID, which the entries have already told.
    readId(input);
    stream.maxDeletedId = readId(input);
    stream.entriesAdded = readCounter(input);
  }
  input.repeated(() => readGroup(input, stream, layout));
  return stream;
}

function readNode(input: RdbReader, stream: StreamValue): void {
  const key = new Cursor(input.string());
  const id = readRawId(key);
  const previous = stream.nodes.last?.entries.at(-1);
  demand(key.remaining === 0 && (!previous || compareIds(id, previous) > 0), 'ascending nodes');
  stream.appendNode(nodeFromItems(id, input.packed(unpackListpack)));
}

function readGroup(input: RdbReader, stream: StreamValue, layout: number): void {
  const [name, lastId] = [input.string(), readId(input)];
  const entriesRead = layout === Layout.oldStream ? entriesUpTo(stream, lastId) : readCounter(input);
  demand(!stream.groups.has(name), 'distinct groups');
  const group = stream.addGroup(name, lastId, entriesRead === UNKNOWN_ENTRIES_READ ? undefined : entriesRead);
  const rows = input.repeated(
    () => [formatId(readRawId(input)), { atMs: input.time(), count: readCounter(input) }] as const,
  );
  const unowned = new Map(rows);
  input.repeated(() => {
    const [consumerName, seenAtMs] = [input.string(), input.time()];
    demand(!group.consumers.has(consumerName), 'distinct consumers');
    const consumer = group.addConsumer(consumerName, seenAtMs, layout === Layout.stream ? input.time() : seenAtMs);
    for (const id of input.repeated(() => readRawId(input))) {
      const delivery = unowned.get(formatId(id));
      demand(delivery !== undefined, 'a pending entry that has no consumer yet');
      unowned.delete(formatId(id));
      group.assign(id, consumer, delivery.atMs, delivery.count);
    }
  });
  demand(group.pending.size === rows.length, 'a consumer for each pending entry');
}

function readId(input: RdbReader): StreamId {
  return { ms: input.integer(), seq: input.integer() };
}

function readRawId(input: Cursor): StreamId {
  return { ms: input.bigEndian64(), seq: input.bigEndian64() };
}

/** Stored without a sign, but shown with one. */
function readCounter(input: RdbReader): Int64 {
  return wrappingDifference(input.integer(), 0);
}

export const streamLoaders: Loaders = {
  [Layout.stream]: (input) => readStream(input, Layout.stream),
  [Layout.oldStreamWithCounters]: (input) => readStream(input, Layout.oldStreamWithCounters),
  [Layout.oldStream]: (input) => readStream(input, Layout.oldStream),
};
