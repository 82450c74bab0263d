import { ENTRY_BYTES } from '../keyspace/database.ts';
import { EMPTY_SERVER_BYTES, type Server } from '../server.ts';

interface MemoryFigures {
  readonly usedBytes: number;
  readonly peakBytes: number;
  readonly overheadBytes: number;
  readonly datasetBytes: number;
  readonly datasetPercent: number;
  readonly peakPercent: number;
  readonly keyCount: number;
}

/** The engine's estimate, in the terms that `INFO` and `MEMORY` share. */
export function memoryFigures({ usedMemoryBytes, dataBytes, peakDataBytes, databases }: Server): MemoryFigures {
  const keyCount = databases.reduce((count, { table }) => count + table.size, 0);
  const datasetBytes = dataBytes - keyCount * ENTRY_BYTES;
  const peakBytes = EMPTY_SERVER_BYTES + peakDataBytes;
  return {
    usedBytes: usedMemoryBytes,
    peakBytes,
    overheadBytes: usedMemoryBytes - datasetBytes,
    datasetBytes,
    datasetPercent: (100 * datasetBytes) / Math.max(dataBytes, 1),
    peakPercent: (100 * usedMemoryBytes) / peakBytes,
    keyCount,
  };
}

export function readableBytes(bytes: number): string {
  let [amount, unit] = [bytes, 0];
  for (; amount >= 1024 && unit < 5; unit++) amount /= 1024;
  return unit === 0 ? `${bytes}B` : amount.toFixed(2) + 'BKMGTP'.charAt(unit);
}
