import { afterAll, beforeAll, expect, test } from 'vitest';
import { pipeThrough } from '../repl/cli.ts';
import { Client } from '../repl/client.ts';
import { RealRedis } from '../support/real-redis.ts';

// Eight keys, so that one SCAN finds them all, and so that the averages end in exact halves.
const SETUP = [
  ...['CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time 0', 'SET "é\\n" 0123456789abcdefghij'],
  ...['RPUSH list a b c', 'SADD set 1 2', 'HSET hash a 1', 'ZADD zset 1 a', 'XADD log 1-1 a 1'],
  ...['SET empty ""', 'SET none ""', '3 LRANGE list 0 0'],
];

let redis: RealRedis;
const client = new Client(undefined, { piped: true });

const real = (flags: string[], input = '') =>
  pipeThrough('redis-cli', ['-h', '127.0.0.1', '-p', String(redis.port), '--no-raw', ...flags], input);

async function ours(...lines: string[]) {
  const outputs = await client.enter(...lines);
  return {
    stdout: outputs.map((output) => (output.kind === 'reply' && output.stdout) || '').join(''),
    stderr: outputs.map((output) => (output.kind === 'note' ? `${output.text.en}\n` : '')).join(''),
  };
}

/** Keys and types come in an order that Redis draws at random, so lines are sorted within each paragraph. */
const paragraphs = (stdout: string) => stdout.split('\n\n').map((part) => part.split('\n').sort());

async function reset(...lines: string[]) {
  real([], `FLUSHALL\n${lines.join('\n')}\n`);
  await ours('FLUSHALL', ...lines);
}

beforeAll(async () => {
  redis = await RealRedis.start();
});
afterAll(() => redis.stop());

test.each([
  '--scan',
  '--scan --pattern *s* --count 3',
  '--scan --count 0',
  '--bigkeys',
  '--bigkeys --pattern nothing',
  '--memkeys --pattern ????',
  '--memkeys-samples 0 --pattern l*',
  '--hotkeys',
])('%s prints what redis-cli prints', async (line) => {
  await reset(...SETUP);
  const [expected, actual] = [real(line.split(' ')), await ours(line)];
  expect([paragraphs(actual.stdout), actual.stderr]).toEqual([paragraphs(expected.stdout), expected.stderr]);
});

test('--hotkeys without an LFU policy fails in the same words', async () => {
  await reset('CONFIG SET maxmemory-policy noeviction', 'SET k v');
  expect(real(['--hotkeys'])).toMatchObject(await ours('--hotkeys'));
});

test('a typed AUTH does not outlive its connection', async () => {
  const lines = ['ACL SETUSER u on >p +@all', 'AUTH u p', 'CLIENT KILL USER u SKIPME no', 'PING', 'ACL WHOAMI'];
  const { stdout } = real([], `${lines.join('\n')}\n`);
  expect(stdout).toContain('"default"');
  expect((await ours(...lines)).stdout).toBe(stdout);
});
