import { expect, test } from 'vitest';
import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { DurableEngine } from '../support/durable.ts';
import { Engine, EngineConnection } from '../support/engine.ts';

const AOF = 'save ""\nappendonly yes\n';
const LIBRARY = `FUNCTION LOAD "#!lua name=lib\\nredis.register_function('seven', function() return 7 end)"`;
const fill = (count: number) => `EVAL "for i=1,${count} do redis.call('SET','key:'..i,'0123456789abcdef') end" 0`;

test('the default rules save one change after an hour, and then the world is idle', async () => {
  const engine = await DurableEngine.start('');
  await engine.run('SET a 1');
  await engine.sleep(3_600_000);
  expect(engine.disk.list()).toEqual([]);
  await engine.sleep(2000);
  expect(engine.log).toContain('* 1 changes in 3600 seconds. Saving...');
  expect(engine.world.clock.nextEventUs).toBeUndefined();
  await engine.run('SET b 2');
  await engine.restart();
  expect(await engine.run('MGET a b')).toEqual(['1', null]);
});

test('a hundred elements are a hundred changes, which are saved after five minutes', async () => {
  const engine = await DurableEngine.start('');
  await engine.run(`RPUSH list ${'x '.repeat(100)}`);
  await engine.sleep(302_000);
  expect(await engine.info()).toMatchObject({ rdb_saves: '1', rdb_changes_since_last_save: '0' });
});

test('a server that never saves never makes its persistence', async () => {
  const engine = new Engine();
  const client = engine.connect();
  for (const line of ['SET a 1', 'INFO', 'LASTSAVE', 'CONFIG SET appendfsync always']) await client.run(line);
  expect([engine.server.saving.persistence, engine.world.clock.nextEventUs]).toEqual([undefined, undefined]);
});

test('SAVE stalls for the whole dataset and BGSAVE only for the fork', async () => {
  const engine = await DurableEngine.start('save ""');
  await engine.run(fill(10_000), 'SAVE', 'BGSAVE');
  const stats = await engine.info('commandstats');
  const usec = (name: string) => Number(/usec=(\d+)/.exec(stats[`cmdstat_${name}`]!)![1]);
  // Real Redis took 3,834 and 387 microseconds.
  expect(usec('save') / 3834).toSatisfy((ratio: number) => ratio > 0.5 && ratio < 2);
  expect(usec('bgsave') / 387).toSatisfy((ratio: number) => ratio > 0.5 && ratio < 2);
});

test('writes during a background save copy pages, stay out of the file, and remain to be saved', async () => {
  const engine = await DurableEngine.start('save ""');
  await engine.run(fill(5000), 'BGSAVE', 'SET key:1 later');
  await engine.sleep(100);
  const info = await engine.info();
  expect([info.rdb_changes_since_last_save, Number(info.rdb_last_cow_size) > 0]).toEqual(['1', true]);
  await engine.restart();
  expect(await engine.run('PING')).toBe('LOADING Redis is loading the dataset in memory');
  expect((await engine.info()).loading).toBe('1');
  await engine.sleep(100);
  expect(await engine.run('GET key:1')).toBe('0123456789abcdef');
});

test.each([
  ['a snapshot', '', 'SAVE'],
  ['the AOF', AOF, 'PING'],
  ['a rewritten AOF', AOF, 'BGREWRITEAOF'],
])('%s keeps functions, and nothing that expired while the server was down', async (_name, conf, last) => {
  const engine = await DurableEngine.start(conf);
  await engine.run(LIBRARY, 'SET gone 1 PX 500', 'INCR gone', 'SET kept 1 PX 500', 'PERSIST kept');
  await engine.run('HSET h a 1 b 2 c 3', 'HPEXPIRE h 500 FIELDS 2 a b', 'HPERSIST h FIELDS 1 b', last);
  await engine.sleep(100);
  engine.server.process.kill();
  await engine.sleep(1000);
  await engine.restart();
  await engine.sleep(10);
  expect(await engine.run('MGET gone kept')).toEqual([null, '1']);
  expect(await engine.run('HMGET h a b c')).toEqual([null, '2', '3']);
  expect(await engine.run('FCALL seven 0')).toBe(7);
});

