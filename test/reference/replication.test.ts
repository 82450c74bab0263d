import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { plainReply } from '../../src/resp/reply.ts';
import { FAMILIES } from '../families/index.ts';
import { readBack } from '../support/dataset.ts';
import { infoFields } from '../support/durable.ts';
import { Engine } from '../support/engine.ts';
import { type Connection, words } from '../support/peer.ts';
import { freePort, RealRedis, RedisHost, TcpConnection } from '../support/real-redis.ts';
import { generateSequence } from '../support/sequences.ts';

const { server: _server, transactions: _transactions, ...DATA_FAMILIES } = FAMILIES;

async function run(connection: Connection, args: readonly string[]) {
  connection.send(args);
  return plainReply((await connection.receive()).reply);
}

async function startBoth() {
  const real = await RealRedis.start();
  onTestFinished(() => real.stop());
  return [real, new Engine({ epochMs: Date.now() })];
}

test('real Redis loads the snapshot that a replica is sent, and then holds the same data', async () => {
  const engine = new Engine({ epochMs: Date.now() });
  const ours = engine.connect();
  for (const args of generateSequence(Object.values(DATA_FAMILIES), 5, 1500)) {
    if (!/^flush/i.test(args[0]!)) await run(ours, args);
  }
  await run(ours, ['RESET']);
  let received = '';
  const replica = engine.connect();
  replica.socket.onData = (bytes) => {
    received += bytes;
  };
  replica.send(['SYNC']);
  await engine.sleep(100);
  const host = new RedisHost();
  onTestFinished(() => host.remove());
  writeFileSync(path.join(host.folder, 'dump.rdb'), received.replace(/^\s*\$\d+\r\n/, ''), 'latin1');
  const port = await freePort();
  expect(await host.start(['--port', `${port}`, '--save', ''])).toBe(true);
  const real = new TcpConnection(port);
  const reads = readBack(engine.server);
  expect(reads.length).toBeGreaterThan(70);
  for (const args of reads) {
    const comparable = (reply: unknown) => (/^(SMEMBERS|HGETALL)$/.test(args[0]!) ? (reply as string[]).sort() : reply);
    expect([args, comparable(await run(real, args))]).toEqual([args, comparable(await run(ours, args))]);
  }
  real.socket.destroy();
});

test('everyday writes move the offset as far as they do in real Redis', async () => {
  const lines = [
    ...[
      'SET a 1',
      'SET b 2 EX 100',
      'SETEX c 100 v',
      'GETSET a 2',
      'SET a 3 GET',
      'GETDEL c',
      'EXPIRE a 100',
      'DEL none',
    ],
    ...['INCRBYFLOAT f 1.5', 'SADD s a b c', 'SPOP s', 'RPUSH l a b', 'BLPOP l 0', 'XADD x * f v', 'PUBLISH c m'],
    ...[
      'MULTI',
      'SELECT 1',
      'INCR n',
      'INCR n',
      'EXEC',
      `EVAL "redis.call('incr','n') redis.call('incr','m')" 0`,
      'FLUSHALL',
    ],
  ];
  const offsets = [];
  for (const peer of await startBoth()) {
    const [client, watcher] = [peer.connect(), peer.connect()];
    const info = async () => infoFields(await run(watcher, ['INFO', 'replication']));
    await run(client, words('CONFIG SET repl-ping-replica-period 100000'));
    await run(client, words('CONFIG SET repl-diskless-sync-delay 0'));
    peer.connect().send(['SYNC']);
    while ((await info()).connected_slaves === '0') await peer.sleep(10);
    const seen = [];
    for (const line of lines) {
      await run(client, words(line));
      seen.push(`${line}: ${(await info()).master_repl_offset}`);
    }
    offsets.push(seen);
  }
  expect(offsets[1]).toEqual(offsets[0]);
});

test('replication commands are refused in real Redis’s words', async () => {
  const silentMaster = net.createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(silentMaster, 'listening');
  onTestFinished(() => void silentMaster.close());
  const follow = `REPLICAOF 127.0.0.1 ${(silentMaster.address() as net.AddressInfo).port}`;
  const lines = [
    ...[
      'REPLICAOF 127.0.0.1 b',
      'REPLICAOF 127.0.0.1 70000',
      'REPLICAOF NO ONE',
      'ROLE',
      'PSYNC a b',
      'PSYNC a 1 FAILOVER',
      'SHUTDOWN ABORT',
    ],
    ...[
      'FAILOVER',
      'FAILOVER ABORT',
      'FAILOVER TIMEOUT 0',
      'FAILOVER TIMEOUT x',
      'FAILOVER TO a',
      'FAILOVER FORCE FORCE',
    ],
    ...[
      'REPLCONF',
      'REPLCONF a',
      'REPLCONF a b',
      'REPLCONF listening-port x',
      'REPLCONF rdb-only 2',
      'REPLCONF capa x',
    ],
    ...['REPLCONF rdb-filter-only x', 'REPLCONF main-ch-client-id 999', 'WAIT x 0', 'WAIT 1 -1', 'WAITAOF 1 0 0'],
    ...['MULTI', 'SET a 1', follow, 'EXEC', follow, 'SET a 1', 'FAILOVER', 'WAIT 0 0'],
    ...['WAITAOF 0 0 0', 'SYNC', 'PFCOUNT h', 'PUBLISH a b', 'MULTI', 'DEL a', 'EXEC', 'EVAL "#!lua\\nreturn 1" 0'],
    ...[
      'CONFIG SET replica-serve-stale-data no',
      'GET a',
      'PING',
      'SET a 1',
      'MULTI',
      'GET a',
      'EXEC',
      'EVAL "return 1" 0',
    ],
  ];
  const [real, ours] = (await startBoth()).map((peer) => peer.connect());
  for (const line of lines) {
    expect([line, await run(ours!, words(line))]).toEqual([line, await run(real!, words(line))]);
  }
});
