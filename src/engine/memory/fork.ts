import type { Slab } from './slabs.ts';

/** A write reaches a key's entry, name, header and value, each on a page of its own. */
const WRITTEN_BYTES = 4 * 4096;

/** A forked child, as the host's memory sees it: every page that the parent has written since exists twice. */
export class Fork {
  /** The data that parent and child shared at the fork. */
  readonly sharedBytes: number;
  copiedBytes = 0;

  constructor(sharedBytes: number) {
    this.sharedBytes = sharedBytes;
  }

  /** From 0 to 1. */
  get dirtyShare(): number {
    return this.sharedBytes === 0 ? 0 : this.copiedBytes / this.sharedBytes;
  }

  /** Call it before the slab's extent changes. */
  write(slab: Slab, bytes = WRITTEN_BYTES): void {
    if (slab.fork !== this) {
      slab.fork = this;
      slab.sharedBytes = slab.extentBytes;
    }
    const written = Math.min(bytes, slab.sharedBytes);
    slab.sharedBytes -= written;
    this.copy(written);
  }

  copy(bytes: number): void {
    this.copiedBytes = Math.min(this.copiedBytes + bytes, this.sharedBytes);
  }
}
