import type { Bytes } from '../../resp/bytes.ts';
import { allocationOf, extrapolate } from '../memory/layout.ts';
import { EMPTY_TREE_BYTES, reportedTreeBytes } from '../memory/radix-tree.ts';
import type { Settings } from '../settings.ts';
import type { Int64 } from '../syntax/integers.ts';
import { ConsumerGroup } from './stream-group.ts';
import { compareIds, firstIndexFrom, MAX_ID, MIN_ID, type StreamId, wrappingDifference } from './stream-id.ts';
import { IdIndex, lastIndexUpTo } from './stream-index.ts';
import { type StreamEntry, StreamNode } from './stream-node.ts';
import { StoredObject } from './value.ts';

export interface Trim {
  /** The greatest length, or the least ID. */
  readonly keep: number | StreamId;
  /** Only whole nodes go. */
  readonly approximate: boolean;
  readonly maxRemoved: number;
}

const STREAM_BYTES = 80;
/** Redis allocates this much at once for the node that it is filling. */
const OPEN_NODE_BYTES = 4096;

export class StreamValue extends StoredObject {
  readonly type = 'stream';
  readonly encoding = 'stream';
  size = 0;
  /** The greatest ID given out so far, whether or not its entry is still here. */
  lastId = MIN_ID;
  /** The greatest ID that `XDEL` removed. Trimming does not count. */
  maxDeletedId = MIN_ID;
  entriesAdded: Int64 = 0;
  /** These two are read-only outside this class. */
  readonly nodes = new IdIndex<StreamNode>();
  readonly groups = new Map<Bytes, ConsumerGroup>();
  private readonly memory = { bytes: STREAM_BYTES + EMPTY_TREE_BYTES };
  /** The least that the last node is allocated. */
  private reservedBytes = 0;

  get memoryBytes(): number {
    const groupTreeBytes = this.groups.size > 0 ? EMPTY_TREE_BYTES : 0;
    return this.memory.bytes + this.nodes.treeBytes + groupTreeBytes + this.spareBytes;
  }

  /** The last node is always measured, since it is unlike the others. */
  override reportedBytes(samples: number): number {
    const nodes = this.nodes.toArray();
    let bytes = STREAM_BYTES + reportedTreeBytes(nodes);
    const last = nodes.pop();
    bytes += extrapolate(nodes.length, samples, (index) => packBytesOf(nodes[index]!));
    if (last !== undefined) bytes += packBytesOf(last) + this.spareBytes;
    for (const group of this.groups.values()) bytes += group.reportedBytes;
    return bytes;
  }

  get firstEntry(): StreamEntry | undefined {
    const node = this.nodes.first;
    return node?.entries[node.head] ?? this.range(MIN_ID, MAX_ID, 1)[0];
  }

  get lastEntry(): StreamEntry | undefined {
    return this.reverseRange(MIN_ID, MAX_ID, 1)[0];
  }

  /** 0-0 while the stream is empty. */
  get firstId(): StreamId {
    return this.firstEntry ?? MIN_ID;
  }

  get(id: StreamId): StreamEntry | undefined {
    const entries = this.nodes.atOrBefore(id)?.entries;
    const entry = entries?.[firstIndexFrom(entries, id)];
    return entry !== undefined && !entry.deleted && compareIds(entry, id) === 0 ? entry : undefined;
  }

  /** Up to `count` entries from `start` to `end` inclusive, oldest first. */
  range(start: StreamId, end: StreamId, count: number): StreamEntry[] {
    const found: StreamEntry[] = [];
    for (const { entries, head } of this.nodes.ascendingFrom(this.nodes.atOrBefore(start) ?? start)) {
      for (let at = Math.max(firstIndexFrom(entries, start), head); at < entries.length; at++) {
        const entry = entries[at]!;
        if (found.length >= count || compareIds(entry, end) > 0) return found;
        if (!entry.deleted) found.push(entry);
      }
    }
    return found;
  }

  /** The same, newest first. */
  reverseRange(start: StreamId, end: StreamId, count: number): StreamEntry[] {
    const found: StreamEntry[] = [];
    for (const { entries, head } of this.nodes.descendingFrom(end)) {
      for (let at = lastIndexUpTo(entries, end); at >= head; at--) {
        const entry = entries[at]!;
        if (found.length >= count || compareIds(entry, start) < 0) return found;
        if (!entry.deleted) found.push(entry);
      }
    }
    return found;
  }

  /** `id` must be above `lastId`. */
  append(id: StreamId, pairs: readonly Bytes[], settings: Settings): void {
    const node = this.nodeWithRoom(id, pairs, settings);
    const bytesBefore = packBytesOf(node);
    node.append({ ms: id.ms, seq: id.seq, pairs, deleted: false });
    this.memory.bytes += packBytesOf(node) - bytesBefore;
    this.size++;
    this.lastId = id;
    this.entriesAdded = nextCount(this.entriesAdded);
  }

