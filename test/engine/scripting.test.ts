import { describe, expect, test } from 'vitest';
import { MemoryBudget } from '../../src/engine/limits.ts';
import type { Effect } from '../../src/engine/observer.ts';
import { Server } from '../../src/engine/server.ts';
import { plainReply } from '../../src/resp/reply.ts';
import { World } from '../../src/world/world.ts';
import { Engine, EngineConnection } from '../support/engine.ts';

const BUSY = 'BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.';
// Copying burns fuel faster than anything else, which keeps these tests short.
const SPIN = "local s = string.rep('a', 1e6) while true do local longer = s .. 'b' end";

const lua = (client: EngineConnection, script: string) => client.run(['EVAL', script, '0']);
const nextReply = async (client: EngineConnection) => plainReply((await client.receive()).reply);

async function setUp(options?: ConstructorParameters<typeof Engine>[0]) {
  const engine = new Engine(options);
  const [caller, other] = [engine.connect(), engine.connect()];
  await other.run('SET precious 1');
  return { engine, caller, other };
}

describe('a script that never ends', () => {
  test('makes others wait, then answers them BUSY, until SCRIPT KILL', async () => {
    const { engine, caller, other } = await setUp();
    caller.send(['EVAL', `\n\n${SPIN}`, '0']);
    caller.send(['PING']);
    other.send(['GET', 'precious']);
    await engine.sleep(4999);
    expect(await other.poll()).toBeUndefined();
    await engine.sleep(1);
    expect((await other.poll())?.raw).toBe(`-${BUSY}\r\n`);
    expect(await other.run('FUNCTION KILL')).toBe(BUSY);
    expect(await caller.poll()).toBeUndefined();
    expect(await other.run('SCRIPT KILL')).toBe('OK');
    expect(await nextReply(caller)).toMatch(
      /^ERR Script killed by user with SCRIPT KILL... script: \w{40}, on @user_script:3\.$/,
    );
    expect(await nextReply(caller)).toBe('PONG');
  });

  test.each([
    'while true do end',
    'while true do pcall(function() while true do end end) end',
    'coroutine.wrap(function() while true do end end)()',
    "while true do redis.call('ping') end",
    "return string.find(string.rep('a', 100), string.rep('a*', 30) .. 'b')",
  ])('can be killed, and costs no data or cached script: %s', async (script) => {
    const { caller, other } = await setUp();
    const digest = (await other.run(['SCRIPT', 'LOAD', "return redis.call('get', 'precious')"])) as string;
    caller.send(['EVAL', script, '0']);
    expect(await other.run('SCRIPT KILL')).toBe('OK');
    expect(await nextReply(caller)).toMatch(/^ERR Script killed/);
    expect(await other.run(['EVALSHA', digest, '0'])).toBe('1');
  });

  test('cannot be killed after a write, and nobody sees that write', async () => {
    const { engine, caller, other } = await setUp();
    const waiter = engine.connect();
    waiter.send(['BLPOP', 'list', '0']);
    await waiter.poll();
    caller.send(['EVAL', `redis.call('rpush', 'list', 1) ${SPIN}`, '0']);
    expect(await other.run('SCRIPT KILL')).toMatch(/^UNKILLABLE /);
    await engine.sleep(3_600_000);
    expect(await other.run('PING')).toBe(BUSY);
    expect(await waiter.poll()).toBeUndefined();
  });

  test('is ended after a write by a server that was told to, which keeps its data', async () => {
    const world = new World({ seed: 1, epochMs: 0, latencyUs: 0 });
    new Server(world.spawn('redis'), { port: 6379, unkillableScriptMs: 30_000 });
    const client = new EngineConnection(world);
    expect(await lua(client, `redis.call('set', 'k', 1) ${SPIN}`)).toMatch(/^ERR Keydojo limit: .* its writes remain/);
    expect(world.clock.unixMs).toBe(35_000);
    expect(await client.run('GET k')).toBe('1');
  });

  test('can be killed after its caller has gone', async () => {
    const { caller, other } = await setUp();
    caller.send(['EVAL', SPIN, '0']);
    caller.socket.close();
    expect(await other.run('PING')).toBe(BUSY);
    expect(await other.run('SCRIPT KILL')).toBe('OK');
    expect(await other.run('PING')).toBe('PONG');
  });

  test('is refused inside a transaction, which goes on', async () => {
    const { caller } = await setUp();
    await caller.run('MULTI');
    await lua(caller, SPIN);
    await caller.run('GET precious');
    expect(await caller.run('EXEC')).toEqual([expect.stringMatching(/^ERR Keydojo limit: /), '1']);
  });

  test('shows in FUNCTION STATS if it is a function, and its library outlives the kill', async () => {
    const { caller, other } = await setUp();
    const code = `#!lua name=lib\nredis.register_function('f', function(_, args) if args[1] then ${SPIN} end return 7 end)`;
    await caller.run(['FUNCTION', 'LOAD', code]);
    caller.send(['FCALL', 'f', '0', 'spin']);
    expect(await other.run('FUNCTION STATS')).toContainEqual([
      'name',
      'f',
      'command',
      ['FCALL', 'f', '0', 'spin'],
      'duration_ms',
      5000,
    ]);
    expect(await other.run('SCRIPT KILL')).toContain('FUNCTION KILL');
    expect(await other.run('FUNCTION KILL')).toBe('OK');
    expect(await other.run('FCALL f 0')).toBe(7);
  });
});

