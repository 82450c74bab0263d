import { expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import { Engine } from '../support/engine.ts';

// Endless scripts are in scripting.test.ts, and slow patterns in glob.test.ts.

const MB = 1024 * 1024;
const DATA_FULL = /^ERR Keydojo limit: all data together/;
const REPLY_TOO_LARGE = /^ERR Keydojo limit: a reply/;

/** A server with one key that must outlive whatever a test does. */
async function start(budgetBytes?: number) {
  const engine = new Engine({ budget: budgetBytes === undefined ? undefined : new MemoryBudget(budgetBytes) });
  const [client, bystander] = [engine.connect(), engine.connect()];
  await client.run('SET kept safe');
  const expectAlive = async () => expect(await bystander.run('GET kept')).toBe('safe');
  return { engine, client, bystander, expectAlive };
}

test('the last bit of key after key is refused from the second on, until a key is deleted', async () => {
  const { client, expectAlive } = await start();
  expect(await client.run('SETBIT k0 4294967295 1')).toBe(0);
  for (let n = 1; n < 50; n++) expect(await client.run(`SETBIT k${n} 4294967295 1`)).toMatch(DATA_FULL);
  expect([await client.run('DBSIZE'), await client.run('GETBIT k0 4294967295')]).toEqual([2, 1]);
  await client.run('DEL k0');
  expect(await client.run('SETBIT k1 4294967295 1')).toBe(0);
  await expectAlive();
});

test.each([
  ['SADD k a', 'SRANDMEMBER k -9999999999'],
  ['HSET k a 1', 'HRANDFIELD k -9999999999 WITHVALUES'],
  ['ZADD k 1 a', 'ZRANDMEMBER k -9999999999 WITHSCORES'],
])('after %s, %s is refused', async (setup, line) => {
  const { client, expectAlive } = await start();
  await client.run(setup);
  expect([await client.run(line), await client.run('EXISTS k')]).toEqual([expect.stringMatching(REPLY_TOO_LARGE), 1]);
  await expectAlive();
});

test('a few draws of a huge member are refused by their size', async () => {
  const { client, expectAlive } = await start();
  await client.run(['SADD', 's', 'x'.repeat(MB)]);
  expect(await client.run('SRANDMEMBER s -100000')).toMatch(REPLY_TOO_LARGE);
  await expectAlive();
});

test.each([
  ['*1\r\n$99999999999\r\n', 'invalid bulk length'],
  ['*99999999999\r\n', 'invalid multibulk length'],
  ['*1\r\n+DEL\r\n', "expected '$', got '+'"],
  ['DEL "kept\r\n', 'unbalanced quotes in request'],
])('the malformed frame %j ends only its own connection', async (frame, problem) => {
  const { client, expectAlive } = await start();
  client.socket.send(`${frame}DEL kept\r\n`);
  expect((await client.receive()).reply).toEqual({ kind: 'error', text: `ERR Protocol error: ${problem}` });
  await expectAlive();
  expect(client.socket.open).toBe(false);
});

test('a string that doubles by APPEND stops at the budget, and keeps its last length', async () => {
  const { client, expectAlive } = await start(16 * MB);
  let reply = await client.run('APPEND k x');
  let length = 0;
  while (typeof reply === 'number' && reply < 64 * MB) {
    length = reply;
    reply = await client.run(['APPEND', 'k', 'x'.repeat(length)]);
  }
  expect([reply, await client.run('STRLEN k')]).toEqual([expect.stringMatching(DATA_FULL), length]);
  await expectAlive();
});

const MEMBERS = Array.from({ length: 2000 }, (_, n) => `${n}`.padEnd(200, 'x'));

test.each(['COPY s NEW', 'SUNIONSTORE NEW s s', 'ZUNIONSTORE NEW 1 s', 'SORT s ALPHA STORE NEW'])(
  '%s, again and again, stops within one copy of the budget and leaves no half-made key',
  async (line) => {
    const { engine, client, expectAlive } = await start(4 * MB);
    await client.run(['SADD', 's', ...MEMBERS]);
    const replies = [];
    for (let n = 0; n < 20; n++) replies.push(await client.run(line.replace('NEW', `copy${n}`)));
    const made = replies.filter((reply) => typeof reply === 'number').length;
    expect(replies.at(-1)).toMatch(DATA_FULL);
    expect([await client.run('DBSIZE'), await client.run('SCARD s')]).toEqual([made + 2, MEMBERS.length]);
    expect(engine.server.memory.dataBytes).toBeLessThan(5 * MB);
    await expectAlive();
  },
);

test('copies queued in one transaction stop at the budget too', async () => {
  const { engine, client, expectAlive } = await start(4 * MB);
  await client.run(['SADD', 's', ...MEMBERS]);
  await client.run('MULTI');
  for (let n = 0; n < 40; n++) await client.run(`SUNIONSTORE copy${n} s`);
  expect(await client.run('EXEC')).toContainEqual(expect.stringMatching(DATA_FULL));
  expect(engine.server.memory.dataBytes).toBeLessThan(5 * MB);
  await expectAlive();
});

test('a list that SORT multiplies in one command stops at the budget', async () => {
  const { engine, client, expectAlive } = await start(4 * MB);
  await client.run(['RPUSH', 'l', ...MEMBERS]);
  expect(await client.run(`SORT l BY nosort ${'GET # '.repeat(100)} STORE l`)).toMatch(DATA_FULL);
  expect([await client.run('LLEN l'), engine.server.memory.dataBytes < 4 * MB]).toEqual([MEMBERS.length, true]);
  await expectAlive();
});

test('a transaction whose replies add up to gigabytes gets errors for those that do not fit, and its writes stand', async () => {
  const { client, bystander, expectAlive } = await start();
  await client.run(['RPUSH', 'l', 'x'.repeat(8 * MB)]);
  await client.run('MULTI');
  for (let n = 0; n < 1000; n++) await client.run('LRANGE l 0 -1');
  await client.run('INCR n');
  const replies = (await client.run('EXEC')) as unknown[];
  expect([replies.length, replies[999], replies[1000]]).toEqual([1001, expect.stringMatching(REPLY_TOO_LARGE), 1]);
  expect([await client.run('PING'), await bystander.run('GET n')]).toEqual(['PONG', '1']);
  await expectAlive();
});

test.each([
  ['one long string many times', "local s, t = string.rep('x', 2^23), {} for i = 1, 1000 do t[i] = s end return t"],
  ['a table that doubles at each level', 'local t = {1} for i = 1, 60 do t = {t, t} end return t'],
])('a script that returns %s is refused', async (_, script) => {
  const { client, expectAlive } = await start();
  expect(await client.run(['EVAL', script, '0'])).toMatch(/^ERR Keydojo limit: (a reply|the script did more work)/);
  expect(await client.run(['EVAL', 'return 1', '0'])).toBe(1);
  await expectAlive();
});
