import { afterAll, beforeAll, expect, test } from 'vitest';
import { Random } from '../../src/world/random.ts';
import { Engine } from '../support/engine.ts';
import type { Connection } from '../support/peer.ts';
import { ask, figures, pipeline, times } from '../support/pipeline.ts';
import { RealRedis } from '../support/real-redis.ts';

const SEED = Number(process.env.SEED ?? 1);
const TOLERANCE = 0.1;
/** One size is drawn from each range. */
const SIZES = [
  [1, 1],
  [2, 20],
  [21, 128],
  [129, 600],
  [601, 20_000],
  [100_000, 100_000],
] as const;
/** Small values are made under many keys, so that growth stands clear of the server's noise and luck evens out. */
const MIN_ELEMENTS = 2000;
const MAX_KEYS = 400;
const MEASURED_KEYS = 20;
const HOUR = 3600;

type Command = unknown[];
/** Draws a shape, and gives the commands that add one element of it. */
type Kind = (random: Random, size: number) => (key: string, index: number) => Command[];

function texts(random: Random, maxLength: number) {
  const longest = random.between(1, maxLength);
  const shortest = random.pick([longest, random.between(1, longest)]);
  return (index: number) => index.toString(36).padStart(random.between(shortest, longest), '_');
}

function integers(random: Random) {
  const step = random.pick([1, -3, 1000, 10_000_000_000]);
  return (index: number) => index * step || 0;
}

const adding =
  (
    draw: (random: Random) => (index: number) => unknown,
    make: (key: string, item: unknown, index: number) => Command[],
  ): Kind =>
  (random) => {
    const item = draw(random);
    return (key, index) => make(key, item(index), index);
  };

const short = (random: Random) => texts(random, 40);
const long = (random: Random) => texts(random, 300);

const stream =
  (grouped: boolean): Kind =>
  (random, size) => {
    const [value, perMs, gapMs] = [texts(random, 100), random.pick([1, 3, 500]), random.pick([1, 7, 1000])];
    const fields = times(random.between(1, 3), (at) => `field${at}`);
    const share = Math.ceil(size / random.between(3, 6));
    return (key, index) => {
      const id = `${1_700_000_000_000 + Math.floor(index / perMs) * gapMs}-${index % perMs}`;
      const commands: Command[] = [['XADD', key, id, ...fields.flatMap((field) => [field, value(index)])]];
      if (grouped && index === 0) commands.push(['XGROUP', 'CREATE', key, 'workers', 0]);
      if (grouped && index < share * 3) {
        commands.push(['XREADGROUP', 'GROUP', 'workers', `worker${index % 3}`, 'STREAMS', key, '>']);
        if (index < share / 2) commands.push(['XACK', key, 'workers', id]);
      }
      return commands;
    };
  };

/** Grows to the size, and then loses most of it again. */
const shrunk =
  (add: (key: string, item: string) => Command, remove: (key: string, item: string) => Command): Kind =>
  (random, size) => {
    const length = random.between(8, 100);
    const item = (index: number) => `${index}`.padStart(length, '_');
    const removals = Math.floor((size * random.between(30, 85)) / 100);
    return (key, index) => [
      add(key, item(index)),
      ...times(index === size - 1 ? removals : 0, (at) => remove(key, item(at))),
    ];
  };

/** All elements in one command. */
const atOnce =
  (name: string, pair: boolean): Kind =>
  (random, size) => {
    const item = texts(random, 80);
    return (key, index) =>
      index > 0 ? [] : [[name, key, ...times(size, (at) => (pair ? [at, item(at)] : [item(at)])).flat()]];
  };

const KINDS: Record<string, Kind> = {
  'string keys': adding(long, (key, item, index) => [['SET', index === 0 ? key : `${key}:${index}`, item]]),
  'integer keys': adding(integers, (key, item, index) => [['SET', index === 0 ? key : `${key}:${index}`, item]]),
  'keys with a TTL': adding(short, (key, item, index) => [
    ['SETEX', index === 0 ? key : `${key}:${index}`, HOUR, item],
  ]),
  'a string grown by APPEND': adding(short, (key, item) => [['APPEND', key, item]]),
  'a bitmap grown by SETBIT': (random) => {
    const step = random.between(1, 200);
    return (key, index) => [['SETBIT', key, index * step, 1]];
  },
  'a HyperLogLog': adding(short, (key, item) => [['PFADD', key, item]]),
  'a list': adding(long, (key, item, index) => [[index % 3 ? 'RPUSH' : 'LPUSH', key, item]]),
  'a list of integers': adding(integers, (key, item) => [['RPUSH', key, item]]),
  'a set of short members': adding(short, (key, item) => [['SADD', key, item]]),
  'a set of long members': adding(long, (key, item) => [['SADD', key, item]]),
  'a set of integers': adding(integers, (key, item) => [['SADD', key, item]]),
  'a hash of integers': adding(short, (key, item, index) => [['HSET', key, item, index * 37]]),
  'a hash of long values': adding(long, (key, item, index) => [['HSET', key, `field:${index}`, item]]),
  'a hash with field TTLs': adding(
    (random) => texts(random, 90),
    (key, item, index) => [['HSETEX', key, ...(index % 4 === 3 ? [] : ['EX', HOUR + index]), 'FIELDS', 1, index, item]],
  ),
  'a sorted set with whole scores': adding(long, (key, item, index) => [['ZADD', key, index * 1001, item]]),
  'a sorted set with fractions': adding(short, (key, item, index) => [['ZADD', key, index / 14, item]]),
  'a set that shrank': shrunk(
    (key, item) => ['SADD', key, item],
    (key, item) => ['SREM', key, item],
  ),
  'a hash that shrank': shrunk(
    (key, item) => ['HSET', key, item, 1],
    (key, item) => ['HDEL', key, item],
  ),
  'a list that shrank': shrunk(
    (key, item) => ['RPUSH', key, item],
    (key) => ['LPOP', key],
  ),
  'a set made at once': atOnce('SADD', false),
  'a hash made at once': atOnce('HSET', true),
  'a sorted set made at once': atOnce('ZADD', true),
  'a stream': stream(false),
  'a stream with a group': stream(true),
};

