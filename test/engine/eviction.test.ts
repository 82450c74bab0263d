import { expect, test } from 'vitest';
import { OUT_OF_MEMORY } from '../../src/engine/admission.ts';
import { Engine } from '../support/engine.ts';
import { ask, figures, pipeline, times } from '../support/pipeline.ts';

const VALUE = 'x'.repeat(1000);

/** 100 keys each of `a:` to `d:`, and a limit that is just met. `a` and `b` have TTLs, of which `b`'s are sooner. */
async function fullServer(policy: string) {
  const engine = new Engine();
  const client = engine.connect();
  await ask(client, 'CONFIG', 'SET', 'maxmemory-policy', policy);
  const expiry = { a: ['EX', 9000], b: ['EX', 5000], c: [], d: [] };
  for (const [group, options] of Object.entries(expiry)) {
    await pipeline(
      client,
      times(100, (at) => ['SET', `${group}:${at}`, VALUE, ...options]),
    );
  }
  const limit = (await figures(client)).used_memory!;
  await ask(client, 'CONFIG', 'SET', 'maxmemory', limit);
  const read = (group: string) =>
    pipeline(
      client,
      times(100, (at) => ['STRLEN', `${group}:${at}`]),
    );
  const lost = async (group: string) => 100 - ((await client.run(`KEYS ${group}:*`)) as string[]).length;
  return { engine, client, limit, read, lost };
}

test.each([
  ['allkeys-lru', 'c', 'abd'],
  ['allkeys-lfu', 'c', 'abd'],
  ['volatile-lru', 'ac', 'bd'],
  ['volatile-lfu', 'ac', 'bd'],
  ['volatile-ttl', 'b', 'b'],
])('%s takes nearly all its victims from the keys that it values least', async (policy, neglected, used) => {
  const { engine, client, limit, read, lost } = await fullServer(policy);
  await engine.sleep(5000);
  for (const group of used) await read(group);
  await ask(client, 'CONFIG', 'SET', 'maxmemory', limit - 30_000);
  const { evicted_keys: evicted } = await figures(client);
  expect(evicted).toBeGreaterThan(25);
  expect(await lost(neglected[0]!)).toBeGreaterThan(evicted! * 0.8);
});

test.each(['lru', 'lfu', 'random', 'ttl'])(
  'volatile-%s refuses writes once no key with a TTL is left',
  async (kind) => {
    const { engine, client, lost } = await fullServer(`volatile-${kind}`);
    await client.run('CONFIG SET maxmemory 1');
    await engine.sleep(100);
    expect([await lost('a'), await lost('b'), await lost('c'), await lost('d')]).toEqual([100, 100, 0, 0]);
    expect(await client.run('SET k v EX 60')).toBe(OUT_OF_MEMORY);
  },
);

test('one write may overshoot, and then only what needs no memory is allowed', async () => {
  const { client } = await fullServer('noeviction');
  expect(await client.run(['SET', 'big', VALUE.repeat(50)])).toBe('OK');
  const lines = [
    'SET c:0 small',
    'INCR n',
    'STRLEN c:0',
    'EXPIRE c:0 100',
    'MULTI',
    'GET a',
    'DISCARD',
    'DEL big',
    'DEL c:1',
    'INCR n',
  ];
  expect(
    await pipeline(
      client,
      lines.map((line) => line.split(' ')),
    ),
  ).toEqual([OUT_OF_MEMORY, OUT_OF_MEMORY, 1000, 1, 'OK', OUT_OF_MEMORY, 'OK', 1, 1, 1]);
});

test('a transaction or a script that began under the limit runs to its end', async () => {
  const { client, limit } = await fullServer('noeviction');
  await ask(client, 'CONFIG', 'SET', 'maxmemory', limit + 10_000);
  const write = ['EVAL', "return redis.call('SET', 'k', 'v')", 0];
  const replies = await pipeline(client, [['MULTI'], ['SETRANGE', 'big', 99_999, 'x'], write, ['EXEC'], write]);
  expect(replies[3]).toEqual([100_000, 'OK']);
  expect(replies[4]).toMatch(/^OOM/);
});

test('an evicted key is announced, and replicated as a DEL ahead of the command', async () => {
  const { engine, client } = await fullServer('allkeys-random');
  await client.run(['SET', 'c:0', VALUE.repeat(2)]);
  const seen: string[] = [];
  engine.server.observers.push({
    keyEvent: (_, key, event) => seen.push(`${event} ${key}`),
    effects: (effects) => seen.push(effects.map(({ args }) => args.join(' ')).join()),
  });
  await client.run('SET c:0 v');
  const victim = seen[0]!.split(' ')[1];
  expect(seen).toEqual([`evicted ${victim}`, `DEL ${victim}`, 'set c:0', 'SET c:0 v']);
});

test('a long eviction goes on between commands, which are accepted meanwhile', async () => {
  const { engine, client } = await fullServer('allkeys-lru');
  await client.run('CONFIG SET maxmemory-eviction-tenacity 0 maxmemory 1');
  expect(await client.run('SET k v')).toBe('OK');
  expect(await client.run('DBSIZE')).toBeGreaterThan(300);
  await engine.sleep(100);
  expect([await client.run('DBSIZE'), await client.run('SET k v')]).toEqual([0, OUT_OF_MEMORY]);
});

test('nothing is evicted while writes are paused', async () => {
  const { engine, client } = await fullServer('allkeys-lru');
  await pipeline(client, [
    ['CLIENT', 'PAUSE', 1000, 'WRITE'],
    ['CONFIG', 'SET', 'maxmemory', 1],
  ]);
  expect(await client.run('DBSIZE')).toBe(400);
  await engine.sleep(2000);
  expect(await client.run('DBSIZE')).toBeLessThan(400);
});

test('unread replies empty a cache, and their memory returns once they are read', async () => {
  const { engine, client } = await fullServer('allkeys-lru');
  const slow = engine.connect();
  slow.socket.pause();
  slow.send(['MGET', ...times(5000, () => 'c:0')]);
  await engine.sleep(1);
  await client.run('PING');
  await engine.sleep(100);
  expect([await client.run('DBSIZE'), await client.run('SET k v')]).toEqual([0, OUT_OF_MEMORY]);
  slow.socket.resume();
  await slow.receive();
  expect(await client.run('SET k v')).toBe('OK');
});
