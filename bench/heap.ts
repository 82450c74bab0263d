import { setTimeout as sleep } from 'node:timers/promises';
import { LoadedEngine } from './loaded-engine.ts';
import { type Findings, markdownTable } from './table.ts';

const KEYS = 1_000_000;
const MAX_RATIO = 2;

// Each goes through a buffer, so that the Map holds plain strings and no pieces of longer ones.
const flat = (text: string): string => Buffer.from(text, 'latin1').toString('latin1');
const keyOf = (index: number): string => `key:${String(index).padStart(12, '0')}`;
const valueFor = (index: number): string => `value:${index}`;

async function liveBytes(): Promise<number> {
  // Typed arrays are released a moment after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc!();
    await sleep(50);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export async function heap(): Promise<Findings> {
  const engine = new LoadedEngine();
  await engine.run(1, () => ['GET', 'loads the code']);
  const emptyBytes = await liveBytes();
  const map = new Map<string, string>();
  for (let index = 0; index < KEYS; index++) map.set(flat(keyOf(index)), flat(valueFor(index)));
  const withMapBytes = await liveBytes();
  await engine.run(KEYS, (index) => ['SET', keyOf(index), valueFor(index)]);
  const ours = ((await liveBytes()) - withMapBytes) / engine.keyCount;
  const bare = (withMapBytes - emptyBytes) / map.size;
  const row = ['A million small keys', bare.toFixed(1), ours.toFixed(1), (ours / bare).toFixed(2)];
  return {
    table: markdownTable(['Bytes a key', 'Bare `Map`', 'Keydojo', 'Ratio'], [row]),
    misses: ours > bare * MAX_RATIO ? [`Keys take more than ${MAX_RATIO} times the heap of a Map`] : [],
  };
}
