import { expect, test } from 'vitest';
import { SimulatedCluster } from '../support/cluster.ts';
import { startReplicated } from '../topology/layouts.ts';

const MIGRATE = 'MIGRATE 127.0.0.1 7003';

/** Standalone servers: 7001 with its replica 7002, and the target 7003. */
async function servers(targetConf = '') {
  const stage = new SimulatedCluster();
  await startReplicated(stage, 'save ""', [7001, 7002]);
  await stage.start(7003, `save ""\n${targetConf}`);
  await stage.ask(7001, 'MSET a 1 b 2');
  return stage;
}

test('a key arrives with its type and its time to live, and the replica hears a DEL', async () => {
  const stage = await servers();
  await stage.ask(7001, 'HSET h f v');
  await stage.ask(7001, 'EXPIRE h 100');
  expect(await stage.ask(7001, `${MIGRATE} "" 5 1000 KEYS h none a`)).toBe('OK');
  await stage.ask(7003, 'SELECT 5');
  expect([await stage.ask(7003, 'HGET h f'), await stage.ask(7003, 'TTL h'), await stage.ask(7003, 'TTL a')]).toEqual([
    'v',
    100,
    -1,
  ]);
  expect([await stage.ask(7001, 'KEYS *'), await stage.ask(7002, 'KEYS *')]).toEqual([['b'], ['b']]);
  expect(await stage.ask(7002, 'INFO commandstats')).toMatch('cmdstat_del:calls=1');
});

test('a key that the target refuses stays, and the others go', async () => {
  const stage = await servers();
  await stage.ask(7003, 'SET a theirs');
  expect(await stage.ask(7001, `${MIGRATE} "" 0 1000 KEYS a b`)).toBe(
    'ERR Target instance replied with error: BUSYKEY Target key name already exists.',
  );
  expect(await stage.ask(7001, 'MGET a b')).toEqual(['1', null]);
  expect(await stage.ask(7001, `${MIGRATE} a 0 1000 COPY REPLACE`)).toBe('OK');
  expect([await stage.ask(7001, 'GET a'), await stage.ask(7003, 'GET a')]).toEqual(['1', '1']);
});

test('a target with a password takes keys only with it', async () => {
  const stage = await servers('requirepass secret');
  expect(await stage.ask(7001, `${MIGRATE} a 0 1000`)).toMatch('error: NOAUTH');
  expect(await stage.ask(7001, `${MIGRATE} a 0 1000 AUTH wrong`)).toMatch('error: WRONGPASS');
  expect(await stage.ask(7001, `${MIGRATE} a 0 1000 AUTH secret`)).toBe('OK');
  expect(await stage.ask(7001, `${MIGRATE} b 0 1000 AUTH2 default secret`)).toBe('OK');
});

test('every other client waits until a silent target times out, and the key may then be on both', async () => {
  const stage = await servers();
  stage.freeze(7003);
  const mover = stage.listener(7001, `${MIGRATE} a 0 3000`, 'PING');
  await stage.sleep(1);
  const other = stage.listener(7001, 'GET a');
  await stage.sleep(2990);
  expect([mover, other]).toEqual([[], []]);
  await stage.sleep(20);
  expect([mover, other]).toEqual([['IOERR error or timeout reading to target instance', 'PONG'], ['1']]);
  stage.thaw(7003);
  await stage.sleep(1);
  expect(await stage.ask(7003, 'GET a')).toBe('1');
  expect(await stage.ask(7001, 'SLOWLOG LEN')).toBe(1);
});

test('across a partition nothing is sent, even after it heals', async () => {
  const stage = await servers();
  stage.cut(7001, 7003);
  expect(await stage.ask(7001, `${MIGRATE} a 0 0`)).toBe('IOERR error or timeout connecting to the client');
  stage.listener(7001, `${MIGRATE} b 0 1000`);
  await stage.sleep(10);
  await stage.kill(7001);
  stage.world.network.heal();
  await stage.sleep(10);
  expect(await stage.ask(7003, 'DBSIZE')).toBe(0);
});

test('a server that migrates to itself times out and keeps the key', async () => {
  const stage = await servers();
  expect(await stage.ask(7001, 'MIGRATE 127.0.0.1 7001 a 0 100 REPLACE')).toMatch(/^IOERR/);
  expect(await stage.ask(7001, 'GET a')).toBe('1');
});

test('a transaction with MIGRATE in it is still seen whole', async () => {
  const stage = await servers();
  stage.world.network.delay('7001', '7003', 100_000);
  const mover = stage.listener(
    7001,
    'MULTI',
    `${MIGRATE} a 0 1000`,
    'SET c 3',
    `${MIGRATE} b 0 1000`,
    'DBSIZE',
    'EXEC',
  );
  await stage.sleep(1);
  expect(await stage.ask(7001, 'MGET a b c')).toEqual([null, null, '3']);
  expect(mover.at(-1)).toEqual(['OK', 'OK', 'OK', 1]);
  expect(await stage.ask(7002, 'KEYS *')).toEqual(['c']);
});

test('a script is told that it cannot migrate', async () => {
  const stage = await servers();
  expect(await stage.ask(7001, `EVAL "return redis.call('MIGRATE', '127.0.0.1', 7003, 'a', 0, 10)" 0`)).toMatch(
    'does not simulate',
  );
});
