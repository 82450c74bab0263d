import { expect, test } from 'vitest';
import { Random } from '../../src/world/random.ts';
import { FAMILIES } from '../families/index.ts';
import { contents } from '../support/contents.ts';
import { DurableEngine } from '../support/durable.ts';
import { generateSequence } from '../support/sequences.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 2);
const CRASHES = 4;
// Sequences bring transactions of their own. A stray DISCARD inside one would let a command block for ever.
const { server: _server, transactions: _transactions, ...DATA_FAMILIES } = FAMILIES;

interface Moment {
  readonly atMs: number;
  readonly data: string;
}

/** Runs commands with pauses and background work between them. Gives the data after each. */
async function live(engine: DurableEngine, random: Random, background: string): Promise<Moment[]> {
  const moment = async () => ({ atMs: engine.server.nowMs, data: await contents(engine.server) });
  const moments = [await moment()];
  const commands = generateSequence(Object.values(DATA_FAMILIES), random.uint32(), 150);
  for (const args of commands.slice(0, random.between(20, 150))) {
    await engine.client.run(args);
    moments.push(await moment());
    if (random.below(10) === 0) await engine.sleep(random.below(400));
    const inTransaction = [...engine.server.clients.values()].some(({ transaction }) => transaction !== undefined);
    if (!inTransaction && random.below(30) === 0) await engine.run(background);
  }
  return moments;
}

const seeds = Array.from({ length: ROUNDS }, (_, at) => Number(process.env.SEED ?? 1) + at);

type Crash = 'kill' | 'power cut' | 'torn write';

async function crashAndRestart(engine: DurableEngine, crash: Crash, random: Random) {
  engine.server.process.kill();
  if (crash !== 'kill') engine.disk.losePower(crash === 'torn write' ? random.fraction() : 0);
  await engine.restart();
  expect(engine.failure).toBeUndefined();
  expect(engine.log.filter((line) => line.includes('CRITICAL'))).toEqual([]);
  const data = await contents(engine.server);
  await engine.sleep(100);
  return data;
}

const PROMISES: [policy: string, crash: Crash, mayLoseMs: number][] = [
  ['always', 'power cut', -1],
  ['everysec', 'kill', -1],
  ['no', 'kill', -1],
  ['everysec', 'power cut', 1001],
  ['everysec', 'torn write', 1001],
  ['no', 'torn write', 30_000],
];

test.each(PROMISES.flatMap((promise) => seeds.map((seed) => [promise[0], promise[1], seed, promise[2]] as const)))(
  'under appendfsync %s, a %s loses only whole commands and transactions, and no more than promised (seed %i)',
  async (policy, crash, seed, mayLoseMs) => {
    const random = new Random(seed, policy + crash);
    const engine = await DurableEngine.start(`save ""\nappendonly yes\nappendfsync ${policy}`, seed);
    for (let round = 0; round < CRASHES; round++) {
      const moments = await live(engine, random, 'BGREWRITEAOF');
      const safe = moments.findLastIndex(({ atMs }) => atMs < engine.server.nowMs - mayLoseMs);
      const allowed = moments.slice(Math.max(safe, 0)).map(({ data }) => data);
      const data = await crashAndRestart(engine, crash, random);
      if (!allowed.includes(data)) expect(JSON.parse(data)).toEqual(JSON.parse(allowed.at(-1)!));
    }
  },
);

test.each(seeds)(
  'with snapshots only, a crash brings back the data as of the last finished fork (seed %i)',
  async (seed) => {
    const random = new Random(seed);
    const engine = await DurableEngine.start('save ""\nrdb-key-save-delay 5000', seed);
    let saved = await contents(engine.server);
    for (let round = 0; round < CRASHES; round++) {
      let forked: string | undefined;
      const commands = generateSequence(Object.values(DATA_FAMILIES), random.uint32(), 200);
      for (const args of commands.slice(0, random.between(20, 200))) {
        await engine.client.run(args);
        // FLUSHALL kills the child.
        if (engine.server.memory.child === undefined) forked = undefined;
        if (random.below(10) === 0) await engine.sleep(random.below(200));
        if (engine.server.memory.child === undefined) [saved, forked] = [forked ?? saved, undefined];
        const inTransaction = [...engine.server.clients.values()].some(({ transaction }) => transaction !== undefined);
        if (inTransaction || forked !== undefined || random.below(25) > 0) continue;
        expect(await engine.run('BGSAVE')).toBe('Background saving started');
        forked = await contents(engine.server);
      }
      const data = await crashAndRestart(engine, random.pick(['kill', 'power cut']), random);
      expect(JSON.parse(data)).toEqual(JSON.parse(saved));
    }
  },
);

test.each(seeds)('with no persistence, a crash leaves nothing (seed %i)', async (seed) => {
  const random = new Random(seed);
  const engine = await DurableEngine.start('save ""', seed);
  await live(engine, random, 'PING');
  expect(await crashAndRestart(engine, 'kill', random)).toBe('{"libraries":[]}');
});
