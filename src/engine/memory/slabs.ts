import type { Fork } from './fork.ts';
import { allocationOf } from './layout.ts';

const PAGE_BYTES = 4096;
/** Anything larger gets pages of its own. */
const MAX_SHARING_BYTES = 14_336;
/** A slab this much fuller than the average is still worth emptying. */
const DEFRAG_LENIENCE = 1.125;

/** The slabs of one size class. */
class Bin {
  readonly slots: number;
  /** Those with a free slot. The last is filled first. */
  readonly open: Slab[] = [];
  keyCount = 0;
  slabCount = 0;

  /** A slab is the shortest run of whole pages that the class divides. */
  constructor(classBytes: number) {
    this.slots = PAGE_BYTES / Math.min(classBytes & -classBytes, PAGE_BYTES);
  }
}

/** A run of pages, which can go back to the operating system only when its last key has gone. */
export class Slab {
  /** Absent if the slab belongs to one large key. */
  readonly bin: Bin | undefined;
  keyCount = 0;
  liveBytes = 0;
  /** The most that was ever live. The difference is holes. */
  extentBytes = 0;
  /** Its place in `bin.open`. */
  openAt = 0;
  /** What it still shares with the child of `fork`. */
  sharedBytes = 0;
  fork: Fork | undefined;

  constructor(bin: Bin | undefined) {
    this.bin = bin;
  }
}

/** Where one database's keys lie. A key counts as one block, with its name and its whole value. Every step is O(1). */
export class Slabs {
  holeBytes = 0;
  private readonly bins: Bin[] = [];

  allocate(bytes: number, fork: Fork | undefined): Slab {
    const bin = this.binFor(bytes);
    const slab = bin === undefined ? new Slab(undefined) : (bin.open[bin.open.length - 1] ?? addSlab(bin));
    fork?.write(slab);
    slab.keyCount++;
    this.fill(slab, bytes);
    if (bin !== undefined) {
      bin.keyCount++;
      if (slab.keyCount === bin.slots) close(bin, slab);
    }
    return slab;
  }

  free(slab: Slab, bytes: number, fork: Fork | undefined): void {
    const { bin } = slab;
    fork?.write(slab);
    this.fill(slab, -bytes);
    if (bin !== undefined) {
      bin.keyCount--;
      if (slab.keyCount === bin.slots) slab.openAt = bin.open.push(slab) - 1;
    }
    if (--slab.keyCount > 0) return;
    this.trim(slab, fork);
    if (bin === undefined) return;
    bin.slabCount--;
    close(bin, slab);
  }

  /** Gives the key's slab from now on. A `scattered` value is many small allocations, so it leaves holes when it shrinks. */
  resize(slab: Slab, from: number, to: number, scattered: boolean, fork: Fork | undefined): Slab {
    if (this.binFor(to) !== slab.bin) {
      this.free(slab, from, fork);
      return this.allocate(to, fork);
    }
    fork?.write(slab);
    this.fill(slab, to - from);
    if (slab.bin === undefined && !scattered) this.trim(slab, fork);
    return slab;
  }

  /** Moves a key out of a slab that is emptier than most. Gives its slab from now on, or nothing if it is best left alone. */
  defragment(slab: Slab, bytes: number, fork: Fork | undefined): Slab | undefined {
    const { bin } = slab;
    if (bin === undefined) {
      if (slab.extentBytes === slab.liveBytes) return undefined;
    } else {
      const average = bin.keyCount / bin.slabCount;
      if (slab.keyCount === bin.slots || slab === bin.open.at(-1)) return undefined;
      if (slab.keyCount > average * DEFRAG_LENIENCE) return undefined;
    }
    const target = this.allocate(bytes, fork);
    this.free(slab, bytes, fork);
    return target;
  }

  private binFor(bytes: number): Bin | undefined {
    if (bytes > MAX_SHARING_BYTES) return undefined;
    const classBytes = allocationOf(bytes);
    this.bins[classBytes >> 4] ??= new Bin(classBytes);
    return this.bins[classBytes >> 4];
  }

  private fill(slab: Slab, bytes: number): void {
    const growth = Math.max(slab.liveBytes + bytes - slab.extentBytes, 0);
    slab.liveBytes += bytes;
    slab.extentBytes += growth;
    this.holeBytes += growth - bytes;
  }

  private trim(slab: Slab, fork: Fork | undefined): void {
    const spareBytes = slab.extentBytes - slab.liveBytes;
    fork?.write(slab, spareBytes);
    this.holeBytes -= spareBytes;
    slab.extentBytes = slab.liveBytes;
  }
}

function addSlab(bin: Bin): Slab {
  const slab = new Slab(bin);
  slab.openAt = bin.open.push(slab) - 1;
  bin.slabCount++;
  return slab;
}

function close({ open }: Bin, slab: Slab): void {
  const last = open.pop()!;
  if (last === slab) return;
  open[slab.openAt] = last;
  last.openAt = slab.openAt;
}
