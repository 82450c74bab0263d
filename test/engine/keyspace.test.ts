import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Engine, EPOCH_MS } from '../support/engine.ts';

function start() {
  const engine = new Engine();
  return { engine, client: engine.connect() };
}

test('a key lives through its last millisecond, and the next lookup removes it', async () => {
  const { engine, client } = start();
  await client.run('SET k v PX 10');
  await engine.sleep(10);
  expect([await client.run('GET k'), await client.run('PTTL k')]).toEqual(['v', 0]);
  await engine.sleep(1);
  expect([await client.run('KEYS *'), await client.run('DBSIZE')]).toEqual([[], 1]);
  expect([await client.run('GET k'), await client.run('DBSIZE')]).toEqual([null, 0]);
  expect(engine.server.stats.expiredKeys).toBe(1);
});

test('keys that nobody asks for are removed on the next tick, and an idle server then sleeps', async () => {
  const { engine, client } = start();
  for (const line of ['SET a v PX 250', 'SET b v EX 86400', 'SET c v PX 250', 'PERSIST c']) await client.run(line);
  await engine.sleep(299);
  expect(await client.run('DBSIZE')).toBe(3);
  await engine.sleep(2);
  expect(await client.run('DBSIZE')).toBe(2);
  const eventsBefore = engine.world.clock.eventsRun;
  await engine.sleep(86_400_000);
  expect(engine.world.clock.eventsRun - eventsBefore).toBeLessThan(5);
  expect([await client.run('DBSIZE'), await client.run('GET c')]).toEqual([1, 'v']);
});

test('TTL rounds to the nearest second', async () => {
  const { engine, client } = start();
  await client.run('SET k v EX 10');
  await engine.sleep(500);
  expect(await client.run('TTL k')).toBe(10);
  await engine.sleep(1);
  expect(await client.run('TTL k')).toBe(9);
});

test('expiry times are exact to 64 bits', async () => {
  const { client } = start();
  const last = 2n ** 63n - 1n;
  await client.run(`SET k v PX ${last - BigInt(EPOCH_MS)}`);
  expect(await client.run('PEXPIRETIME k')).toBe(last);
  expect(await client.run('PTTL k')).toBe(last - BigInt(EPOCH_MS));
  expect(BigInt((await client.run('EXPIRETIME k')) as bigint)).toBe(9_223_372_036_854_776n);
  expect(await client.run(`PEXPIRE k ${last - BigInt(EPOCH_MS) + 1n}`)).toMatch(/invalid expire time/);
});

test('idle time survives RENAME and EXISTS, and ends with TOUCH even under NO-TOUCH', async () => {
  const { engine, client } = start();
  await client.run('SET k v');
  await engine.sleep(90_000);
  for (const line of ['EXISTS k', 'TYPE k', 'TTL k', 'CLIENT NO-TOUCH ON', 'GET k', 'RENAME k j'])
    await client.run(line);
  expect(await client.run('OBJECT IDLETIME j')).toBe(90);
  await client.run('TOUCH j');
  expect(await client.run('OBJECT IDLETIME j')).toBe(0);
});

test('RANDOMKEY reaches every live key and no expired one', async () => {
  const { engine, client } = start();
  await client.run('MSET a 1 b 2 c 3');
  for (let at = 0; at < 200; at++) await client.run(`SET short:${at} v PX 5`);
  await engine.sleep(6);
  const drawn = new Set();
  for (let draw = 0; draw < 60; draw++) drawn.add(await client.run('RANDOMKEY'));
  expect(drawn).toEqual(new Set(['a', 'b', 'c']));
});

test('SCAN returns every key that stays for the whole scan, whatever is added, deleted or expires meanwhile', async () => {
  const change = fc.tuple(fc.constantFrom('SET', 'DEL', 'DEL', 'PEXPIRE'), fc.nat(80));
  const rounds = fc.array(fc.array(change, { maxLength: 8 }), { maxLength: 30, size: 'max' });
  await fc.assert(
    fc.asyncProperty(rounds, fc.integer({ min: 1, max: 12 }), async (changes, count) => {
      const { engine, client } = start();
      const unseen = new Set(Array.from({ length: 60 }, (_, at) => `k${at}`));
      await client.run(['MSET', ...[...unseen].flatMap((key) => [key, 'v'])]);
      let [cursor, round] = ['0', 0];
      do {
        const [next, keys] = (await client.run(`SCAN ${cursor} COUNT ${count}`)) as [string, string[]];
        cursor = next;
        for (const key of keys) unseen.delete(key);
        for (const [verb, id] of changes[round++] ?? []) {
          await client.run(`${verb} k${id}${verb === 'DEL' ? '' : ' 1'}`);
          if (verb !== 'SET') unseen.delete(`k${id}`);
        }
        await engine.sleep(20);
      } while (cursor !== '0');
      expect([...unseen]).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});
