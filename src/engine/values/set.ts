import type { Bytes } from '../../resp/bytes.ts';
import { Buckets, occupiedBuckets } from '../memory/buckets.ts';
import {
  ALLOCATED_TABLE_BYTES,
  allocationOf,
  ENTRY_BYTES,
  extrapolateTable,
  stringBytes,
  TABLE_BYTES,
} from '../memory/layout.ts';
import type { Settings } from '../settings.ts';
import { Dict } from '../structures/dict.ts';
import { type Int64, parseInt64 } from '../syntax/integers.ts';
import { EMPTY_PACK_BYTES, packedBytes } from './packed-size.ts';
import { StoredObject } from './value.ts';

export type SetEncoding = 'intset' | 'listpack' | 'hashtable';

const EMPTY_INTSET_BYTES = 8;
/** A bucket points straight at its first member. Only the others need an entry. */
const CHAINED_ENTRY_BYTES = 16;

/** A set. An intset is in numeric order and a listpack in insertion order; a hashtable promises none. */
export class SetValue extends StoredObject {
  readonly type = 'set';
  encoding: SetEncoding;
  /** The members of an intset, and then the bytes that each takes, which never shrink. */
  private integers: Int64[] = [];
  private integerBytes = 2;
  /** The members in the other encodings, and then the bytes that they take together. */
  private texts = new Dict<true>();
  private textBytes = 0;
  /** Only a hashtable has them. */
  private buckets: Buckets | undefined;

  /** It leaves this encoding as soon as a member does not fit. */
  constructor(encoding: SetEncoding = 'intset') {
    super();
    this.encoding = encoding;
    if (encoding === 'hashtable') this.buckets = new Buckets(0);
  }

  /** An empty set in the encoding that Redis picks for `count` members, judging by the first. */
  static expecting(first: Bytes, count: number, settings: Settings): SetValue {
    const numeric = parseInt64(first) !== undefined && count <= settings['set-max-intset-entries'];
    const set = new SetValue(numeric ? 'intset' : 'listpack');
    set.expect(count, settings);
    return set;
  }

  static of(members: readonly Bytes[], encoding: SetEncoding, settings: Settings): SetValue {
    const set = new SetValue(encoding);
    for (const member of members) set.add(member, settings);
    return set;
  }

  get size(): number {
    return this.encoding === 'intset' ? this.integers.length : this.texts.size;
  }

  get memoryBytes(): number {
    const { buckets, size, textBytes } = this;
    if (this.encoding === 'intset') return allocationOf(EMPTY_INTSET_BYTES + size * this.integerBytes);
    if (buckets === undefined) return allocationOf(EMPTY_PACK_BYTES + textBytes);
    const chained = Math.round(size - occupiedBuckets(buckets.count, size));
    return ALLOCATED_TABLE_BYTES + buckets.bytes + chained * CHAINED_ENTRY_BYTES + textBytes;
  }

  override reportedBytes(samples: number): number {
    if (this.buckets === undefined) return this.memoryBytes;
    const bytesAt = (index: number): number => ENTRY_BYTES + this.bytesOf(this.at(index));
    return TABLE_BYTES + this.buckets.bytes + extrapolateTable(this.size, samples, bytesAt);
  }

  has(member: Bytes): boolean {
    return this.indexOf(member) >= 0;
  }

  at(index: number): Bytes {
    return this.encoding === 'intset' ? String(this.integers[index]) : this.texts.keys[index]!;
  }

  /** A copy, which later changes leave alone. */
  members(): Bytes[] {
    return this.encoding === 'intset' ? this.integers.map(String) : this.texts.keys.slice();
  }

  /** The indexes of one `SSCAN` step. A compact set is scanned whole. */
  scanRange(cursor: number, count: number): [from: number, to: number] {
    return this.encoding === 'hashtable' ? this.texts.scanRange(cursor, count) : [0, this.size];
  }

  /** Gives up a compact encoding ahead of a batch too large for it, even if the batch repeats itself. */
  expect(count: number, settings: Settings): void {
    const limit = this.encoding === 'intset' ? 'set-max-intset-entries' : 'set-max-listpack-entries';
    if (count > settings[limit]) this.convert('hashtable', count);
  }

  /** Tells whether the member is new. */
  add(member: Bytes, settings: Settings): boolean {
    if (this.encoding === 'intset') {
      const integer = parseInt64(member);
      if (integer !== undefined) return this.addInteger(integer, settings);
      const widest = this.size === 0 ? 0 : Math.max(this.at(0).length, this.at(this.size - 1).length);
      this.convert(widest <= settings['set-max-listpack-value'] ? 'listpack' : 'hashtable');
    } else if (this.texts.has(member)) {
      this.buckets?.visited();
      return false;
    }
    if (this.size >= settings['set-max-listpack-entries'] || member.length > settings['set-max-listpack-value']) {
      this.convert('hashtable');
    }
    this.append(member);
    this.buckets?.added(this.size);
    return true;
  }

  delete(member: Bytes): boolean {
    const index = this.indexOf(member);
    if (index >= 0) this.removeAt(index);
    return index >= 0;
  }

  clone(): SetValue {
    const copy = new SetValue(this.encoding);
    copy.integers = this.integers.slice();
    copy.integerBytes = this.integerBytes;
    copy.texts = this.texts.clone();
    copy.textBytes = this.textBytes;
    copy.buckets?.reserve(this.size, 0);
    return copy;
  }

  private removeAt(index: number): void {
    if (this.encoding === 'intset') {
      this.integers.splice(index, 1);
      return;
    }
    this.textBytes -= this.bytesOf(this.at(index));
    if (this.encoding === 'listpack') this.texts.removeKeepingOrder(index);
    else this.texts.removeAt(index);
    this.buckets?.removed(this.size);
  }

  private indexOf(member: Bytes): number {
    if (this.encoding !== 'intset') return this.texts.indexOf(member);
    const integer = parseInt64(member);
    if (integer === undefined) return -1;
    const index = this.placeOf(integer);
    return this.integers[index] === integer ? index : -1;
  }

  /** How many members are smaller. */
  private placeOf(integer: Int64): number {
    let low = 0;
    let high = this.integers.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.integers[middle]! < integer) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private addInteger(integer: Int64, settings: Settings): boolean {
    const index = this.placeOf(integer);
    if (this.integers[index] === integer) return false;
    this.integers.splice(index, 0, integer);
    if (integer < -(2 ** 31) || integer >= 2 ** 31) this.integerBytes = 8;
    else if (integer < -(2 ** 15) || integer >= 2 ** 15) this.integerBytes = Math.max(this.integerBytes, 4);
    this.expect(this.size, settings);
    return true;
  }

  private append(member: Bytes): void {
    this.texts.append(member, true);
    this.textBytes += this.bytesOf(member);
  }

  private convert(encoding: 'listpack' | 'hashtable', room = this.size + 1): void {
    if (encoding === this.encoding) return;
    if (encoding === 'hashtable') this.buckets = new Buckets(Math.max(room, this.size));
    const members = this.members();
    this.encoding = encoding;
    this.integers = [];
    this.texts = new Dict();
    this.textBytes = 0;
    for (const member of members) this.append(member);
  }

  private bytesOf(member: Bytes): number {
    return this.encoding === 'listpack' ? packedBytes(member) : stringBytes(member.length);
  }
}
