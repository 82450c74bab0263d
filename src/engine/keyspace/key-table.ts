import type { Bytes } from '../../resp/bytes.ts';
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
  memoryBytes = 0;

  override append(key: Bytes, value: Value): void {
    super.append(key, value);
    this.usage.push(0);
  }

  override removeAt(index: number): void {
    const key = this.keys[index]!;
    this.expiries.delete(key);
    this.fieldExpiries.delete(key);
    super.removeAt(index);
    this.usage[index] = this.usage[this.usage.length - 1]!;
    this.usage.pop();
  }
}
