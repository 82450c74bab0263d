import { expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import { allocationOf } from '../../src/engine/memory/layout.ts';
import { Random } from '../../src/world/random.ts';
import { Engine } from '../support/engine.ts';
import { ask, figures, pipeline, times } from '../support/pipeline.ts';

const MB = 1024 * 1024;
const KEYS = 20_000;
const VALUE = 'x'.repeat(100);

const writes = (prefix: string, count: number, value = VALUE) =>
  times(count, (at) => ['SET', `${prefix}:${at}`, value]);

async function filled(options?: ConstructorParameters<typeof Engine>[0]) {
  const engine = new Engine(options);
  const client = engine.connect();
  const empty = await figures(client);
  await pipeline(client, writes('k', KEYS));
  const full = await figures(client);
  /** Of the growth that filling brought. */
  const shareOf = async (name: string) =>
    ((await figures(client))[name]! - empty[name]!) / (full[name]! - empty[name]!);
  const remove = (chosen: (at: number) => boolean) =>
    client.run(['DEL', ...times(KEYS, (at) => `k:${at}`).filter((_, at) => chosen(at))]);
  const random = new Random(1);
  return { engine, client, shareOf, remove, scatter: () => remove(() => random.fraction() < 0.8) };
}

test('requests are rounded up to the size classes of jemalloc', () => {
  const requests = [1, 9, 17, 128, 129, 256, 257, 4097, 12_310, 1_250_010, 2 ** 30 + 1];
  expect(requests.map(allocationOf)).toEqual([8, 16, 32, 128, 160, 256, 320, 5120, 14_336, 1_310_720, 2 ** 30 * 1.25]);
});

test('a string with a one-byte length field grows at 256 bytes, although its allocation has room', async () => {
  const client = new Engine().connect();
  const [, , before, , after] = await pipeline(client, [
    ['SET', 'h', 'x'.repeat(254)],
    ['APPEND', 'h', 'y'],
    ['MEMORY', 'USAGE', 'h'],
    ['APPEND', 'h', 'y'],
    ['MEMORY', 'USAGE', 'h'],
  ]);
  expect([before, after]).toEqual([368, 688]);
});

test('SAMPLES takes the other elements to be like the first', async () => {
  const client = new Engine().connect();
  await ask(client, 'ZADD', 'z', ...times(200, (at) => [at, `${at}`.padEnd(at < 5 ? 4 : 1000, '_')]).flat());
  expect(await client.run('MEMORY USAGE z')).toBeLessThan(25_000);
  expect(await client.run('MEMORY USAGE z SAMPLES 0')).toBeGreaterThan(200_000);
});

test('a flush gives all memory back, and the peak stays', async () => {
  const { client, shareOf } = await filled();
  await client.run('FLUSHALL');
  expect([await shareOf('used_memory'), await shareOf('used_memory_peak')]).toEqual([0, 1]);
  expect(await shareOf('used_memory_rss')).toBeGreaterThan(0.95);
  await client.run('MEMORY PURGE');
  expect(await shareOf('used_memory_rss')).toBe(0);
});

test('swapping databases takes no memory, even for a moment', async () => {
  const { client, shareOf } = await filled();
  await client.run('SWAPDB 1 0');
  await client.run('SWAPDB 1 0');
  for (const name of ['used_memory', 'used_memory_peak', 'used_memory_rss']) expect(await shareOf(name), name).toBe(1);
});

test('scattered deletes give nothing back, and only keys of the same size reuse the holes', async () => {
  const { engine, client, shareOf, scatter } = await filled();
  await scatter();
  await engine.sleep(20_000);
  expect(await shareOf('used_memory')).toBeLessThan(0.3);
  // Only the table of keys has shrunk.
  expect(await shareOf('used_memory_rss')).toBeGreaterThan(0.9);
  await pipeline(client, writes('n', KEYS * 0.4));
  expect(await shareOf('used_memory_rss')).toBeCloseTo(1, 1);
  await pipeline(client, writes('m', KEYS * 0.2, VALUE.repeat(4)));
  expect(await shareOf('used_memory_rss')).toBeGreaterThan(1.4);
});

test('deleting in order gives memory back over ten seconds, with nothing scheduled', async () => {
  const { engine, shareOf, remove } = await filled();
  await remove((at) => at < KEYS * 0.8);
  expect(engine.world.clock.nextEventUs).toBeUndefined();
  await engine.sleep(1000);
  expect(await shareOf('used_memory_rss')).toBeGreaterThan(0.95);
  await engine.sleep(10_000);
  expect(await shareOf('used_memory_rss')).toBeCloseTo(await shareOf('used_memory'), 1);
});

test('activedefrag ignores waste below its thresholds, recovers most of the rest, and then rests', async () => {
  const { engine, client, shareOf, scatter } = await filled();
  await scatter();
  await client.run('CONFIG SET activedefrag yes');
  expect(engine.world.clock.nextEventUs).toBeUndefined();
  await client.run('CONFIG SET active-defrag-threshold-lower 500 active-defrag-ignore-bytes 100kb');
  expect(engine.world.clock.nextEventUs).toBeUndefined();
  await client.run('CONFIG SET active-defrag-threshold-lower 0 active-defrag-ignore-bytes 1');
  await engine.sleep(30_000);
  expect(await shareOf('used_memory_rss')).toBeLessThan(0.35);
  expect(engine.world.clock.nextEventUs).toBeUndefined();
});

test('members removed from a big set leave holes, and those of a big list do not', async () => {
  const holesAfter = async (add: string, remove: string) => {
    const client = new Engine().connect();
    await ask(client, add, 'k', ...times(KEYS, (at) => `member:${at}`));
    await ask(client, remove, 'k', KEYS / 2);
    return (await figures(client)).allocator_frag_bytes;
  };
  expect(await holesAfter('SADD', 'SPOP')).toBeGreaterThan(KEYS * 8);
  expect(await holesAfter('RPUSH', 'LPOP')).toBe(0);
});

test('a fork copies only the pages that are written, and each once', async () => {
  const { engine, client } = await filled();
  const { memory } = engine.server;
  const fork = memory.beginFork();
  await pipeline(
    client,
    times(1000, (at) => ['GET', `k:${at * 20}`]),
  );
  expect(fork.copiedBytes).toBe(0);
  await pipeline(
    client,
    times(1000, () => ['SET', 'k:0', VALUE]),
  );
  expect(fork.dirtyShare).toBeGreaterThan(0);
  expect(fork.dirtyShare).toBeLessThan(0.01);
  await pipeline(
    client,
    times(1000, (at) => ['SET', `k:${at * 20}`, VALUE]),
  );
  expect(fork.dirtyShare).toBeGreaterThan(0.85);
  expect(memory.demandBytes).toBe(memory.processBytes + fork.copiedBytes);
  memory.endFork();
  expect(memory.demandBytes).toBe(memory.processBytes);
});

test('beyond RAM commands wait for swap, and beyond swap the server is killed and its budget freed', async () => {
  const budget = new MemoryBudget();
  const host = { ramBytes: 32 * MB, swapBytes: 32 * MB };
  const engine = new Engine({ budget, host });
  const client = engine.connect();
  const kills: number[] = [];
  engine.server.observers.push({ killedForMemory: (demandBytes) => kills.push(demandBytes) });
  const readUs = async () => {
    await pipeline(client, [['CONFIG', 'RESETSTAT'], ...times(100, () => ['GET', 'k'])]);
    return engine.server.stats.commands.reduce((sum, { microseconds }) => sum + microseconds, 0) / 100;
  };
  expect(await readUs()).toBeLessThan(5);
  await ask(client, 'SETRANGE', 'a', 39 * MB, 'x');
  expect(await readUs()).toBeGreaterThan(300);
  expect((await figures(client)).used_memory_rss).toBe(host.ramBytes);
  expect(budget.totalBytes).toBeGreaterThan(39 * MB);

  client.send(['SETRANGE', 'b', `${39 * MB}`, 'x']);
  await expect(client.receive()).rejects.toThrow('no reply');
  expect([engine.server.process.state, kills.length, budget.totalBytes]).toEqual(['dead', 1, 0]);
  expect(kills[0]).toBeGreaterThan(64 * MB);
});
