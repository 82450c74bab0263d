import type { Bytes } from '../../resp/bytes.ts';
import { allocationOf, stringBytes } from '../memory/layout.ts';
import { EMPTY_TREE_BYTES, reportedTreeBytes } from '../memory/radix-tree.ts';
import type { Int64 } from '../syntax/integers.ts';
import type { StreamId } from './stream-id.ts';
import { IdIndex } from './stream-index.ts';

/** An entry that was delivered and is not yet acknowledged. */
export interface PendingEntry extends StreamId {
  readonly consumer: Consumer;
  deliveredAtMs: number;
  deliveries: Int64;
}

export interface Consumer {
  readonly name: Bytes;
  readonly pending: IdIndex<PendingEntry>;
  /** Its last attempt to read or claim. */
  seenAtMs: number;
  /** Its last successful one, or `NEVER_ACTIVE`. */
  activeAtMs: number;
}

export const NEVER_ACTIVE = -1;

const GROUP_BYTES = 40;
const CONSUMER_BYTES = 32;
const PENDING_BYTES = 24;
/** Filing a group or a consumer under its name, apart from the name itself. */
const FILING_BYTES = 32;

const groupBytes = (name: Bytes): number =>
  allocationOf(GROUP_BYTES) + 2 * EMPTY_TREE_BYTES + FILING_BYTES + name.length;
const consumerBytes = (name: Bytes): number =>
  CONSUMER_BYTES + stringBytes(name.length) + EMPTY_TREE_BYTES + FILING_BYTES + name.length;

export class ConsumerGroup {
  readonly name: Bytes;
  lastDeliveredId: StreamId;
  /** How many of the entries ever added come up to `lastDeliveredId`, where that is known. */
  entriesRead: Int64 | undefined;
  /** These two are read-only outside this class. */
  readonly consumers = new Map<Bytes, Consumer>();
  readonly pending = new IdIndex<PendingEntry>();
  /** Shared by all groups of a stream, so that it knows their total without visiting them. */
  private readonly memory: { bytes: number };

  constructor(name: Bytes, lastDeliveredId: StreamId, entriesRead: Int64 | undefined, memory: { bytes: number }) {
    this.name = name;
    this.lastDeliveredId = lastDeliveredId;
    this.entriesRead = entriesRead;
    this.memory = memory;
    memory.bytes += groupBytes(name);
  }

  /** As `MEMORY USAGE` counts it. */
  get reportedBytes(): number {
    let bytes = GROUP_BYTES + reportedTreeBytes(this.pending.toArray()) + this.pending.size * PENDING_BYTES;
    for (const { name, pending } of this.consumers.values()) {
      bytes += CONSUMER_BYTES + name.length + reportedTreeBytes(pending.toArray());
    }
    return bytes;
  }

  addConsumer(name: Bytes, seenAtMs: number, activeAtMs = NEVER_ACTIVE): Consumer {
    const consumer: Consumer = { name, pending: new IdIndex(), seenAtMs, activeAtMs };
    this.consumers.set(name, consumer);
    this.memory.bytes += consumerBytes(name);
    return consumer;
  }

  /** Its pending entries go with it. */
  removeConsumer(consumer: Consumer): void {
    for (const pending of consumer.pending.toArray()) this.release(pending);
    this.consumers.delete(consumer.name);
    this.memory.bytes -= consumerBytes(consumer.name);
  }

  /** Makes the entry pending for this consumer, taking it from any other. */
  assign(id: StreamId, consumer: Consumer, deliveredAtMs: number, deliveries: Int64): PendingEntry {
    const earlier = this.pending.get(id);
    if (earlier !== undefined) this.release(earlier);
    const pending: PendingEntry = { ms: id.ms, seq: id.seq, consumer, deliveredAtMs, deliveries };
    const bytesBefore = this.treeBytesWith(consumer);
    this.pending.add(pending);
    consumer.pending.add(pending);
    this.memory.bytes += allocationOf(PENDING_BYTES) + this.treeBytesWith(consumer) - bytesBefore;
    return pending;
  }

  release(pending: PendingEntry): void {
    const bytesBefore = this.treeBytesWith(pending.consumer);
    this.pending.remove(pending);
    pending.consumer.pending.remove(pending);
    this.memory.bytes -= allocationOf(PENDING_BYTES) + bytesBefore - this.treeBytesWith(pending.consumer);
  }

  /** Gives back its memory, once its stream has dropped it. */
  dispose(): void {
    for (const consumer of this.consumers.values()) this.removeConsumer(consumer);
    this.memory.bytes -= groupBytes(this.name);
  }

  private treeBytesWith(consumer: Consumer): number {
    return this.pending.treeBytes + consumer.pending.treeBytes;
  }
}

/** Redis lists groups and consumers in the byte order of their names. */
export function sortedByName<T extends { readonly name: Bytes }>(named: ReadonlyMap<Bytes, T>): T[] {
  return [...named.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
