import { afterEach, describe, expect, it, vi } from 'vitest';
import { compileModule } from '../../src/sandbox/compile.ts';
import { EPOCH_MS, labWith, resultOf } from '../support/code.ts';

const gives = (_: string, body: string, expected: unknown) => expect(resultOf(body)).resolves.toEqual(expected);

afterEach(() => vi.unstubAllEnvs());

describe('ioredis in the sandbox', () => {
  // biome-ignore format: a table
  it.each<[string, string, unknown]>([
    ['runs a transaction', `return redis.multi().set('a', 1).incr('a').exec()`, [[null, 'OK'], [null, 2]]],
    ['aborts one whose watched key changed', `await redis.watch('a'); await redis.duplicate().set('a', 1); return redis.multi().incr('a').exec()`, null],
    ['keeps an error inside its pipeline', `const r = await redis.pipeline().set('a', 'x').incr('a').get('a').exec(); return [r[1][0].name, r[2]]`, ['ReplyError', [null, 'x']]],
    ['defines a command', `redis.defineCommand('twice', { numberOfKeys: 0, lua: 'return ARGV[1] * 2' }); return [await redis.twice(2), await redis.twice(4)]`, [4, 8]],
    ['gets messages', `const s = redis.duplicate(); await s.subscribe('c'); redis.publish('c', '안녕'); return new Promise((r) => s.on('message', (...m) => r(m)))`, ['c', '안녕']],
    ['blocks until a push', `setTimeout(() => redis.rpush('q', 'job'), 500); return redis.duplicate().blpop('q', 0)`, ['q', 'job']],
    ['scans as a stream', `for (let n = 0; n < 50; n++) await redis.set(n, 1); const keys = new Set(); for await (const page of redis.scanStream()) page.forEach((k) => keys.add(k)); return keys.size`, 50],
    ['carries any bytes', `await redis.set('b', Buffer.from([0, 255, 128])); return [...(await redis.getBuffer('b'))]`, [0, 255, 128]],
    ['reconnects', `const id = await redis.client('ID'); await redis.duplicate().client('KILL', 'ID', id); return (await redis.client('ID')) > id`, true],
    ['pipelines by itself', `const r = new Redis('redis://localhost:6379/1', { enableAutoPipelining: true }); return Promise.all([r.incr('a'), r.incr('a')])`, [1, 2]],
    ['lets a failure be caught in each usual way', `const bad = () => redis.call('NOPE'); const p = bad(); try { await p } catch {} await bad().then(() => 1).catch(() => 2); await Promise.allSettled([bad()]); return Promise.all([bad(), bad()]).catch(() => 'caught')`, 'caught'],
  ])('%s', gives);
});

describe('what code expects of Node', () => {
  // biome-ignore format: a table
  it.each<[string, string, unknown]>([
    ['has base64url', `return [Buffer.from([251, 255]).toString('base64url'), [...Buffer.from('-_8', 'base64url')], require('crypto').randomBytes(16).toString('base64url').length]`, ['-_8', [251, 255], 22]],
    ['converts text of any length and script', `const texts = ['', 'a\\0', 'é', '한🍕', 'x'.repeat(70000)]; await redis.rpush('l', texts); return (await redis.lrange('l', 0, -1)).map((text, at) => [text === texts[at], Buffer.byteLength(text)])`, [[true, 0], [true, 2], [true, 2], [true, 7], [true, 70000]]],
    ['aborts once, with a reason', `const c = new AbortController(); const seen = []; const s = AbortSignal.any([c.signal]); s.addEventListener('abort', () => seen.push(s.reason)); c.abort('a'); c.abort('b'); return seen`, ['a']],
    ['cuts a sleep short', `const start = Date.now(); return require('timers/promises').setTimeout(900, 1, { signal: AbortSignal.timeout(50) }).catch((e) => [e.name, e.cause.name, Date.now() - start])`, ['AbortError', 'TimeoutError', 50]],
    ['stops waiting for an event', `const { once, EventEmitter } = require('events'); const bus = new EventEmitter(); return once(bus, 'x', { signal: AbortSignal.timeout(5) }).catch((e) => [e.code, bus.eventNames()])`, ['ABORT_ERR', []]],
    ['waits for an event', `return require('events').once(redis.duplicate(), 'ready').then(() => 'ready')`, 'ready'],
    ['promisifies', `const { promisify } = require('util'); await promisify(setTimeout)(5); return promisify(redis.incr).call(redis, 'n')`, 1],
  ])('%s', gives);

  it('exports every name of one declaration', () => {
    const exports = {};
    new Function('exports', compileModule('export const a: number = 1, b = [a, 2],\nc = b.length;'))(exports);
    expect(exports).toEqual({ a: 1, b: [1, 2], c: 2 });
  });
});

