import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { Deadlines } from '../structures/deadlines.ts';
import { Dict } from '../structures/dict.ts';
import { EMPTY_PACK_BYTES, packedBytes } from './packed-size.ts';
import { StoredObject, stringBytes } from './value.ts';

const TABLE_BYTES = 96;
const TABLE_ENTRY_BYTES = 40;
const PACKED_EXPIRY_BYTES = 16;
const TABLE_EXPIRY_BYTES = 12;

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

  get size(): number {
    return this.entries.size;
  }

  get memoryBytes(): number {
    const expiring = this.deadlines?.size ?? 0;
    if (this.encoding === 'hashtable') return TABLE_BYTES + this.entryBytes + expiring * TABLE_EXPIRY_BYTES;
    return EMPTY_PACK_BYTES + this.entryBytes + expiring * PACKED_EXPIRY_BYTES;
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
    if (count > settings['hash-max-listpack-entries']) this.convertToTable();
  }

  /** Keeps the field's expiry, and tells whether the field is new. */
  set(field: Bytes, value: Bytes, settings: Settings): boolean {
    const { entries } = this;
    if (Math.max(field.length, value.length) > settings['hash-max-listpack-value']) this.convertToTable();
    const index = entries.indexOf(field);
    if (index < 0) {
      entries.append(field, value);
      this.entryBytes += this.bytesOf(field, value);
    } else {
      this.entryBytes += this.bytesOf(field, value) - this.bytesOf(field, entries.values[index]!);
      entries.values[index] = value;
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
    this.deadlines.set(field, atMs);
    this.reposition(field, atMs);
  }

  /** Tells whether the field had one. */
  clearExpiry(field: Bytes): boolean {
    if (!this.deadlines?.delete(field)) return false;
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

  private convertToTable(): void {
    if (this.encoding === 'hashtable') return;
    this.encoding = 'hashtable';
    this.entryBytes = 0;
    for (let at = 0; at < this.size; at++) this.entryBytes += this.bytesOf(this.fields[at]!, this.values[at]!);
  }

  private bytesOf(field: Bytes, value: Bytes): number {
    if (this.encoding !== 'hashtable') return packedBytes(field) + packedBytes(value);
    return TABLE_ENTRY_BYTES + stringBytes(field.length) + stringBytes(value.length);
  }
}