  /** For rebuilding a stream. The node's entries must come after all others. */
  appendNode(node: StreamNode): void {
    this.nodes.add(node);
    this.size += node.liveCount;
    this.memory.bytes += packBytesOf(node);
  }

  delete(id: StreamId): boolean {
    const entry = this.get(id);
    if (entry === undefined) return false;
    const node = this.nodes.atOrBefore(id)!;
    if (node.liveCount === 1) this.removeNode(node);
    else this.markDeleted(node, entry);
    if (compareIds(id, this.maxDeletedId) > 0) this.maxDeletedId = id;
    return true;
  }

  /** Tells how many entries went. */
  trim({ keep, approximate, maxRemoved }: Trim): number {
    const sizeBefore = this.size;
    for (let node = this.nodes.first; node !== undefined; node = this.nodes.first) {
      if (typeof keep === 'number' && this.size <= keep) break;
      if (sizeBefore - this.size + node.liveCount > maxRemoved) break;
      const goesWhole =
        typeof keep === 'number' ? this.size - node.liveCount >= keep : compareIds(node.entries.at(-1)!, keep) < 0;
      if (!goesWhole) {
        if (!approximate) this.trimWithin(node, keep);
        break;
      }
      this.removeNode(node);
    }
    return sizeBefore - this.size;
  }

  addGroup(name: Bytes, lastDeliveredId: StreamId, entriesRead: Int64 | undefined): ConsumerGroup {
    const group = new ConsumerGroup(name, lastDeliveredId, entriesRead, this.memory);
    this.groups.set(name, group);
    return group;
  }

  removeGroup(group: ConsumerGroup): void {
    this.groups.delete(group.name);
    group.dispose();
  }

  clone(): StreamValue {
    const copy = new StreamValue();
    for (const node of this.nodes.toArray()) copy.appendNode(node.clone());
    copy.lastId = this.lastId;
    copy.maxDeletedId = this.maxDeletedId;
    copy.entriesAdded = this.entriesAdded;
    for (const { name, lastDeliveredId, entriesRead, consumers, pending } of this.groups.values()) {
      const group = copy.addGroup(name, lastDeliveredId, entriesRead);
      for (const each of consumers.values()) group.addConsumer(each.name, each.seenAtMs, each.activeAtMs);
      for (const each of pending.toArray()) {
        group.assign(each, group.consumers.get(each.consumer.name)!, each.deliveredAtMs, each.deliveries);
      }
    }
    return copy;
  }

  private get spareBytes(): number {
    const { last } = this.nodes;
    return last === undefined ? 0 : Math.max(this.reservedBytes - packBytesOf(last), 0);
  }

  private nodeWithRoom(id: StreamId, pairs: readonly Bytes[], settings: Settings): StreamNode {
    let last = this.nodes.last;
    // `XSETID` can move `lastId` back to before a node that holds only deleted entries.
    for (; last !== undefined && compareIds(last, id) >= 0; last = this.nodes.last) this.removeNode(last);
    if (last !== undefined && (hasRoom(last, pairs, settings) || compareIds(last.entries.at(-1)!, id) >= 0))
      return last;
    const node = new StreamNode(id, fieldsOf(pairs));
    this.appendNode(node);
    this.reservedBytes = allocationOf(Math.min(settings['stream-node-max-bytes'] || OPEN_NODE_BYTES, OPEN_NODE_BYTES));
    return node;
  }

  private trimWithin(node: StreamNode, keep: Trim['keep']): void {
    while (node.liveCount > 0) {
      const entry = node.entries[node.head]!;
      if (typeof keep === 'number' ? this.size <= keep : compareIds(entry, keep) >= 0) return;
      this.markDeleted(node, entry);
    }
  }

  private markDeleted(node: StreamNode, entry: StreamEntry): void {
    const bytesBefore = packBytesOf(node);
    node.markDeleted(entry);
    this.memory.bytes += packBytesOf(node) - bytesBefore;
    this.size--;
  }

  private removeNode(node: StreamNode): void {
    if (node === this.nodes.last) this.reservedBytes = 0;
    this.nodes.remove(node);
    this.size -= node.liveCount;
    this.memory.bytes -= packBytesOf(node);
  }
}

/** One more, for a counter that a client can set to the greatest 64-bit value, where it wraps as Redis's does. */
export function nextCount(count: Int64): Int64 {
  return wrappingDifference(count, -1);
}

function packBytesOf(node: StreamNode): number {
  return allocationOf(node.listpackBytes);
}

function fieldsOf(pairs: readonly Bytes[]): Bytes[] {
  return pairs.filter((_, at) => at % 2 === 0);
}

/** A setting of 0 is no limit. */
function hasRoom(node: StreamNode, pairs: readonly Bytes[], settings: Settings): boolean {
  const maxEntries = settings['stream-node-max-entries'];
  const maxBytes = settings['stream-node-max-bytes'];
  if (maxEntries > 0 && node.entries.length >= maxEntries) return false;
  let bytes = node.listpackBytes;
  for (const text of pairs) bytes += text.length;
  return maxBytes === 0 || bytes < maxBytes;
}