let redis: RealRedis;
let real: Connection;
const rows: { shape: string; usage: number; growth: number }[] = [];

beforeAll(async () => {
  // Both would allocate while the data is measured.
  redis = await RealRedis.start(['--latency-tracking', 'no', '--slowlog-log-slower-than', '-1']);
  real = redis.connect();
  // The first use of a connection and of these commands allocates for good.
  await measure(
    real,
    times(MIN_ELEMENTS, (at) => ['SET', at, at]),
    ['0'],
  );
});

afterAll(async () => {
  await redis.stop();
  for (const measure of ['usage', 'growth'] as const) {
    const worst = rows.toSorted((a, b) => Math.abs(b[measure]) - Math.abs(a[measure])).slice(0, 5);
    const lines = worst.map((row) => `  ${(100 * row[measure]).toFixed(1)}%  ${row.shape}`);
    console.log([`Worst errors in ${measure}, of ${rows.length} shapes:`, ...lines].join('\n'));
  }
});

/** The buffers of the measuring connection come and go with its traffic, so they are left out. */
async function usedByData(connection: Connection) {
  const replies = await pipeline(connection, [['MULTI'], ['INFO', 'memory'], ['CLIENT', 'INFO'], ['EXEC']]);
  const [info, client] = replies.at(-1) as unknown[];
  const field = (text: unknown, name: string) => Number(new RegExp(`${name}[:=](\\d+)`).exec(String(text))![1]);
  return field(info, 'used_memory') - field(client, 'rbs');
}

async function measure(connection: Connection, commands: Command[], keys: string[]) {
  await ask(connection, 'FLUSHALL');
  const before = await usedByData(connection);
  await pipeline(connection, commands);
  while (connection === real && (await figures(real)).mem_overhead_db_hashtable_rehashing! > 0) await redis.sleep(20);
  const growth = (await usedByData(connection)) - before;
  const usages = await pipeline(
    connection,
    keys.map((key) => ['MEMORY', 'USAGE', key, 'SAMPLES', 0]),
  );
  return { growth, usage: usages.reduce((sum: number, bytes) => sum + Number(bytes), 0) };
}

test.each(Object.keys(KINDS))(
  '%s: MEMORY USAGE and the growth of used_memory are within 10%',
  async (name) => {
    const random = new Random(SEED, name);
    for (const [least, most] of SIZES) {
      const size = random.between(least, most);
      const add = KINDS[name]!(random, size);
      const prefix = 'k'.repeat(random.between(1, 40));
      const keys = times(Math.min(Math.ceil(MIN_ELEMENTS / size), MAX_KEYS), (at) => `${prefix}${at}`);
      const commands = keys.flatMap((key) => times(size, (index) => add(key, index)).flat());
      const measured = keys.slice(0, MEASURED_KEYS);
      const [theirs, ours] = await Promise.all(
        [real, new Engine().connect()].map((connection) => measure(connection, commands, measured)),
      );
      const shape = `${name}, ${size} elements`;
      const row = { shape, usage: ours!.usage / theirs!.usage - 1, growth: ours!.growth / theirs!.growth - 1 };
      rows.push(row);
      const error = Math.max(Math.abs(row.usage), Math.abs(row.growth));
      expect.soft(error, `${shape}: ${JSON.stringify({ ours, theirs })}`).toBeLessThan(TOLERANCE);
    }
  },
  120_000,
);

test.each([
  ['a list of rising numbers', 60_000, (at: number) => ['RPUSH', 'k', at]],
  ['a list of long texts', 5000, (at: number) => ['RPUSH', 'k', `${at}`.padStart(300, '_')]],
  ['a hash of numbered fields', 50_000, (at: number) => ['HSET', 'k', `item:${at}`, 1]],
  ['a set of numbered members', 50_000, (at: number) => ['SADD', 'k', `item:${at}`]],
])('%s: MEMORY USAGE from its default five samples is within 10%', async (_, size, add) => {
  const commands = [['FLUSHALL'], ...times(size, add), ['MEMORY', 'USAGE', 'k']];
  const [theirs, ours] = await Promise.all(
    [real, new Engine().connect()].map(async (each) => Number((await pipeline(each, commands)).at(-1))),
  );
  expect(Math.abs(ours! / theirs! - 1)).toBeLessThan(TOLERANCE);
});
