import { POINTER_BYTES } from './layout.ts';

const MIN_BUCKETS = 4;
/** A table shrinks once it has this many buckets for each entry. */
const SPARSE = 8;

/** The smallest table that has a bucket for each entry. */
export function bucketsFor(entries: number): number {
  return entries <= MIN_BUCKETS ? MIN_BUCKETS : 1 << (32 - Math.clz32(entries - 1));
}

export function isSparse(buckets: number, entries: number): boolean {
  return buckets > MIN_BUCKETS && entries * SPARSE <= buckets;
}

/** How many buckets hold anything, on average: `1 - e^-load` of them, by a rational form that every browser computes alike. */
export function occupiedBuckets(buckets: number, entries: number): number {
  const load = entries / buckets;
  return (12 * entries) / (12 + load * (6 + load));
}

/**
 * The bucket arrays of a collection's hash table. After a resize Redis keeps the old array too, until later
 * operations have moved its entries over, one occupied bucket each.
 */
export class Buckets {
  count: number;
  private oldCount = 0;
  private movesLeft = 0;

  constructor(entries: number) {
    this.count = bucketsFor(entries);
  }

  get bytes(): number {
    return (this.count + this.oldCount) * POINTER_BYTES;
  }

  /** Makes room for that many entries at once. */
  reserve(entries: number, present: number): void {
    if (entries > this.count && this.oldCount === 0) this.resize(entries, present);
  }

  /** Call it with the size that the addition gave. */
  added(entries: number): void {
    this.visited();
    this.reserve(entries, entries - 1);
  }

  removed(entries: number): void {
    this.visited();
    if (this.oldCount === 0 && isSparse(this.count, entries)) this.resize(entries, entries);
  }

  visited(): void {
    if (this.oldCount > 0 && --this.movesLeft <= 0) this.oldCount = 0;
  }

  private resize(entries: number, present: number): void {
    this.oldCount = present === 0 ? 0 : this.count;
    this.movesLeft = Math.round(occupiedBuckets(this.count, present));
    this.count = bucketsFor(entries);
  }
}
