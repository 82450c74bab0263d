import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { Dict } from '../structures/dict.ts';
import { type EntryTest, RankTree, type ScoredMembers } from '../structures/rank-tree.ts';
import { EMPTY_PACK_BYTES, packedBytes, packedIntegerBytes } from './packed-size.ts';
import { StoredObject, stringBytes } from './value.ts';

// A score that is not whole is packed as text. Printing it only to measure it would slow every write.
const TYPICAL_FRACTION_BYTES = 10;
const SKIPLIST_BYTES = 800;
const SKIPLIST_ENTRY_BYTES = 88;

/** Both encodings are held the same way. The encoding decides the memory estimate and a few details of replies. */
export class SortedSetValue extends StoredObject {
  readonly type = 'zset';
  encoding: 'listpack' | 'skiplist' = 'listpack';
  memoryBytes = EMPTY_PACK_BYTES;
  /** Scores by member, in no order. Read-only outside this class. */
  scores = new Dict<number>();
  private order = new RankTree();

  /** A set of these distinct members, given in any order, in the smallest encoding that holds them. */
  static from({ members, scores }: ScoredMembers, settings: Settings): SortedSetValue {
    const set = new SortedSetValue();
    const isLong = (member: Bytes): boolean => member.length > settings['zset-max-listpack-value'];
    if (members.length > settings['zset-max-listpack-entries'] || members.some(isLong)) set.expand();
    for (let at = 0; at < members.length; at++) set.add(members[at]!, scores[at]!, settings);
    return set;
  }

  get size(): number {
    return this.scores.size;
  }

  get isCompact(): boolean {
    return this.encoding === 'listpack';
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
      this.expand();
    }
    const stored = this.storable(score);
    this.scores.append(member, stored);
    this.order.insert(stored, member);
    this.memoryBytes += this.entryBytes(member, stored);
  }

  /** Gives another score to a member that is known to be present. */
  rescore(member: Bytes, score: number): void {
    const { keys, values } = this.scores;
    const index = this.scores.indexOf(member);
    const stored = this.storable(score);
    this.unrank(index);
    values[index] = stored;
    this.order.insert(stored, keys[index]!);
    this.memoryBytes += this.entryBytes(member, stored);
  }

  /** Tells whether the member was there. */
  delete(member: Bytes): boolean {
    const index = this.scores.indexOf(member);
    if (index < 0) return false;
    this.unrank(index);
    this.scores.removeAt(index);
    return true;
  }

  /** Takes out the ranks `[from, to)`, which must exist. */
  extract(from: number, to: number): ScoredMembers {
    const taken = this.order.slice(from, to);
    this.order.remove(from, to);
    for (let at = 0; at < taken.members.length; at++) {
      this.scores.delete(taken.members[at]!);
      this.memoryBytes -= this.entryBytes(taken.members[at]!, taken.scores[at]!);
    }
    return taken;
  }

  /** Changes to the large encoding, for good. */
  expand(): void {
    if (!this.isCompact) return;
    this.encoding = 'skiplist';
    this.memoryBytes = SKIPLIST_BYTES;
    for (const member of this.scores.keys) this.memoryBytes += this.entryBytes(member, 0);
  }

  clone(): SortedSetValue {
    const copy = new SortedSetValue();
    copy.encoding = this.encoding;
    copy.memoryBytes = this.memoryBytes;
    copy.scores = this.scores.clone();
    copy.order = this.order.clone();
    return copy;
  }

  private unrank(index: number): void {
    const member = this.scores.keys[index]!;
    const score = this.scores.values[index]!;
    const rank = this.order.rankOf(score, member);
    this.order.remove(rank, rank + 1);
    this.memoryBytes -= this.entryBytes(member, score);
  }

  /** A listpack keeps a whole score as an integer, which has no negative zero. */
  private storable(score: number): number {
    return score === 0 && this.isCompact ? 0 : score;
  }

  private entryBytes(member: Bytes, score: number): number {
    if (!this.isCompact) return SKIPLIST_ENTRY_BYTES + stringBytes(member.length);
    return packedBytes(member) + (Number.isInteger(score) ? packedIntegerBytes(score) : TYPICAL_FRACTION_BYTES);
  }
}
