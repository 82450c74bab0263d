import type { Bytes } from '../../resp/bytes.ts';
import { Buckets } from '../memory/buckets.ts';
import {
  ALLOCATED_ENTRY_BYTES,
  ALLOCATED_TABLE_BYTES,
  allocationOf,
  ENTRY_BYTES,
  extrapolateTable,
  stringBytes,
  TABLE_BYTES,
} from '../memory/layout.ts';
import type { Settings } from '../settings.ts';
import { Deadlines } from '../structures/deadlines.ts';
import { Dict } from '../structures/dict.ts';
import { EMPTY_PACK_BYTES, packedBytes, packedIntegerBytes } from './packed-size.ts';
import { StoredObject } from './value.ts';

/** In a listpackex every field is followed by its time, or by 0. */
const PACKED_TIME_BYTES = packedIntegerBytes(Number.MAX_SAFE_INTEGER);
const PACKED_NO_TIME_BYTES = packedIntegerBytes(0);
/** What a hash of either kind adds once a field has had an expiry. */
const EXPIRY_HEADER_BYTES = 32;
/** In a hashtable the time is stored in front of the field's name. */
const FIELD_TIME_BYTES = 18;
/** More expiring fields than this are filed in a tree. */
const MAX_LISTED_TIMES = 16;
const FILED_TIME_BYTES = 6;

/**
 * A hash. A listpack is in insertion order. A listpackex, which a listpack becomes for good once it is asked to
 * expire a field, has the expiring fields first, soonest first. A hashtable promises no order.
 */
export class HashValue extends StoredObject {
  readonly type = 'hash';
  encoding: 'listpack' | 'listpackex' | 'hashtable' = 'listpack';
  private entries = new Dict<Bytes>();
  private deadlines: Deadlines | undefined;
  private entryBytes = 0;
  /** Only a hashtable has them. */
  private buckets: Buckets | undefined;

  get size(): number {
    return this.entries.size;
  }

  get memoryBytes(): number {
    const { buckets, size, entryBytes, deadlines } = this;
    if (buckets === undefined && deadlines === undefined) return allocationOf(EMPTY_PACK_BYTES + entryBytes);
    const expiring = deadlines?.size ?? 0;
    if (buckets === undefined) {
      const timeBytes = expiring * PACKED_TIME_BYTES + (size - expiring) * PACKED_NO_TIME_BYTES;
      return EXPIRY_HEADER_BYTES + allocationOf(EMPTY_PACK_BYTES + entryBytes + timeBytes);
    }
    const filedBytes = expiring > MAX_LISTED_TIMES ? expiring * FILED_TIME_BYTES : 0;
    const expiryBytes = deadlines === undefined ? 0 : EXPIRY_HEADER_BYTES + filedBytes;
    return ALLOCATED_TABLE_BYTES + buckets.bytes + size * ALLOCATED_ENTRY_BYTES + entryBytes + expiryBytes;
  }

  override reportedBytes(samples: number): number {
    if (this.buckets === undefined) return this.memoryBytes;
    const bytesAt = (index: number): number => ENTRY_BYTES + this.bytesOf(this.fields[index]!, this.values[index]!);
    return TABLE_BYTES + this.buckets.bytes + extrapolateTable(this.size, samples, bytesAt);
  }

  /** A live view, in step with `values`. Copy it before changing the hash. */
  get fields(): readonly Bytes[] {
    return this.entries.keys;
  }

  get values(): readonly Bytes[] {
    return this.entries.values;
  }

  has(field: Bytes): boolean {
    return this.entries.has(field);
  }

  get(field: Bytes): Bytes | undefined {
    return this.entries.get(field);
  }

  /** The indexes of one `HSCAN` step. A compact hash is scanned whole. */
  scanRange(cursor: number, count: number): [from: number, to: number] {
    return this.encoding === 'hashtable' ? this.entries.scanRange(cursor, count) : [0, this.size];
  }

  /** Gives up a compact encoding ahead of a batch too large for it, even if the batch repeats itself. */
  expect(count: number, settings: Settings): void {
    if (count > settings['hash-max-listpack-entries']) this.convertToTable(count);
  }

