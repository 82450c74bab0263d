import { expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import { Engine } from '../support/engine.ts';

const MB = 1024 * 1024;
const LAST_BIT = 2 ** 32 - 1;

async function withHugeBitmap(budget?: MemoryBudget) {
  const engine = new Engine({ budget });
  const client = engine.connect();
  await client.run(`SETBIT k ${LAST_BIT} 1`);
  return { engine, client };
}

test('a bitmap of 512 MB counts as Redis would count it, yet takes almost no real memory', async () => {
  const before = process.memoryUsage().arrayBuffers;
  const { engine, client } = await withHugeBitmap(new MemoryBudget(4096 * MB));
  expect(Math.round(engine.server.memory.dataBytes / MB)).toBe(640);
  const replies = [];
  for (const line of [
    'COPY k twin',
    'BITOP NOT inverse k',
    'SETBIT inverse 9 0',
    'BITCOUNT inverse',
    'BITPOS inverse 0 2',
    'BITOP XOR all inverse twin',
    'BITCOUNT all',
    'BITPOS twin 1',
  ]) {
    replies.push(await client.run(line));
  }
  expect(replies).toEqual([1, 512 * MB, 1, LAST_BIT - 1, LAST_BIT, 512 * MB, LAST_BIT, LAST_BIT]);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(8 * MB);
});

test.each([
  `SETBIT other ${LAST_BIT} 1`,
  `BITFIELD other SET u1 ${LAST_BIT} 1`,
  'SETRANGE other 536870911 x',
  'COPY k other',
  'BITOP NOT other k',
])('%s is refused once the budget is spent, and changes nothing', async (line) => {
  const { client } = await withHugeBitmap();
  expect(await client.run(line)).toMatch(/^ERR Keydojo limit: all data together/);
  expect([await client.run('KEYS *'), await client.run('BITCOUNT k')]).toEqual([['k'], 1]);
});

test('a huge bitmap can be replaced by one of its own size', async () => {
  const { client } = await withHugeBitmap();
  expect([await client.run('BITOP NOT k k'), await client.run('BITCOUNT k')]).toEqual([512 * MB, LAST_BIT]);
});

test.each(['GET k', 'MGET k', 'GETRANGE k 0 -1', 'GETDEL k', 'GETSET k v', 'SET k v GET', 'GETEX k PXAT 1'])(
  '%s is refused as too large a reply, and the value stays',
  async (line) => {
    const { client } = await withHugeBitmap();
    expect(await client.run(line)).toMatch(/^ERR Keydojo limit: a reply/);
    expect(await client.run('STRLEN k')).toBe(512 * MB);
  },
);

test("a huge string gets Redis's own refusal where Redis has one", async () => {
  const { client } = await withHugeBitmap();
  expect(await client.run('INCR k')).toBe('ERR value is not an integer or out of range');
  expect(await client.run('INCRBYFLOAT k 1')).toBe('ERR value is not a valid float');
  expect(await client.run('LCS k k')).toMatch(/^ERR Insufficient memory/);
  expect(await client.run('PFCOUNT k')).toMatch(/^WRONGTYPE/);
  await client.run(['SETRANGE', 'k', '0', `HYLL\x01${'\0'.repeat(10)}\x80`]);
  expect(await client.run('PFCOUNT k')).toMatch(/^INVALIDOBJ/);
});

test('LCS stays within seconds even when proto-max-bulk-len is raised', async () => {
  const engine = new Engine();
  const client = engine.connect();
  engine.server.settings['proto-max-bulk-len'] = 64 * 1024 * MB;
  await client.run('SETRANGE k 99999 x');
  expect(await client.run('LCS k k')).toMatch(/^ERR Keydojo limit: the lengths/);
});
