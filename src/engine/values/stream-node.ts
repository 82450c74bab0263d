import type { Bytes } from '../../resp/bytes.ts';
import { EMPTY_PACK_BYTES, packedBytes, packedIntegerBytes } from './packed-size.ts';
import { compareIds, type StreamId, type Uint64, wrappingDifference } from './stream-id.ts';

export interface StreamEntry extends StreamId {
  /** Fields and values in turn. */
  readonly pairs: readonly Bytes[];
  /** A deleted entry keeps its place, and its memory, until its whole node goes. */
  deleted: boolean;
}

const SMALL_INTEGER_BYTES = packedIntegerBytes(0);

/**
 * A run of entries that Redis packs into one listpack. Clients see where nodes end, since `~` trims whole ones.
 * A node is filed under the ID of its first entry, and stores that entry's field names once for all that share them.
 */
export class StreamNode implements StreamId {
  readonly ms: Uint64;
  readonly seq: Uint64;
  readonly fields: readonly Bytes[];
  /** Read-only outside this class. */
  readonly entries: StreamEntry[] = [];
  liveCount = 0;
  /** The index of the first entry that is not deleted. */
  head = 0;
  private contentBytes: number;

  constructor(id: StreamId, fields: readonly Bytes[]) {
    this.ms = id.ms;
    this.seq = id.seq;
    this.fields = fields;
    this.contentBytes = EMPTY_PACK_BYTES + packedIntegerBytes(fields.length) + SMALL_INTEGER_BYTES;
    for (const field of fields) this.contentBytes += packedBytes(field);
  }

  get deletedCount(): number {
    return this.entries.length - this.liveCount;
  }

  /** The exact size of Redis's listpack. */
  get listpackBytes(): number {
    return this.contentBytes + packedIntegerBytes(this.liveCount) + packedIntegerBytes(this.deletedCount);
  }

  sharesFields({ pairs }: StreamEntry): boolean {
    const { fields } = this;
    if (pairs.length !== fields.length * 2) return false;
    for (let at = 0; at < fields.length; at++) if (fields[at] !== pairs[at * 2]) return false;
    return true;
  }

  /** The entry must come after every live one. Deleted ones may be in its way after `XSETID`, and are dropped. */
  append(entry: StreamEntry): void {
    const { entries } = this;
    while (entries.length > 0 && compareIds(entries[entries.length - 1]!, entry) >= 0) {
      this.contentBytes -= this.bytesOf(entries.pop()!);
    }
    if (this.liveCount === 0) this.head = entry.deleted ? entries.length + 1 : entries.length;
    entries.push(entry);
    if (!entry.deleted) this.liveCount++;
    this.contentBytes += this.bytesOf(entry);
  }

  markDeleted(entry: StreamEntry): void {
    entry.deleted = true;
    this.liveCount--;
    while (this.entries[this.head]?.deleted) this.head++;
  }

  clone(): StreamNode {
    const copy = new StreamNode(this, this.fields);
    for (const entry of this.entries) copy.append({ ...entry });
    return copy;
  }

  private bytesOf(entry: StreamEntry): number {
    const { pairs } = entry;
    const shares = this.sharesFields(entry);
    let bytes =
      SMALL_INTEGER_BYTES +
      packedIntegerBytes(Number(wrappingDifference(entry.ms, this.ms))) +
      packedIntegerBytes(Number(wrappingDifference(entry.seq, this.seq))) +
      packedIntegerBytes(packedItemCount(entry, shares));
    if (!shares) bytes += packedIntegerBytes(pairs.length / 2);
    for (let at = 0; at < pairs.length; at += 2) {
      bytes += packedBytes(pairs[at + 1]!) + (shares ? 0 : packedBytes(pairs[at]!));
    }
    return bytes;
  }
}

/** An entry ends with the count of its other listpack items: flags, two ID halves, and the values or whole pairs. */
export function packedItemCount({ pairs }: StreamEntry, sharesFields: boolean): number {
  return sharesFields ? 3 + pairs.length / 2 : 4 + pairs.length;
}
