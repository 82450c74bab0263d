import type { Bytes } from '../../resp/bytes.ts';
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

const GROUP_BYTES = 540;
const CONSUMER_BYTES = 290;
const PENDING_BYTES = 84;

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
    memory.bytes += GROUP_BYTES + name.length;
  }

  addConsumer(name: Bytes, seenAtMs: number, activeAtMs = NEVER_ACTIVE): Consumer {
    const consumer: Consumer = { name, pending: new IdIndex(), seenAtMs, activeAtMs };
    this.consumers.set(name, consumer);
    this.memory.bytes += CONSUMER_BYTES + name.length;
    return consumer;
  }

  /** Its pending entries go with it. */
  removeConsumer(consumer: Consumer): void {
    for (const pending of consumer.pending.toArray()) this.release(pending);
    this.consumers.delete(consumer.name);
    this.memory.bytes -= CONSUMER_BYTES + consumer.name.length;
  }

  /** Makes the entry pending for this consumer, taking it from any other. */
  assign(id: StreamId, consumer: Consumer, deliveredAtMs: number, deliveries: Int64): PendingEntry {
    const earlier = this.pending.get(id);
    if (earlier !== undefined) this.release(earlier);
    const pending: PendingEntry = { ms: id.ms, seq: id.seq, consumer, deliveredAtMs, deliveries };
    this.pending.add(pending);
    consumer.pending.add(pending);
    this.memory.bytes += PENDING_BYTES;
    return pending;
  }

  release(pending: PendingEntry): void {
    this.pending.remove(pending);
    pending.consumer.pending.remove(pending);
    this.memory.bytes -= PENDING_BYTES;
  }

  /** Gives back its memory, once its stream has dropped it. */
  dispose(): void {
    for (const consumer of this.consumers.values()) this.removeConsumer(consumer);
    this.memory.bytes -= GROUP_BYTES + this.name.length;
  }
}

/** Redis lists groups and consumers in the byte order of their names. */
export function sortedByName<T extends { readonly name: Bytes }>(named: ReadonlyMap<Bytes, T>): T[] {
  return [...named.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