test.each([
  ["local s = 'a' while true do s = s .. s end", /Lua may use at most 256 MB/],
  ["pcall(function() local s = 'a' while true do s = s .. s end end)", /Lua may use at most 256 MB/],
  ["return string.find(string.rep('a', 3e5), string.rep('a?', 3e5))", /too deeply/],
  ['local t = {} t[1] = t t[2] = t return t', /a reply may hold at most/],
  ['error({})', /^ERR unknown error script/],
])('%s is refused, and the next script runs', async (script, refusal) => {
  const { caller } = await setUp();
  expect(await lua(caller, script)).toMatch(refusal);
  expect(await lua(caller, "return redis.call('get', 'precious')")).toBe('1');
});

test('a table that holds itself is cut off with an error', async () => {
  const { caller } = await setUp();
  expect([await lua(caller, 'local t = {} t[1] = t return t')].flat(2000)).toEqual(['ERR reached lua stack limit']);
});

test('a long honest script finishes, and is charged for its work', async () => {
  const { caller } = await setUp();
  const script =
    "local n = 0 for i = 1, 1e7 do n = n + 1 end for i = 1, 1e5 do redis.call('set', 'k' .. i, i) end return n";
  expect(await lua(caller, script)).toBe(1e7);
  const [[, , microseconds]] = (await caller.run('SLOWLOG GET 1')) as number[][];
  expect(microseconds).toBeGreaterThan(100_000);
  expect(microseconds).toBeLessThan(400_000);
});

test('a script cannot write past the memory budget', async () => {
  const { engine, caller } = await setUp({ budget: new MemoryBudget(1_000_000) });
  expect(await lua(caller, "for i = 1, 1e6 do redis.call('rpush', 'list', i) end")).toMatch(
    /^ERR Keydojo limit: all data/,
  );
  expect(engine.server.budget.usedBytes).toBeLessThan(1_010_000);
});

test('one seed gives the same random numbers, addresses and clock', async () => {
  const script = 'return {math.random(1e9), tostring({}), tostring(os.clock())}';
  const [first, again, otherSeed] = await Promise.all(
    [1, 1, 2].map((seed) => lua(new Engine({ seed }).connect(), script)),
  );
  expect(again).toEqual(first);
  expect(otherSeed).not.toEqual(first);
});

test('the commands of a script are propagated together, to whom it says', async () => {
  const { engine, caller } = await setUp();
  const batches: (readonly Effect[])[] = [];
  engine.server.observe({ effects: (effects) => batches.push(effects) }, true);
  await lua(
    caller,
    `redis.call('incr', 'a') redis.call('get', 'a') redis.call('select', 2)
     redis.set_repl(redis.REPL_AOF) redis.call('incr', 'b') redis.set_repl(redis.REPL_NONE) redis.call('incr', 'c')`,
  );
  await caller.run('INCR d');
  expect(batches).toEqual([
    [
      { db: 0, args: ['incr', 'a'], audience: 'all' },
      { db: 2, args: ['incr', 'b'], audience: 'aof' },
    ],
    [{ db: 0, args: ['INCR', 'd'], audience: 'all' }],
  ]);
});

test('EVAL keeps the 500 scripts used last, and SCRIPT LOAD keeps all', async () => {
  const { caller } = await setUp();
  const digestOf = async (script: string) =>
    (await caller.run(['EVAL', 'return redis.sha1hex(ARGV[1])', '0', script])) as string;
  const digests = [await digestOf('return 0'), await digestOf('return 1'), await digestOf('return 2')];
  await caller.run(['SCRIPT', 'LOAD', 'return 0']);
  for (let n = 0; n <= 501; n++) expect(await lua(caller, `return ${n}`)).toBe(n);
  expect(await caller.run(['SCRIPT', 'EXISTS', ...digests])).toEqual([1, 0, 1]);
});

test('compiled code and callbacks outlive garbage collection', async () => {
  const { caller } = await setUp();
  const churn = "for i = 1, 2e4 do local t = {redis.sha1hex(i)} end collectgarbage() return string.format('%d', 2^40)";
  await caller.run(['FUNCTION', 'LOAD', `#!lua name=lib\nredis.register_function('f', function() ${churn} end)`]);
  for (let round = 0; round < 3; round++) {
    expect([await lua(caller, churn), await caller.run('FCALL f 0')]).toEqual(['1099511627776', '1099511627776']);
  }
});
