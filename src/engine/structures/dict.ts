import type { Bytes } from '../../resp/bytes.ts';

// Up to this size a linear search is as fast as hashing, and saves the table's memory.
const MAX_UNINDEXED = 8;
const NO_TABLE = new Int32Array(0);

/**
 * A map whose entries sit in dense arrays, in insertion order until one is removed.
 *
 * Removal moves the last entry into the hole. So a random entry costs O(1), and a scan from the last index down
 * meets every entry that stays for the whole scan, whatever else changes. The index is ours and not a `Map`, because
 * a big `Map` slows to O(n) when one key is added and deleted again and again, as a lock is.
 */
export class Dict<V> {
  /** Read-only outside this class and its subclasses. */
  keys: Bytes[] = [];
  values: V[] = [];
  /** Open addressing. Each slot is two numbers: the hash, and the entry's index plus one. */
  private table = NO_TABLE;
  // A command usually asks about one key several times in a row.
  private lastKey: Bytes | undefined;
  private lastHash = 0;
  private lastIndex = -1;

  get size(): number {
    return this.keys.length;
  }

  indexOf(key: Bytes): number {
    if (key === this.lastKey) return this.lastIndex;
    this.lastKey = key;
    if (this.table === NO_TABLE) {
      this.lastIndex = this.keys.indexOf(key);
    } else {
      this.lastHash = hashBytes(key);
      this.lastIndex = this.table[this.slotOf(key, this.lastHash) + 1]! - 1;
    }
    return this.lastIndex;
  }

  has(key: Bytes): boolean {
    return this.indexOf(key) >= 0;
  }

  get(key: Bytes): V | undefined {
    const index = this.indexOf(key);
    return index < 0 ? undefined : this.values[index];
  }

  /** Tells whether the key is new. */
  set(key: Bytes, value: V): boolean {
    const index = this.indexOf(key);
    if (index < 0) this.append(key, value);
    else this.values[index] = value;
    return index < 0;
  }

  /** Adds a key that is known to be absent. */
  append(key: Bytes, value: V): void {
    const size = this.keys.push(key);
    this.values.push(value);
    if (this.table === NO_TABLE) {
      this.lastKey = undefined;
      if (size > MAX_UNINDEXED) this.buildTable();
      return;
    }
    if (size * 3 > this.table.length) this.resize(this.table.length * 2);
    this.lastHash = this.hashOf(key);
    this.lastKey = key;
    this.lastIndex = size - 1;
    this.place(this.lastHash, size);
  }

  delete(key: Bytes): boolean {
    const index = this.indexOf(key);
    if (index >= 0) this.removeAt(index);
    return index >= 0;
  }

  removeAt(index: number): void {
    const last = this.keys.length - 1;
    if (this.table !== NO_TABLE) {
      this.vacate(this.slotAt(index));
      if (index !== last) this.table[this.slotAt(last) + 1] = index + 1;
      if (last * 32 < this.table.length && this.table.length > 64) this.resize(this.table.length / 2);
    }
    this.lastKey = undefined;
    this.keys[index] = this.keys[last]!;
    this.values[index] = this.values[last]!;
    this.keys.pop();
    this.values.pop();
  }

  /** O(n), for the small encodings whose order clients can see. */
  removeKeepingOrder(index: number): void {
    const { table } = this;
    if (table !== NO_TABLE) this.vacate(this.slotAt(index));
    this.lastKey = undefined;
    for (let at = 1; at < table.length; at += 2) if (table[at]! > index + 1) table[at]!--;
    this.keys.splice(index, 1);
    this.values.splice(index, 1);
  }

  /** O(n) too. The key must be absent. */
  insertAt(index: number, key: Bytes, value: V): void {
    this.append(key, value);
    this.lastKey = undefined;
    const { table, keys, values, size } = this;
    for (let at = 1; at < table.length; at += 2) {
      if (table[at]! > index) table[at] = table[at] === size ? index + 1 : table[at]! + 1;
    }
    keys.splice(index, 0, keys.pop()!);
    values.splice(index, 0, values.pop()!);
  }

  clone(): Dict<V> {
    const copy = new Dict<V>();
    copy.keys = this.keys.slice();
    copy.values = this.values.slice();
    if (this.table !== NO_TABLE) copy.table = this.table.slice();
    return copy;
  }

  /** The indexes `[from, to)` of one `SCAN` step. Cursor 0 starts, and `from` is the next cursor. */
  scanRange(cursor: number, count: number): [from: number, to: number] {
    const to = cursor === 0 ? this.size : Math.min(cursor, this.size);
    return [Math.max(to - count, 0), to];
  }

  private hashOf(key: Bytes): number {
    return key === this.lastKey ? this.lastHash : hashBytes(key);
  }

  private slotAt(index: number): number {
    const key = this.keys[index]!;
    return this.slotOf(key, this.hashOf(key));
  }

  /** The slot that holds the key, or else the empty one where the search ended. */
  private slotOf(key: Bytes, hash: number): number {
    const { table, keys } = this;
    const mask = table.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const entry = table[slot + 1]!;
      if (entry === 0 || (table[slot] === hash && keys[entry - 1] === key)) return slot;
    }
  }

  private place(hash: number, entry: number): void {
    const { table } = this;
    const mask = table.length - 2;
    let slot = hash & mask;
    while (table[slot + 1] !== 0) slot = (slot + 2) & mask;
    table[slot] = hash;
    table[slot + 1] = entry;
  }

  /** Pulls later slots of the same run back, so that no search stops early at the hole. */
  private vacate(start: number): void {
    const { table } = this;
    const mask = table.length - 2;
    let hole = start;
    for (let slot = (hole + 2) & mask; table[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const home = table[slot]! & mask;
      if (((slot - home) & mask) < ((slot - hole) & mask)) continue;
      table[hole] = table[slot]!;
      table[hole + 1] = table[slot + 1]!;
      hole = slot;
    }
    table[hole + 1] = 0;
  }

  private buildTable(): void {
    this.table = new Int32Array(64);
    for (const [index, key] of this.keys.entries()) this.place(hashBytes(key), index + 1);
  }

  private resize(length: number): void {
    const old = this.table;
    this.table = new Int32Array(length);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.place(old[slot]!, old[slot + 1]!);
  }
}

/** FNV-1a with a final mix, since the table uses the low bits. Kept to 31 bits, which V8 stores unboxed. */
function hashBytes(key: Bytes): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) & 0x3fffffff;
}