test('a power cut takes the last second under everysec, unless WAITAOF has answered', async () => {
  const engine = await DurableEngine.start(AOF);
  await engine.run('SET a 1');
  expect(await engine.run('WAITAOF 1 0 0')).toEqual([1, 0]);
  await engine.run('SET b 2');
  expect(await engine.run('WAITAOF 1 0 500')).toEqual([0, 0]);
  engine.disk.losePower();
  await engine.restart();
  expect(await engine.run('MGET a b')).toEqual(['1', null]);
});

test('under appendfsync no, the kernel writes the file out after half a minute', async () => {
  const engine = await DurableEngine.start(`${AOF}appendfsync no`);
  await engine.run('SET a 1');
  await engine.sleep(31_000);
  await engine.run('SET b 2');
  await engine.sleep(20_000);
  engine.disk.losePower();
  await engine.restart();
  expect(await engine.run('MGET a b')).toEqual(['1', null]);
});

test('appendfsync always makes a write wait for the disk, and a read not', async () => {
  const engine = await DurableEngine.start(`${AOF}appendfsync always`);
  engine.server.dispatcher.thread.delays = true;
  const { clock } = engine.world;
  await engine.run('GET a');
  const readUs = clock.nowUs;
  await engine.run('SET a 1');
  expect([readUs < 100, clock.nowUs - readUs > 1000]).toEqual([true, true]);
});

test('a torn transaction is dropped whole, or stops the start if truncation is forbidden', async () => {
  const engine = await DurableEngine.start(AOF);
  await engine.run('SET a 1', 'WAITAOF 1 0 0', 'MULTI', 'SET b 2', 'SET c 3', 'EXEC');
  engine.disk.losePower(0.95);
  await engine.restart(`${AOF}aof-load-truncated no`);
  expect(engine.failure![0]).toMatch(/^Unexpected end of file reading the append only file appendonly.aof.1.incr.aof/);
  await engine.restart(AOF);
  await engine.run('SET d 4');
  await engine.restart();
  expect(await engine.run('MGET a b c d')).toEqual(['1', null, null, '4']);
});

test('the AOF is rewritten once it has outgrown its limits', async () => {
  const engine = await DurableEngine.start(`${AOF}auto-aof-rewrite-min-size 1kb`);
  for (let count = 0; count < 100; count++) await engine.run('INCR n');
  await engine.sleep(300);
  const info = await engine.info();
  expect([info.aof_rewrites, Number(info.aof_current_size) < 200]).toEqual(['1', true]);
  await engine.restart();
  expect(await engine.run('GET n')).toBe('100');
});

test('switching the AOF on in a transaction writes each change once', async () => {
  const engine = new Engine();
  const client = engine.connect();
  for (const line of ['MULTI', 'INCR n', 'CONFIG SET appendonly yes', 'INCR n', 'EXEC', 'INCR n'])
    await client.run(line);
  expect(await client.run('WAITAOF 1 0 0')).toEqual([1, 0]);
  expect(
    engine.world
      .disk('redis')
      .list()
      .map(({ path }) => path),
  ).toContain('/data/appendonlydir/appendonly.aof.1.base.rdb');
  const durable = await DurableEngine.start('');
  await durable.run('MULTI', 'INCR n', 'CONFIG SET appendonly yes', 'INCR n', 'EXEC', 'INCR n', 'WAITAOF 1 0 0');
  await durable.restart(AOF);
  expect(await durable.run('GET n')).toBe('3');
});

test('a full disk stops writes and a shutdown, until a retried save works', async () => {
  const engine = await DurableEngine.start('save 1 1');
  engine.disk.fault = 'full';
  await engine.run('SET a 1');
  await engine.sleep(3000);
  expect(await engine.run('SET a 2')).toMatch(/^MISCONF Redis is configured to save/);
  expect(await engine.run('SHUTDOWN')).toBe('ERR Errors trying to SHUTDOWN. Check logs.');
  engine.disk.fault = undefined;
  await engine.sleep(7000);
  expect(await engine.run('SET a 2')).toBe('OK');
});

test('a full disk stops writes to an AOF with nothing lost, and under always ends the server unanswered', async () => {
  const engine = await DurableEngine.start(AOF);
  engine.disk.fault = 'full';
  expect(await engine.run('INCR n', 'INCR n')).toBe('MISCONF Errors writing to the AOF file: No space left on device');
  engine.disk.fault = undefined;
  await engine.sleep(1100);
  await engine.restart(`${AOF}appendfsync always`);
  expect(await engine.run('INCR n')).toBe(2);
  engine.disk.fault = 'full';
  await expect(engine.run('INCR n')).rejects.toThrow('no reply');
  expect(engine.server.process.state).toBe('dead');
});