  /** Keeps the field's expiry, and tells whether the field is new. */
  set(field: Bytes, value: Bytes, settings: Settings): boolean {
    const { entries } = this;
    if (Math.max(field.length, value.length) > settings['hash-max-listpack-value']) this.convertToTable();
    const index = entries.indexOf(field);
    if (index < 0) {
      entries.append(field, value);
      // Redis looks the field up before it adds it.
      this.buckets?.visited();
      this.buckets?.added(this.size);
      this.entryBytes += this.bytesOf(field, value);
    } else {
      this.entryBytes += this.bytesOf(field, value) - this.bytesOf(field, entries.values[index]!);
      entries.values[index] = value;
      this.buckets?.visited();
    }
    this.expect(this.size, settings);
    return index < 0;
  }

  delete(field: Bytes): boolean {
    const index = this.entries.indexOf(field);
    if (index < 0) return false;
    this.entryBytes -= this.bytesOf(field, this.values[index]!);
    if (this.encoding === 'hashtable') this.entries.removeAt(index);
    else this.entries.removeKeepingOrder(index);
    this.deadlines?.delete(field);
    this.buckets?.removed(this.size);
    return true;
  }

  expiryOf(field: Bytes): number | undefined {
    const atMs = this.deadlines?.get(field);
    return atMs === undefined ? undefined : Number(atMs);
  }

  /** Turns a listpack into a listpackex. Redis does so before it knows that any field will get an expiry. */
  expectExpiries(): void {
    if (this.encoding === 'listpack') this.encoding = 'listpackex';
  }

  /** The field must exist. */
  setExpiry(field: Bytes, atMs: number): void {
    this.expectExpiries();
    this.deadlines ??= new Deadlines();
    this.entryBytes -= this.bytesOf(field, '');
    this.deadlines.set(field, atMs);
    this.entryBytes += this.bytesOf(field, '');
    this.buckets?.visited();
    this.reposition(field, atMs);
  }

  /** Tells whether the field had one. */
  clearExpiry(field: Bytes): boolean {
    const bytesBefore = this.bytesOf(field, '');
    if (!this.deadlines?.delete(field)) return false;
    this.entryBytes += this.bytesOf(field, '') - bytesBefore;
    this.reposition(field, undefined);
    return true;
  }

  override nextExpiryMs(): number {
    return this.deadlines?.earliestMs() ?? Number.POSITIVE_INFINITY;
  }

  override expireFields(nowMs: number): Bytes[] {
    const expired: Bytes[] = [];
    while (this.nextExpiryMs() < nowMs) {
      const field = this.deadlines!.first()!;
      this.delete(field);
      expired.push(field);
    }
    return expired;
  }

  clone(): HashValue {
    const copy = new HashValue();
    copy.encoding = this.encoding;
    copy.entries = this.entries.clone();
    copy.deadlines = this.deadlines?.clone();
    copy.entryBytes = this.entryBytes;
    copy.buckets = this.buckets && new Buckets(this.size);
    return copy;
  }

  /** In a listpackex, moves a field ahead of all that expire no sooner, or without an expiry to the very end. */
  private reposition(field: Bytes, atMs: number | undefined): void {
    if (this.encoding !== 'listpackex') return;
    const { entries } = this;
    const index = entries.indexOf(field);
    const value = entries.values[index]!;
    entries.removeKeepingOrder(index);
    entries.insertAt(atMs === undefined ? entries.size : this.countExpiringBefore(atMs), field, value);
  }

  private countExpiringBefore(atMs: number): number {
    let low = 0;
    let high = this.size;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.expiryOf(this.fields[middle]!) ?? atMs) < atMs) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private convertToTable(room = this.size): void {
    if (this.encoding === 'hashtable') return;
    this.buckets = new Buckets(Math.max(room, this.size));
    this.encoding = 'hashtable';
    this.entryBytes = 0;
    for (let at = 0; at < this.size; at++) this.entryBytes += this.bytesOf(this.fields[at]!, this.values[at]!);
  }

  private bytesOf(field: Bytes, value: Bytes): number {
    if (this.encoding !== 'hashtable') return packedBytes(field) + packedBytes(value);
    const timeBytes = this.deadlines?.get(field) === undefined ? 0 : FIELD_TIME_BYTES;
    return stringBytes(field.length, timeBytes) + stringBytes(value.length);
  }
}
