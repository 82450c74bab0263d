import type { Bytes } from '../../resp/bytes.ts';
import { type Slab, Slabs } from '../memory/slabs.ts';
import { Deadlines } from '../structures/deadlines.ts';
import { Dict } from '../structures/dict.ts';
import type { Value } from '../values/value.ts';

/** One database's data, apart from the clients that use it, so that a flush or a swap exchanges one object. */
export class KeyTable extends Dict<Value> {
  /** Beside each entry, how recently or how often it is used. See `usage.ts`. */
  readonly usage: number[] = [];
  readonly expiries = new Deadlines();
  /** For each hash with expiring fields, when the first is due. */
  readonly fieldExpiries = new Deadlines();
  /** The rest is kept by `Footprints`. Beside each entry, the bytes that it was last charged and where they lie. */
  readonly keySizes: number[] = [];
  readonly keySlabs: Slab[] = [];
  readonly slabs = new Slabs();
  /** The sizes that Redis's tables of keys and of expiry times would have, and what those tables take. */
  keyBuckets = 0;
  expiryBuckets = 0;
  overheadBytes = 0;
  memoryBytes = 0;
  /** A second index of the keys, as a cluster node has by slot. */
  index: { add(key: Bytes): void; delete(key: Bytes): void } | undefined;

  override append(key: Bytes, value: Value): void {
    super.append(key, value);
    this.usage.push(0);
    this.index?.add(key);
  }

  override removeAt(index: number): void {
    const key = this.keys[index]!;
    this.expiries.delete(key);
    this.fieldExpiries.delete(key);
    this.index?.delete(key);
    super.removeAt(index);
    moveLast(this.usage, index);
    moveLast(this.keySizes, index);
    moveLast(this.keySlabs, index);
  }
}

function moveLast<T>(items: T[], index: number): void {
  items[index] = items[items.length - 1]!;
  items.pop();
}
