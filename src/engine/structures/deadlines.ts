import type { Bytes } from '../../resp/bytes.ts';
import type { Int64 } from '../syntax/integers.ts';
import { Dict } from './dict.ts';

/** Expiry times by name, with the earliest at hand. */
export class Deadlines {
  /** Read-only outside this class. */
  times = new Dict<Int64>();
  // A min-heap in two arrays. An entry is stale once `times` disagrees with it, and is dropped when it surfaces.
  private heapTimes: number[] = [];
  private heapNames: Bytes[] = [];

  get size(): number {
    return this.times.size;
  }

  get(name: Bytes): Int64 | undefined {
    return this.times.size === 0 ? undefined : this.times.get(name);
  }

  set(name: Bytes, atMs: Int64): void {
    if (this.times.get(name) === atMs) return;
    this.times.set(name, atMs);
    if (this.heapNames.length > this.size * 2 + 16) this.rebuildHeap();
    else this.pushHeap(name, Number(atMs));
  }

  delete(name: Bytes): boolean {
    return this.times.size > 0 && this.times.delete(name);
  }

  /** The name with the earliest time. */
  first(): Bytes | undefined {
    while (this.heapNames.length > 0) {
      const name = this.heapNames[0]!;
      if (Number(this.times.get(name)) === this.heapTimes[0]) return name;
      this.popHeap();
    }
    return undefined;
  }

  /** Infinity when there is none. */
  earliestMs(): number {
    return this.first() === undefined ? Number.POSITIVE_INFINITY : this.heapTimes[0]!;
  }

  clone(): Deadlines {
    const copy = new Deadlines();
    copy.times = this.times.clone();
    copy.heapTimes = this.heapTimes.slice();
    copy.heapNames = this.heapNames.slice();
    return copy;
  }

  private rebuildHeap(): void {
    this.heapTimes = [];
    this.heapNames = [];
    for (const [index, name] of this.times.keys.entries()) this.pushHeap(name, Number(this.times.values[index]));
  }

  private pushHeap(name: Bytes, atMs: number): void {
    let hole = this.heapNames.length;
    while (hole > 0 && this.heapTimes[(hole - 1) >> 1]! > atMs) hole = this.fill(hole, (hole - 1) >> 1);
    this.heapTimes[hole] = atMs;
    this.heapNames[hole] = name;
  }

  private popHeap(): void {
    const { heapTimes } = this;
    const last = heapTimes.length - 1;
    let hole = 0;
    for (let child = 1; child < last; child = hole * 2 + 1) {
      if (child + 1 < last && heapTimes[child + 1]! < heapTimes[child]!) child++;
      if (heapTimes[child]! >= heapTimes[last]!) break;
      hole = this.fill(hole, child);
    }
    this.fill(hole, last);
    heapTimes.pop();
    this.heapNames.pop();
  }

  private fill(hole: number, from: number): number {
    this.heapTimes[hole] = this.heapTimes[from]!;
    this.heapNames[hole] = this.heapNames[from]!;
    return from;
  }
}
