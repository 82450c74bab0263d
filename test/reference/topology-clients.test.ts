import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Cluster, Redis } from 'ioredis';
import { type TestContext, test } from 'vitest';
import { KEYDOJO_ARGS } from '../repl/cli.ts';
import { FULL } from '../support/full.ts';
import { reservePorts } from '../topology/ports.ts';

const HOST = '127.0.0.1';
const PATIENCE = { timeout: 120_000, interval: 100 };
const KEYS = Array.from({ length: 1000 }, (_, index) => `key:${index}`);
/** Undefined leaves the topology's own. */
const TIMEOUTS_MS = FULL ? [1000, undefined] : [1000];

const redisCli = async (...args: unknown[]) => (await promisify(execFile)('redis-cli', args.map(String))).stdout;
const ask = async (port: number, line: string) => (await redisCli('-h', HOST, '-p', port, ...line.split(' '))).trim();

/** Gives the six ports of a `keydojo server` that ends with the test. */
async function serve(topology: string, { onTestFinished, expect }: TestContext) {
  const { first, release } = await reservePorts();
  const child = spawn(process.execPath, [...KEYDOJO_ARGS, 'server', '--port', `${first}`, '--topology', topology]);
  const ended = once(child, 'close');
  let complaints = '';
  child.stderr.on('data', (chunk) => {
    complaints += chunk;
  });
  onTestFinished(async () => {
    child.kill();
    await ended;
    release();
    expect(complaints).not.toContain('internal error');
  });
  await Promise.race([once(child.stdout, 'data'), ended]);
  expect(child.exitCode, complaints).toBeNull();
  return Array.from({ length: 6 }, (_, index) => first + index);
}

function closedAtEnd<Client extends Redis | Cluster>(client: Client, { onTestFinished }: TestContext) {
  onTestFinished(() => client.disconnect());
  // It reports each refused attempt to reach a dead node, and goes on.
  client.on('error', () => {});
  return client;
}

function clusterClient(port: number, context: TestContext) {
  // By default it gives a command up after 16 tries, 100 ms apart, which no failover is quick enough for.
  return closedAtEnd(new Cluster([{ host: HOST, port }], { maxRedirections: 1000 }), context);
}

test.concurrent('redis-cli checks and reshards a cluster in use, and no key or write is lost', async (context) => {
  const { expect } = context;
  const [source, target] = (await serve('cluster', context)) as [number, number];
  const client = clusterClient(source, context);
  await Promise.all(KEYS.map((key) => client.set(key, 0)));
  const check = () => redisCli('--cluster', 'check', `${HOST}:${source}`);
  expect(await check()).toMatch(/1000 keys in 3 masters.*All nodes agree.*All 16384 slots covered/s);

  const [from, to] = [await ask(source, 'CLUSTER MYID'), await ask(target, 'CLUSTER MYID')];
  const keysBefore = Number(await ask(target, 'DBSIZE'));
  let resharding = true;
  let rounds = 0;
  const writing = (async () => {
    for (; resharding; rounds++) await Promise.all([...KEYS.map((key) => client.incr(key)), sleep(200)]);
  })();
  const options = ['--cluster-from', from, '--cluster-to', to, '--cluster-slots', 1000, '--cluster-yes'];
  await redisCli('--cluster', 'reshard', `${HOST}:${source}`, ...options).finally(() => {
    resharding = false;
  });
  await writing;

  await expect
    .poll(check, PATIENCE)
    .toMatch(/1000 keys in 3 masters.*slots:\[0-999\],\[5461-10922\].*All nodes agree/s);
  expect(Number(await ask(target, 'DBSIZE'))).toBeGreaterThan(keysBefore);
  expect(await Promise.all(KEYS.map((key) => client.get(key)))).toEqual(KEYS.map(() => String(rounds)));
});

test.concurrent.for(TIMEOUTS_MS)('ioredis follows a Cluster failover (timeout %s)', async (timeoutMs, context) => {
  const { expect } = context;
  const ports = await serve('cluster', context);
  const [master, replica] = [ports[0]!, ports[3]!];
  for (const port of timeoutMs ? ports : [])
    expect(await ask(port, `CONFIG SET cluster-node-timeout ${timeoutMs}`)).toBe('OK');
  const client = clusterClient(master, context);
  await client.set('bar', 41);
  await expect.poll(() => ask(replica, 'DBSIZE'), PATIENCE).toBe('1');

  await ask(master, 'SHUTDOWN NOSAVE');
  expect(await client.incr('bar')).toBe(42);
  expect(await ask(replica, 'ROLE')).toMatch(/^master/);
  expect(await ask(replica, 'GET bar')).toBe('42');
});

test.concurrent.for(TIMEOUTS_MS)('ioredis follows a Sentinel failover (timeout %s)', async (timeoutMs, context) => {
  const { expect } = context;
  const ports = await serve('sentinel', context);
  const [master, replicas, sentinelPorts] = [ports[0]!, ports.slice(1, 3), ports.slice(3)];
  const shorter = `SENTINEL SET mymaster down-after-milliseconds ${timeoutMs} failover-timeout 4000`;
  for (const port of timeoutMs ? sentinelPorts : []) expect(await ask(port, shorter)).toBe('OK');
  const sentinels = sentinelPorts.map((port) => ({ host: HOST, port }));
  const client = closedAtEnd(new Redis({ sentinels, name: 'mymaster', maxRetriesPerRequest: null }), context);
  await client.set('bar', 41);
  expect(await client.wait(2, 0)).toBe(2);

  await ask(master, 'SHUTDOWN NOSAVE');
  expect(await client.incr('bar')).toBe(42);
  expect(replicas).toContain(client.stream.remotePort);
  for (const port of replicas) await expect.poll(() => ask(port, 'GET bar'), PATIENCE).toBe('42');
});
