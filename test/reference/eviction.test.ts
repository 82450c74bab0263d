import { expect, test } from 'vitest';
import { Random } from '../../src/world/random.ts';
import { Engine } from '../support/engine.ts';
import type { Connection } from '../support/peer.ts';
import { ask, figures, pipeline, times } from '../support/pipeline.ts';
import { RealRedis } from '../support/real-redis.ts';

const POLICIES = ['allkeys-lfu', 'allkeys-lru', 'allkeys-random'];
const KEYS = 20_000;
/** About a tenth of the keys. They are large so that the server's own buffers hardly change how many fit. */
const CACHE_BYTES = 2_200_000;
const VALUE = 'x'.repeat(1000);
const BATCH = 20;
const BATCHES = 2000;
const WARM_UP_BATCHES = 600;
const BATCH_MS = 10;
const TOLERANCE_POINTS = 3;

/** Zipf with exponent 1. */
function workload() {
  const random = new Random(42);
  let total = 0;
  const bounds = times(KEYS, (rank) => (total += 1 / (rank + 1)));
  const draw = () => {
    const point = random.fraction() * total;
    return `key:${bounds.findIndex((bound) => bound > point)}`;
  };
  return times(BATCHES, () => times(BATCH, draw));
}

/** Reads each batch and stores its misses. `begin` waits until a batch is due. */
async function hitPercent(
  client: Connection,
  policy: string,
  batches: string[][],
  begin: (at: number) => Promise<void>,
) {
  await pipeline(client, [['SET', 'k', 'v'], ['GET', 'k'], ['CONFIG', 'SET', 'maxmemory-policy', policy], ['INFO']]);
  await ask(client, 'CONFIG', 'SET', 'maxmemory', (await figures(client)).used_memory! + CACHE_BYTES);
  let hits = 0;
  for (const [at, keys] of batches.entries()) {
    await begin(at);
    const values = await pipeline(
      client,
      keys.map((key) => ['GET', key]),
    );
    const missed = keys.filter((_, index) => values[index] === null);
    await pipeline(
      client,
      missed.map((key) => ['SET', key, VALUE]),
    );
    if (at >= WARM_UP_BATCHES) hits += BATCH - missed.length;
  }
  return (100 * hits) / ((BATCHES - WARM_UP_BATCHES) * BATCH);
}

async function onRedis(policy: string, batches: string[][]) {
  const redis = await RealRedis.start();
  const timesMs: number[] = [];
  try {
    const percent = await hitPercent(redis.connect(), policy, batches, async (at) => {
      const waitMs = (timesMs[0] ?? 0) + at * BATCH_MS - Date.now();
      if (waitMs > 0) await redis.sleep(waitMs);
      timesMs.push(Date.now());
    });
    return { percent, timesMs };
  } finally {
    await redis.stop();
  }
}

/** At the very times at which Redis got the batches, so that a busy machine slows both alike. */
function onEngine(policy: string, batches: string[][], timesMs: number[]) {
  const engine = new Engine({ epochMs: timesMs[0] });
  return hitPercent(engine.connect(), policy, batches, (at) =>
    engine.sleep(Math.max(timesMs[at]! - engine.server.nowMs, 0)),
  );
}

test('hit ratios under LFU, LRU and random are within 3 points of Redis, and in the same order', async () => {
  const batches = workload();
  const runs = await Promise.all(POLICIES.map((policy) => onRedis(policy, batches)));
  const rows: { policy: string; redis: number; engine: number }[] = [];
  for (const [at, policy] of POLICIES.entries()) {
    rows.push({ policy, redis: runs[at]!.percent, engine: await onEngine(policy, batches, runs[at]!.timesMs) });
  }
  console.table(rows);
  for (const { policy, redis, engine } of rows) expect(Math.abs(engine - redis), policy).toBeLessThan(TOLERANCE_POINTS);
  const ranking = (side: 'redis' | 'engine') => rows.toSorted((a, b) => b[side] - a[side]).map(({ policy }) => policy);
  expect(ranking('engine')).toEqual(ranking('redis'));
}, 120_000);
