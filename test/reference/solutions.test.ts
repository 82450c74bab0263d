// The solutions of the eight fixed exercises, as they are, under Node with real ioredis and real Redis.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import initSqlJs, { type Database, type SqlValue } from 'sql.js';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { AWKWARD_STRINGS } from '../../src/course/code/inputs.ts';
import { compileModule } from '../../src/sandbox/compile.ts';
import { RealRedis } from '../support/real-redis.ts';

type Instance = Record<string, (...args: unknown[]) => Promise<unknown>>;

const KEYBOARD = { id: 1, name: '키보드', price: 19.99 };
const nodeRequire = createRequire(import.meta.url);
const connections: Redis[] = [];
let server: RealRedis;
let admin: Redis;
let database: Database;
let queries: number;

/** So that `new Redis()` reaches this test's server. */
class LocalRedis extends Redis {
  constructor() {
    super(server.port, '127.0.0.1');
    connections.push(this);
  }
}

function rowsOf(sql: string, params: SqlValue[] = []) {
  const [{ columns, values } = { columns: [], values: [] }] = database.exec(sql, params);
  return values.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
}

/** Three copies of a solution. The result gives the copy for the nth call. */
function deploy(folder: string, latencyMs = 5): (nth: number) => Instance {
  const query = async (sql: string, params?: SqlValue[]) => {
    queries++;
    await sleep(latencyMs);
    return rowsOf(sql, params);
  };
  const own: Record<string, unknown> = {
    ioredis: { __esModule: true, default: LocalRedis },
    './db': { db: { query } },
  };
  const code = compileModule(readFileSync(new URL(`../../lessons/${folder}/solution.ts`, import.meta.url), 'utf8'));
  const instances = [0, 1, 2].map(() => {
    const exports: Instance = {};
    new Function('exports', 'require', code)(exports, (name: string) => own[name] ?? nodeRequire(name));
    return exports;
  });
  return (nth) => instances[nth % 3];
}

const atOnce = <T>(count: number, call: (nth: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, nth) => call(nth)));

const allTtls = async () => Promise.all((await admin.keys('*')).map((key) => admin.pttl(key)));

beforeAll(async () => {
  server = await RealRedis.start();
});
afterAll(() => server.stop());

beforeEach(async () => {
  admin = new LocalRedis();
  await admin.flushall();
  queries = 0;
  database = new (await initSqlJs()).Database();
  database.exec(`CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price REAL);
    INSERT INTO products VALUES (1, '키보드', 19.99);
    CREATE TABLE pages (id INTEGER PRIMARY KEY, views INTEGER); INSERT INTO pages VALUES (1, 100), (2, 0)`);
});
afterEach(() => {
  for (const connection of connections.splice(0)) connection.disconnect();
  database.close();
});

it('friend-list lists each friend once, for good', async () => {
  const on = deploy('lost-update/friend-list');
  const friends = AWKWARD_STRINGS;
  await atOnce(friends.length * 2, (nth) => on(nth).addFriend('123', friends[nth % friends.length]));
  expect(((await on(0).getFriends('123')) as string[]).sort()).toEqual([...friends].sort());
  expect(await allTtls()).toEqual([-1]);
});

it('lock has one holder, expires, and is freed only by its token', async () => {
  const on = deploy('locks/lock');
  const old = await on(0).acquire('job', 20);
  await sleep(50);
  const tokens = (await atOnce(30, (nth) => on(nth).acquire('job', 600_000))).filter((token) => token !== null);
  expect(tokens).toHaveLength(1);
  expect(await on(0).release('job', old)).toBe(false);
  expect((await atOnce(6, (nth) => on(nth).release('job', tokens[0]))).filter(Boolean)).toEqual([true]);
  expect(await on(1).acquire('job', 1000)).toBeTypeOf('string');
});

it('look-aside reads the database once, and again when its entry has gone', async () => {
  const on = deploy('look-aside/look-aside');
  await on(0).getProduct(1);
  expect(await atOnce(9, (nth) => on(nth).getProduct(1))).toEqual(Array(9).fill(KEYBOARD));
  expect(queries).toBe(1);
  expect(await allTtls()).toEqual([expect.toSatisfy((ttlMs) => ttlMs > 9000 && ttlMs <= 60_000)]);
  rowsOf('DELETE FROM products');
  await admin.flushall();
  expect(await on(1).getProduct(1)).toBeNull();
});

it('stampede serves fifty calls with one read, after outwaiting a dead loader', async () => {
  const on = deploy('stampede/stampede', 200);
  await admin.set('lock:product:1', 'dead', 'PX', 300);
  expect(await atOnce(50, (nth) => on(nth).getProduct(1))).toEqual(Array(50).fill(KEYBOARD));
  expect(queries).toBe(1);
  expect(await atOnce(3, (nth) => on(nth).getProduct(404))).toEqual([null, null, null]);
});

it('view-counter saves each view once while flushes overlap', async () => {
  const on = deploy('write-behind/view-counter');
  await atOnce(440, (nth) => (nth % 11 === 10 ? on(nth).flush() : on(nth).recordView(1 + (nth % 2))));
  await on(0).flush();
  expect(rowsOf('SELECT views FROM pages ORDER BY id')).toEqual([{ views: 300 }, { views: 200 }]);
  expect(queries).toBeLessThanOrEqual(41 * 2);
});

it('likes accepts each user once', async () => {
  const on = deploy('likes/likes');
  const accepted = await atOnce(100, (nth) => on(nth).like('c1', `user${nth % 20}`));
  expect(accepted.filter((value) => value === true)).toHaveLength(20);
  expect([await on(0).likeCount('c1'), await on(1).likeCount('c2')]).toEqual([20, 0]);
});

it('recent-searches keeps the five latest terms of each user, and no more', async () => {
  const on = deploy('recent-searches/recent-searches');
  const lists = await atOnce(3, async (user) => {
    for (const [nth, term] of [...'gfedcbae'].entries()) {
      await on(nth).record(`user${user}`, term);
      await sleep(3);
    }
    return on(user).recent(`user${user}`);
  });
  expect(lists).toEqual(Array(3).fill([...'eabcd']));
  expect(await admin.zcard('searches:user0')).toBe(5);
});

it('rate-limit allows ten of a burst for each user, and lets its keys expire', async () => {
  const on = deploy('rate-limiting/rate-limit');
  for (const user of ['ana', 'ben'])
    expect((await atOnce(60, (nth) => on(nth).allow(user))).filter((value) => value === true)).toHaveLength(10);
  expect(await allTtls()).toEqual(Array(2).fill(expect.toSatisfy((ttlMs) => ttlMs > 0 && ttlMs <= 60_000)));
});