test('SHUTDOWN NOSAVE ends a busy script, and none of its writes come back', async () => {
  const engine = await DurableEngine.start('appendonly yes\nsave 1 1');
  await engine.run('SET before 1');
  new EngineConnection(engine.world).send(['EVAL', "redis.call('SET','half',1) while true do end", '0']);
  await engine.sleep(6000);
  expect(await engine.run('SHUTDOWN')).toMatch(/^BUSY/);
  await expect(engine.run('SHUTDOWN NOSAVE')).rejects.toThrow('no reply');
  expect(engine.disk.readObject('/data/dump.rdb')).toBeUndefined();
  await engine.restart();
  expect(await engine.run('MGET before half')).toEqual(['1', null]);
});

test('a redis.conf means the same with a BOM, CRLF and capitals', async () => {
  const clean = '# cache\nmaxmemory 100mb\nsave 900 1\nsave 300 10\ndatabases 2\nrequirepass "a b"\n';
  const messy =
    "\xEF\xBB\xBF# cache\r\n\r\n  MaxMemory\t100MB \r\nSAVE 900 1\r\nsave 300 10\r\ndatabases 2\r\nREQUIREPASS 'a b'";
  for (const conf of [clean, messy]) {
    const engine = await DurableEngine.start(conf);
    expect(await engine.run('AUTH "a b"', 'CONFIG GET maxmemory save')).toEqual([
      'maxmemory',
      '104857600',
      'save',
      '900 1 300 10',
    ]);
    expect(await engine.run('SELECT 2')).toBe('ERR DB index is out of range');
  }
});

test('a redis.conf that asks for what is not simulated says so', async () => {
  const { failure } = await DurableEngine.start('tls-port 6380');
  expect(failure!.at(-1)).toBe("changing 'tls-port' is real Redis, but Keydojo does not simulate it");
});

test('CONFIG REWRITE keeps comments, carries settings and users over a restart, and is stable', async () => {
  const engine = await DurableEngine.start('# mine\nmaxmemory 1mb\nMAXMEMORY 2mb\nrename-command KEYS ""');
  await engine.run('CONFIG SET maxmemory 3mb save "" requirepass "x y" hz 20', 'ACL SETUSER app on >pw ~a:* +get');
  const before = await engine.run('CONFIG REWRITE', 'CONFIG GET *');
  const written = engine.disk.systemFiles.get(CONF_PATH)!;
  expect(written).toMatch(/^# mine\nmaxmemory 3mb\nrename-command KEYS ""\n\n# Generated by CONFIG REWRITE\n/);
  await engine.restart();
  expect(await engine.run('AUTH "x y"', 'CONFIG REWRITE', 'CONFIG GET *')).toEqual(before);
  expect(engine.disk.systemFiles.get(CONF_PATH)).toBe(written);
  expect(await engine.run('AUTH app pw', 'GET b')).toMatch(/^NOPERM/);
});

test('a script writes to the log, at the levels that loglevel lets through', async () => {
  const engine = await DurableEngine.start('loglevel warning');
  await engine.run(`EVAL "redis.log(redis.LOG_NOTICE, 'quiet') redis.log(redis.LOG_WARNING, 'loud', 1, {})" 0`);
  expect(engine.log).toEqual(['# loud 1']);
});

test('a rewrite does not put off the next sync', async () => {
  const engine = await DurableEngine.start(AOF);
  await engine.run('SET a 1', 'BGREWRITEAOF', 'SET b 2');
  await engine.sleep(1002);
  engine.disk.losePower();
  await engine.restart();
  expect(await engine.run('MGET a b')).toEqual(['1', '2']);
});

test('loading an AOF that holds a FLUSHALL changes no file', async () => {
  const engine = await DurableEngine.start('appendonly yes');
  await engine.run('INCR n', 'FLUSHALL', 'INCR n', 'SAVE');
  const files = engine.disk.list();
  await engine.restart();
  await engine.sleep(1000);
  expect(engine.disk.list()).toEqual(files);
  expect(await engine.run('GET n')).toBe('1');
});
