import { expiryTableBytes, keyTableBytes } from '../keyspace/footprints.ts';
import type { KeyTable } from '../keyspace/key-table.ts';
import { ENTRY_BYTES, OBJECT_BYTES } from '../memory/layout.ts';
import { MEASURED } from '../memory/measured.ts';
import type { Server } from '../server.ts';

/** How far one layer of memory exceeds the layer that it holds. */
export interface Excess {
  readonly ratio: number;
  readonly bytes: number;
}

interface MemoryFigures {
  readonly usedBytes: number;
  readonly overheadBytes: number;
  readonly datasetBytes: number;
  readonly datasetPercent: number;
  readonly peakPercent: number;
  readonly keyCount: number;
  /** Holes, pages that the allocator holds idle, the rest of the process, and all three together. */
  readonly allocatorFragmentation: Excess;
  readonly allocatorResidence: Excess;
  readonly processOverhead: Excess;
  readonly fragmentation: Excess;
}

const excess = (outer: number, inner: number): Excess => ({ ratio: outer / inner, bytes: outer - inner });

/** What Redis books as the overhead of a database's keys. */
export function keyOverheadBytes(table: KeyTable): number {
  return keyTableBytes(table) + table.size * (ENTRY_BYTES + OBJECT_BYTES);
}

/** The model's figures, in the terms that `INFO` and `MEMORY` share. */
export function memoryFigures({ memory, databases }: Server): MemoryFigures {
  memory.countClients();
  const { usedBytes, activeBytes, allocatorBytes, residentBytes } = memory;
  const tableBytes = databases.reduce((sum, { table }) => sum + keyOverheadBytes(table) + expiryTableBytes(table), 0);
  const overheadBytes =
    MEASURED.startupBytes + memory.clientBytes + memory.backlogBytes + memory.replicaBytes + tableBytes;
  const datasetBytes = usedBytes - overheadBytes;
  return {
    usedBytes,
    overheadBytes,
    datasetBytes,
    datasetPercent: (100 * datasetBytes) / (usedBytes - MEASURED.startupBytes),
    peakPercent: (100 * usedBytes) / memory.peakBytes,
    keyCount: databases.reduce((count, { table }) => count + table.size, 0),
    allocatorFragmentation: excess(activeBytes, usedBytes),
    allocatorResidence: excess(allocatorBytes, activeBytes),
    processOverhead: excess(residentBytes, allocatorBytes),
    fragmentation: excess(residentBytes, usedBytes),
  };
}

export function readableBytes(bytes: number): string {
  let [amount, unit] = [bytes, 0];
  for (; amount >= 1024 && unit < 5; unit++) amount /= 1024;
  return unit === 0 ? `${bytes}B` : amount.toFixed(2) + 'BKMGTP'.charAt(unit);
}
