/** Waiting for an SSD to confirm a write. An assumption, not a measurement. */
export const FSYNC_US = 1000;
/** Handing bytes to the kernel. */
export const WRITE_CALL_US = 5;
export const REPLAYED_COMMAND_US = 1;

const FILE_BYTE_US = 0.004;
const CACHED_KEYS = 100_000;
const MILLION = 1_000_000;
const FORK_US = 250;
const FORK_US_PER_MB = 25;

/** How much there is to write or read. */
export interface Volume {
  /** Keys, with the elements of large collections counted as parts of a key. */
  readonly keyUnits: number;
  readonly bytes: number;
}

/** A key costs more once the data has outgrown the processor's caches. Loading is taken to cost the same. */
export function transferUs({ keyUnits, bytes }: Volume): number {
  const uncached = Math.min(Math.max(keyUnits - CACHED_KEYS, 0) / (MILLION - CACHED_KEYS), 1);
  return Math.round(keyUnits * (0.25 + 0.4 * uncached) + bytes * FILE_BYTE_US);
}

/** The kernel copies the page tables, which grow with the resident memory. */
export function forkUs(residentBytes: number): number {
  return Math.round(FORK_US + (residentBytes / MILLION) * FORK_US_PER_MB);
}