describe('time and randomness', () => {
  it('fires timers in the order of Node, on the clock of the lab', async () => {
    const body = `const seen = []; const start = Date.now();
      const tick = setInterval(() => seen.push('tick'), 400);
      clearTimeout(setTimeout(() => seen.push('never'), 1));
      setImmediate(() => seen.push('immediate')); process.nextTick(() => seen.push('next'));
      await (await import('node:timers/promises')).setTimeout(1000); clearInterval(tick);
      return [seen, Date.now() - start];`;
    expect(await resultOf(body)).toEqual([['next', 'immediate', 'tick', 'tick'], 1000]);
  });

  it.each(['Asia/Seoul', 'America/Los_Angeles'])('keeps Date in UTC on a host in %s', async (zone) => {
    vi.stubEnv('TZ', zone);
    const body = `return [new Date().getHours(), +new Date(2030, 0, 7), +new Date('2030-01-07T00:00:00'), +new Date('Jan 7, 2030'), +new Date('2030-01-07T09:00+09:00'), new Date().getTimezoneOffset()]`;
    expect(await resultOf(body)).toEqual([0, EPOCH_MS, EPOCH_MS, EPOCH_MS, EPOCH_MS, 0]);
  });

  it('draws the same numbers for a seed, and others for another seed or instance', async () => {
    const body = 'return [Math.random(), crypto.randomUUID()]';
    const first = await resultOf(body);
    expect(await resultOf(body)).toEqual(first);
    expect(await resultOf(body, 2)).not.toEqual(first);
    expect((await (await labWith(body)).call('B', 'f')).value).not.toEqual(first);
  });
});

describe('the database', () => {
  const failureOf = (sql: string) => `return db.query(${JSON.stringify(sql)}).catch((error) => error.message)`;
  const endless = expect.stringContaining('seems never to end');

  // biome-ignore format: a table
  it.each<[string, string, unknown]>([
    ['keeps types', `return db.query('SELECT ? a, ? b, ? c, ? d', [1.5, '007', null, '한🍕'])`, [{ a: 1.5, b: '007', c: null, d: '한🍕' }]],
    ['takes now from the lab', `return db.query("SELECT date('now') a, CURRENT_TIMESTAMP b")`, [{ a: '2030-01-07', b: '2030-01-07 00:00:00' }]],
    ['queues what exceeds its capacity', `const start = Date.now(); return Promise.all([1, 2, 3].map(() => db.query('SELECT 1').then(() => Date.now() - start)))`, [11, 11, 21]],
    ['names a mistake', failureOf('SELECT * FROM nope'), 'SQL error: no such table: nope'],
    ['refuses two statements', failureOf('SELECT 1; SELECT 2'), 'SQL error: send one SQL statement at a time'],
    ['runs a recursion that ends', failureOf('WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 2 OR x IN (2, 3)) SELECT sum(x) s FROM c'), [{ s: 10 }]],
    ['runs one that ends by LIMIT', failureOf('WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 3) SELECT sum(x) s FROM c'), [{ s: 6 }]],
    ['stops one that does not', failureOf('WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT count(*) FROM c'), endless],
    ['stops one with a useless condition', failureOf('with c(x) as (values (1) union all select (x) from c where x > 0) select max(x) from c'), endless],
  ])('%s', gives);

  it('keeps other instances out of a transaction', async () => {
    const lab = await labWith(`await db.query('BEGIN'); const [{ n }] = await db.query('SELECT count(*) n FROM t');
      await db.query('INSERT INTO t VALUES (?)', [n]); await db.query('COMMIT'); return n;`);
    const calls = lab.instances.map((instance) => lab.start(instance, 'f', []));
    await lab.finish(calls);
    expect(calls.map(({ value }) => value)).toEqual([0, 1]);
  });

  it('rolls back the transaction of an instance that dies', async () => {
    const lab = await labWith(
      `if (x) { await db.query('BEGIN'); await db.query('INSERT INTO t VALUES (1)'); } return db.query('SELECT n FROM t')`,
    );
    await lab.call('A', 'f', true);
    await lab.restart('A');
    expect((await lab.call('B', 'f', false)).value).toEqual([]);
  });
});

describe('isolation', () => {
  // biome-ignore format: a table
  it.each<[string, string, unknown]>([
    ['has no way out among its globals', `return ['fetch', 'XMLHttpRequest', 'WebSocket', 'WebAssembly', 'bridge', 'std', 'os', 'require'].filter((name) => name in Function('return this')())`, []],
    ['has an empty environment', 'return [process.env, typeof process.binding]', [{}, 'undefined']],
    ['refuses other modules', `return ['node:fs', 'child_process', 'net', 'constructor', '../db'].filter((name) => { try { return require(name) } catch {} })`, []],
  ])('%s', gives);

  it('shares nothing between instances, restarts or runs', async () => {
    const body = 'Object.prototype.count = (globalThis.count ?? 0) + 1; return count';
    for (let run = 0; run < 2; run++) {
      const lab = await labWith(body);
      const counts = [];
      for (const instance of ['A', 'A', 'B']) counts.push((await lab.call(instance, 'f')).value);
      await lab.restart('A');
      expect([...counts, (await lab.call('A', 'f')).value]).toEqual([1, 2, 1, 1]);
    }
  });
});
