import type { Bytes } from '../../resp/bytes.ts';
import { Buckets } from '../memory/buckets.ts';
import {
  ALLOCATED_ENTRY_BYTES,
  ALLOCATED_TABLE_BYTES,
  allocationOf,
  ENTRY_BYTES,
  extrapolate,
  stringBytes,
  TABLE_BYTES,
} from '../memory/layout.ts';
import type { Settings } from '../settings.ts';
import { Dict } from '../structures/dict.ts';
import { type EntryTest, RankTree, type ScoredMembers } from '../structures/rank-tree.ts';
import { EMPTY_PACK_BYTES, packedBytes, packedIntegerBytes } from './packed-size.ts';
import { StoredObject } from './value.ts';

/** The set, its skiplist, and a head node with all 32 levels. */
const SKIPLIST_BYTES = 16 + 32 + 640;
/** A node takes 48 bytes, and 16 for each further level, of which it has a third on average. */
const AVERAGE_NODE_BYTES = 48 + 16 / 3;
/** A score that is not whole is packed as text, between a header and a length. */
const PACKED_TEXT_FRAMING_BYTES = 2;

/** Both encodings are held the same way. The encoding decides the memory estimate and a few details of replies. */
export class SortedSetValue extends StoredObject {
  readonly type = 'zset';
  encoding: 'listpack' | 'skiplist' = 'listpack';
  /** Scores by member, in no order. Read-only outside this class. */
  scores = new Dict<number>();
  private order = new RankTree();
  private contentBytes = 0;
  /** Absent in a listpack. */
  private buckets: Buckets | undefined;

  /** A set of these distinct members, given in any order, in the smallest encoding that holds them. */
  static from({ members, scores }: ScoredMembers, settings: Settings): SortedSetValue {
    const set = new SortedSetValue();
    const isLong = (member: Bytes): boolean => member.length > settings['zset-max-listpack-value'];
    if (members.length > settings['zset-max-listpack-entries'] || members.some(isLong)) set.expand(members.length);
    for (let at = 0; at < members.length; at++) set.add(members[at]!, scores[at]!, settings);
    return set;
  }

  get size(): number {
    return this.scores.size;
  }

  get isCompact(): boolean {
    return this.encoding === 'listpack';
  }

  get memoryBytes(): number {
    const { buckets, contentBytes, size } = this;
    if (buckets === undefined) return allocationOf(EMPTY_PACK_BYTES + contentBytes);
    const entryBytes = Math.round(size * (AVERAGE_NODE_BYTES + ALLOCATED_ENTRY_BYTES));
    return SKIPLIST_BYTES + ALLOCATED_TABLE_BYTES + buckets.bytes + entryBytes + contentBytes;
  }

  override reportedBytes(samples: number): number {
    if (this.buckets === undefined) return this.memoryBytes;
    const { members } = this.slice(0, Math.min(samples || this.size, this.size));
    const bytesAt = (rank: number): number => AVERAGE_NODE_BYTES + ENTRY_BYTES + stringBytes(members[rank]!.length);
    return SKIPLIST_BYTES + TABLE_BYTES + this.buckets.bytes + extrapolate(this.size, samples, bytesAt);
  }

  scoreOf(member: Bytes): number | undefined {
    return this.scores.get(member);
  }

  rankOf(member: Bytes): number | undefined {
    const score = this.scores.get(member);
    return score === undefined ? undefined : this.order.rankOf(score, member);
  }

  /** How many entries pass a test that holds up to some rank and fails from there on. O(log n). */
  countWhile(test: EntryTest): number {
    return this.order.countWhile(test);
  }

  /** A copy of the ranks `[from, to)`, lowest first; by default, of everything. */
  slice(from = 0, to = this.size): ScoredMembers {
    return this.order.slice(from, to);
  }

  /** Adds a member that is known to be absent. */
  add(member: Bytes, score: number, settings: Settings): void {
    if (this.size >= settings['zset-max-listpack-entries'] || member.length > settings['zset-max-listpack-value']) {
      this.expand(this.size + 1);
    }
    const stored = this.storable(score);
    this.scores.append(member, stored);
    this.order.insert(stored, member);
    // Redis looks the member up before it adds it.
    this.buckets?.visited();
    this.buckets?.added(this.size);
    this.contentBytes += this.entryBytes(member, stored);
  }

  /** Gives another score to a member that is known to be present. */
  rescore(member: Bytes, score: number): void {
    const { keys, values } = this.scores;
    const index = this.scores.indexOf(member);
    const stored = this.storable(score);
    this.unrank(index);
    this.buckets?.visited();
    values[index] = stored;
    this.order.insert(stored, keys[index]!);
    this.contentBytes += this.entryBytes(member, stored);
  }

  /** Tells whether the member was there. */
  delete(member: Bytes): boolean {
    const index = this.scores.indexOf(member);
    if (index < 0) return false;
    this.unrank(index);
    this.scores.removeAt(index);
    this.buckets?.removed(this.size);
    return true;
  }

  /** Takes out the ranks `[from, to)`, which must exist. */
  extract(from: number, to: number): ScoredMembers {
    const taken = this.order.slice(from, to);
    this.order.remove(from, to);
    for (let at = 0; at < taken.members.length; at++) {
      this.scores.delete(taken.members[at]!);
      this.buckets?.visited();
      this.contentBytes -= this.entryBytes(taken.members[at]!, taken.scores[at]!);
    }
    this.buckets?.removed(this.size);
    return taken;
  }

  /** Changes to the large encoding, for good, with room for that many members. */
  expand(room = this.size): void {
    if (!this.isCompact) return;
    this.encoding = 'skiplist';
    this.buckets = new Buckets(room);
    this.contentBytes = 0;
    for (const member of this.scores.keys) this.contentBytes += this.entryBytes(member, 0);
  }

  clone(): SortedSetValue {
    const copy = new SortedSetValue();
    copy.encoding = this.encoding;
    copy.contentBytes = this.contentBytes;
    copy.buckets = this.buckets && new Buckets(this.size);
    copy.scores = this.scores.clone();
    copy.order = this.order.clone();
    return copy;
  }

  private unrank(index: number): void {
    const member = this.scores.keys[index]!;
    const score = this.scores.values[index]!;
    const rank = this.order.rankOf(score, member);
    this.order.remove(rank, rank + 1);
    this.contentBytes -= this.entryBytes(member, score);
  }

  /** A listpack keeps a whole score as an integer, which has no negative zero. */
  private storable(score: number): number {
    return score === 0 && this.isCompact ? 0 : score;
  }

  private entryBytes(member: Bytes, score: number): number {
    if (!this.isCompact) return stringBytes(member.length);
    return (
      packedBytes(member) +
      (Number.isInteger(score) ? packedIntegerBytes(score) : String(score).length + PACKED_TEXT_FRAMING_BYTES)
    );
  }
}
