import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { common, slotsFrom, union, without } from '../../src/engine/cluster/ranges.ts';
import { playClusterReplies, SimulatedCluster } from '../support/cluster.ts';
import { untilClusterIs, untilOnline } from '../topology/layouts.ts';

// `bar` is in slot 5061 and `hello` in 866, both on 7001. `foo` is in 12182, on 7003.

test('the replies are those that a real cluster gave', async () => {
  const script = readFileSync(new URL('../fixtures/cluster-replies.txt', import.meta.url), 'utf8');
  expect(await playClusterReplies(new SimulatedCluster(), script)).toBe(script);
});

test('ranges of slots behave as sets of slots', () => {
  const slots = fc.uniqueArray(fc.nat(30), { maxLength: 25 });
  fc.assert(
    fc.property(slots, slots, (a, b) => {
      expect(union(slotsFrom(a), slotsFrom(b))).toEqual(slotsFrom(new Set([...a, ...b])));
      expect(without(slotsFrom(a), slotsFrom(b))).toEqual(slotsFrom(a.filter((slot) => !b.includes(slot))));
      expect(common(slotsFrom(a), slotsFrom(b))).toEqual(slotsFrom(a.filter((slot) => b.includes(slot))));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('CLUSTER HELP lists the subcommands', async () => {
  const cluster = await SimulatedCluster.formed();
  expect(await cluster.ask(7001, 'CLUSTER HELP')).toContain('KEYSLOT key:string');
});

test('a transaction is redirected if its slot left while it was queued', async () => {
  const cluster = await SimulatedCluster.formed();
  const line = cluster.connect(7001);
  await line.call(['MULTI']);
  await line.call(['SET', 'bar', '1']);
  await cluster.moveSlot(5061, 7001, 7002);
  expect(await line.call(['EXEC'])).toMatchObject({ text: 'MOVED 5061 127.0.0.1:7002' });
  expect(await line.call(['EXEC'])).toMatchObject({ text: 'ERR EXEC without MULTI' });
});

test('a blocked client waits while its slot moves, and is redirected once it has gone', async () => {
  const cluster = await SimulatedCluster.formed();
  const [moved, staying] = [cluster.listener(7001, 'BLPOP hello 0'), cluster.listener(7001, 'BLPOP bar 0')];
  await cluster.sleep(1);
  await cluster.openSlot(866, 7001, 7002);
  await cluster.sleep(1000);
  expect(moved).toEqual([]);
  await cluster.moveSlot(866, 7001, 7002);
  expect([moved, staying]).toEqual([['MOVED 866 127.0.0.1:7002'], []]);
  await cluster.ask(7001, 'CLUSTER DELSLOTS 1');
  await cluster.sleep(200);
  expect(staying).toEqual(['CLUSTERDOWN The cluster is down']);
});

test('a consumer whose stream is migrated is sent after it', async () => {
  const cluster = await SimulatedCluster.formed();
  const consumer = cluster.listener(
    7001,
    'XGROUP CREATE bar g $ MKSTREAM',
    'XREADGROUP GROUP g c BLOCK 0 STREAMS bar >',
  );
  await cluster.sleep(1);
  await cluster.moveSlot(5061, 7001, 7002);
  expect(consumer).toEqual(['OK', 'ASK 5061 127.0.0.1:7002']);
});

test('PUBLISH reaches every node once, and SPUBLISH only its shard', async () => {
  const cluster = await SimulatedCluster.formed();
  const everywhere = [7001, 7003, 7004].map((port) => cluster.listener(port, 'SUBSCRIBE news'));
  const shard = [7001, 7004].map((port) => cluster.listener(port, 'SSUBSCRIBE bar'));
  await cluster.sleep(1);
  expect(await cluster.ask(7001, ['PUBLISH', 'news', 'a\n\xff"'])).toBe(1);
  expect(await cluster.ask(7001, 'SPUBLISH bar b')).toBe(1);
  await cluster.moveSlot(5061, 7001, 7002);
  for (const heard of everywhere) expect(heard.slice(1)).toEqual([['message', 'news', 'a\n\xff"']]);
  for (const heard of shard) {
    expect(heard.slice(1)).toEqual([
      ['smessage', 'bar', 'b'],
      ['sunsubscribe', 'bar', 0],
    ]);
  }
  expect(await cluster.ask(7003, 'CLUSTER INFO')).not.toContain('publishshard');
});

test('the keys of a slot are counted through renames, expiry, flushes, loads and full syncs', async () => {
  const cluster = await SimulatedCluster.formed();
  const count = (port: number) => cluster.ask(port, 'CLUSTER COUNTKEYSINSLOT 5061');
  expect([await count(7001), await count(7004)]).toEqual([0, 0]);
  for (const line of [
    'MSET bar 1 {bar}a 1',
    'SET {bar}t 1 PX 100',
    'RENAME bar {bar}b',
    'SADD {bar}s 1',
    'SPOP {bar}s',
  ]) {
    await cluster.ask(7001, line);
  }
  expect(await count(7001)).toBe(3);
  await cluster.sleep(1000);
  expect([await count(7001), await count(7004)]).toEqual([2, 2]);
  await cluster.ask(7001, 'SAVE');
  await cluster.ask(7001, 'FLUSHDB');
  expect(await count(7001)).toBe(0);
  await cluster.restart(7001);
  await untilOnline(cluster, 7001, 1);
  expect([await count(7001), await count(7004)]).toEqual([2, 2]);
  expect(await cluster.ask(7004, 'CLUSTER GETKEYSINSLOT 5061 1')).toHaveLength(1);
});

test('a master drops the keys of a slot that was taken from it, and so does its replica', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.ask(7001, 'SET bar 1');
  await cluster.ask(7001, 'SET hello 1');
  await cluster.moveSlot(5061, 7001, 7002, { withKeys: false });
  expect([await cluster.ask(7001, 'KEYS *'), await cluster.ask(7004, 'KEYS *')]).toEqual([['hello'], ['hello']]);
});

test('a node that starts with keys of a foreign slot keeps them, and marks the slot as importing', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.ask(7001, 'SET bar 1');
  await cluster.ask(7001, 'SAVE');
  await cluster.moveSlot(5061, 7001, 7002);
  await cluster.ask(7001, 'CLUSTER SETSLOT 5061 STABLE');
  await cluster.restart(7001);
  await untilClusterIs(cluster, 'ok');
  expect(cluster.facts(7001).moves).toEqual([{ slot: 5061, direction: 'importing', otherPort: 7002 }]);
  expect(await cluster.ask(7001, 'DBSIZE')).toBe(1);
});

test('without full coverage required, the other shards go on serving', async () => {
  const cluster = await SimulatedCluster.formed({ conf: 'cluster-require-full-coverage no' });
  await cluster.kill(7001, 7004);
  await cluster.until('7001 has failed', () => cluster.view(7003, 7001).health === 'fail');
  expect(await cluster.ask(7003, 'SET foo 1')).toBe('OK');
  expect(await cluster.ask(7003, 'GET bar')).toBe('MOVED 5061 127.0.0.1:7001');
  await cluster.ask(7003, 'CONFIG SET cluster-require-full-coverage yes');
  expect(await cluster.ask(7003, 'GET foo')).toBe('CLUSTERDOWN The cluster is down');
});

test('a client that comes to the bus port is turned away', async () => {
  const cluster = await SimulatedCluster.formed();
  expect(await cluster.connect(17001).call(['PING'])).toBeUndefined();
  expect(cluster.logged(7001, /^Bad message length or signature/)).toHaveLength(1);
});
