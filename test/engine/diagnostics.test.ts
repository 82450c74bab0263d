import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/catalog/commands.ts';
import { CommandStats } from '../../src/engine/stats.ts';
import { Engine, type EngineConnection } from '../support/engine.ts';

const numbers = (count: number) => Array.from({ length: count }, (_, at) => String(at));

async function info(client: EngineConnection, section: string) {
  const lines = String(await client.run(['INFO', section])).split('\r\n');
  return Object.fromEntries(lines.filter((line) => line.includes(':')).map((line) => line.split(':')));
}

async function lastLogged(client: EngineConnection, command: string | string[]) {
  await client.run('CONFIG SET slowlog-log-slower-than 0');
  await client.run(command);
  return ((await client.run('SLOWLOG GET 1')) as string[][][])[0]![3]!;
}

test('a slow command is logged with no setup, and the latency monitor sees it once it is on', async () => {
  const client = new Engine().connect();
  await client.run(['SADD', 'big', ...numbers(150_000)]);
  await client.run('SLOWLOG RESET');
  await client.run('SCARD big');
  await client.run('SMEMBERS big');
  expect(await client.run('SLOWLOG GET')).toMatchObject([{ 1: 1735689600, 3: ['SMEMBERS', 'big'] }]);
  expect(await client.run('LATENCY LATEST')).toEqual([]);
  await client.run('CONFIG SET latency-monitor-threshold 10');
  await client.run('SMEMBERS big');
  expect(await client.run('LATENCY LATEST')).toMatchObject([{ 0: 'command', 1: 1735689600 }]);
  expect(await client.run('LATENCY RESET')).toBe(1);
});

test('the slow log cuts long arguments and long lists of them', async () => {
  const args = await lastLogged(new Engine().connect(), ['RPUSH', 'x'.repeat(130), ...numbers(40)]);
  expect(args).toEqual(['RPUSH', `${'x'.repeat(128)}... (2 more bytes)`, ...numbers(29), '... (11 more arguments)']);
});

test.each([
  ['AUTH user pw', 'AUTH ? ?'],
  ['HELLO 2 AUTH auth pw SETNAME me', 'HELLO 2 AUTH ? ? SETNAME me'],
  ['CONFIG SET hz 10 MASTERAUTH pw', 'CONFIG SET hz 10 MASTERAUTH ?'],
  ['ACL SETUSER user >pw', 'ACL SETUSER ? ?'],
])('the slow log hides the secrets in %s', async (line, shown) => {
  expect((await lastLogged(new Engine().connect(), line)).join(' ')).toBe(shown.replaceAll('?', '(redacted)'));
});

test('INFO counts calls, refusals, failures and hits until RESETSTAT', async () => {
  const client = new Engine().connect();
  for (const line of ['SET k v EX 100', 'GET k', 'GET none', 'GET', 'LPOP k']) await client.run(line);
  expect(await info(client, 'all')).toMatchObject({
    keyspace_hits: '1',
    keyspace_misses: '1',
    cmdstat_get: expect.stringMatching(/^calls=2,.*,rejected_calls=1,failed_calls=0$/),
    cmdstat_lpop: expect.stringMatching(/^calls=1,.*,rejected_calls=0,failed_calls=1$/),
    errorstat_ERR: 'count=1',
    errorstat_WRONGTYPE: 'count=1',
    latency_percentiles_usec_get: 'p50=1.000,p99=1.000,p99.9=1.000',
    db0: 'keys=1,expires=1,avg_ttl=100000,subexpiry=0',
  });
  await client.run('CONFIG RESETSTAT');
  expect(Object.keys(await info(client, 'commandstats'))).toEqual(['cmdstat_config|resetstat']);
});

test('a sampled duration comes back within 1/32 below its value', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 31 }), (durationUs) => {
      const stats = new CommandStats();
      stats.sample(durationUs);
      const lossUs = durationUs - stats.histogram()[0]!.durationUs;
      return lossUs >= 0 && lossUs <= durationUs / 32;
    }),
    { seed: 1 },
  );
});

test('ACL LOG counts a repeated denial in one entry, for a minute', async () => {
  const engine = new Engine();
  const [admin, app] = [engine.connect(), engine.connect()];
  await admin.run('ACL SETUSER app on nopass +get +eval');
  for (const line of ['AUTH app x', 'GET a', 'GET a', `EVAL "redis.call('ping')" 0`]) await app.run(line);
  await engine.sleep(61_000);
  await app.run('GET a');
  const entries = (await admin.run('ACL LOG')) as unknown[][];
  expect(entries.map((entry) => [1, 3, 5, 7, 9].map((at) => entry[at]))).toEqual([
    [1, 'key', 'toplevel', 'a', 'app'],
    [1, 'command', 'lua', 'ping', 'app'],
    [2, 'key', 'toplevel', 'a', 'app'],
  ]);
});

test('every HELP names each subcommand of its container', async () => {
  const client = new Engine().connect();
  for (const { name, subcommands } of COMMANDS) {
    if (subcommands === undefined || name === 'cluster') continue;
    const lines = (await client.run([name, 'HELP'])) as string[];
    const listed = lines.slice(1).flatMap((line) => /^\S+/.exec(line)?.[0].toLowerCase() ?? []);
    expect(listed.sort(), name).toEqual([...subcommands.keys()].sort());
  }
});

test('what would need another address says that it is not simulated', async () => {
  const client = new Engine().connect();
  for (const line of ['CONFIG SET hz 20 bind 0.0.0.0', 'CONFIG SET port 1']) {
    expect(await client.run(line), line).toMatch(/^ERR .* Keydojo does not simulate it$/);
  }
  expect([await client.run('CONFIG GET hz'), await client.run('CONFIG SET port 6379')]).toEqual([['hz', '10'], 'OK']);
});

test('the instantaneous rates cover the last 1.6 seconds, and fall to nothing on an idle server', async () => {
  const engine = new Engine();
  const client = engine.connect();
  for (let period = 0; period < 40; period++) {
    for (let count = 0; count < 5; count++) await client.run(['ECHO', 'x'.repeat(1015)]);
    await engine.sleep(100);
  }
  expect(await info(client, 'stats')).toMatchObject({
    instantaneous_ops_per_sec: '50',
    instantaneous_input_kbps: '50.68',
    instantaneous_output_kbps: '50.00',
  });
  await engine.sleep(800);
  expect(await info(client, 'stats')).toMatchObject({ instantaneous_ops_per_sec: '25' });
  await engine.sleep(1700);
  expect(await info(client, 'stats')).toMatchObject({ instantaneous_ops_per_sec: '0' });
});

test('MEMORY MALLOC-STATS says that it is a model, and agrees with INFO', async () => {
  const client = new Engine().connect();
  const memory = await info(client, 'memory');
  const report = await client.run('MEMORY MALLOC-STATS');
  expect(report).toContain('model');
  expect(report).toContain(`active: ${memory.allocator_active}, resident: ${memory.allocator_resident}`);
});

test('a client has a query buffer only while it has input', async () => {
  const engine = new Engine();
  await engine.connect().run('PING');
  expect(await engine.connect().run('CLIENT LIST')).toMatch(/qbuf=0 qbuf-free=0 .*\n.* qbuf=26 qbuf-free=20448 /);
});

test('a stream of many small nodes is freed lazily', async () => {
  const client = new Engine().connect();
  await client.run('CONFIG SET stream-node-max-entries 1');
  for (const value of numbers(65)) await client.run(`XADD events * n ${value}`);
  await client.run('UNLINK events');
  expect(await info(client, 'memory')).toMatchObject({ lazyfreed_objects: '1' });
});
