import { describe, expect, test } from 'vitest';
import { timeProbes } from '../../bench/time-probes.ts';
import { MEASURED_SIZES, MEASURED_US } from '../../src/engine/time/measured.ts';
import { viewThread } from '../../src/engine/time/view.ts';
import { encodeCommand } from '../../src/resp/encode.ts';
import { plainReply } from '../../src/resp/reply.ts';
import { Engine, type EngineConnection } from '../support/engine.ts';
import { FULL } from '../support/full.ts';

const BIG = 50_000;
const members = Array.from({ length: BIG }, (_, index) => `m${index}`);

async function withBigSet() {
  const engine = new Engine({ delays: true });
  const [first, second, third] = [engine.connect(), engine.connect(), engine.connect()];
  await first.run(['SADD', 'big', ...members]);
  const { clock } = engine.world;
  const timed = async (connection: EngineConnection, command: string | string[]) => {
    const startUs = clock.nowUs;
    await connection.run(command);
    return clock.nowUs - startUs;
  };
  return { engine, clock, first, second, third, timed };
}

describe('the single thread', () => {
  test.each([
    [['FLUSHDB'], false],
    [['FLUSHALL', 'SYNC'], false],
    [['EVAL', "return redis.call('FLUSHDB')", '0'], true],
  ])('%s makes its caller wait for the freeing, and others too: %s', async (command, holdsUp) => {
    const { clock, first, second, timed } = await withBigSet();
    const startUs = clock.nowUs;
    first.send(command);
    await clock.runFor(100);
    expect((await timed(second, 'PING')) > 1000).toBe(holdsUp);
    expect(await second.run('DBSIZE')).toBe(0);
    expect(plainReply((await first.receive()).reply)).toBe('OK');
    expect(clock.nowUs - startUs).toBeGreaterThan(1000);
    expect(await second.run('INFO memory')).toContain(`lazyfreed_objects:${holdsUp ? 0 : 1}\r`);
  });

  test.each([
    ['user-del', 'DEL big'],
    ['server-del', 'SET big small'],
    ['user-flush', 'FLUSHALL'],
    ['expire', 'EXPIRE big -1'],
  ])('lazyfree-lazy-%s takes the freeing out of %s', async (setting, command) => {
    const [plain, lazy] = [await withBigSet(), await withBigSet()];
    await lazy.first.run(`CONFIG SET lazyfree-lazy-${setting} yes`);
    expect(await plain.timed(plain.first, command)).toBeGreaterThan(1000);
    expect(await lazy.timed(lazy.first, command)).toBeLessThan(50);
  });

  test.each([
    ['no', true],
    ['yes', false],
  ])('with lazyfree-lazy-expire %s, a big key that expires holds others up: %s', async (lazily, holdsUp) => {
    const { clock, first, timed } = await withBigSet();
    await first.run(`CONFIG SET lazyfree-lazy-expire ${lazily}`);
    await first.run('PEXPIRE big 50');
    await clock.runUntil(clock.nextEventUs!);
    expect((await timed(first, 'PING')) > 1000).toBe(holdsUp);
  });

  test('makes others wait behind a slow command, in order of arrival, and shows them', async () => {
    const { engine, clock, first, second, third } = await withBigSet();
    const startUs = clock.nowUs;
    first.send(['SMEMBERS', 'big']);
    await clock.runFor(10);
    third.send(['INCR', 'n']);
    await clock.runFor(10);
    second.send(['INCR', 'n']);
    expect([await first.poll(), await second.poll(), await third.poll()]).toEqual([undefined, undefined, undefined]);
    const { running, queue } = viewThread(engine.server);
    expect(running).toMatchObject({ args: ['SMEMBERS', 'big'], port: first.socket.localPort, sinceUs: startUs });
    expect(queue).toEqual([
      { port: third.socket.localPort, sinceUs: startUs + 10 },
      { port: second.socket.localPort, sinceUs: startUs + 20 },
    ]);
    await first.receive();
    expect(clock.nowUs).toBe(running!.untilUs);
    expect([(await second.receive()).reply, (await third.receive()).reply]).toEqual([2, 1]);
    expect(viewThread(engine.server)).toEqual({ running: undefined, queue: [] });
    expect(clock.nextEventUs).toBeUndefined();
  });

  test('runs all that a client sent before it hung up, and lets others in during a long pipeline', async () => {
    const { clock, first, second, third } = await withBigSet();
    first.send(['SMEMBERS', 'big']);
    second.socket.send(encodeCommand(['INCR', 'n']).repeat(5000));
    second.socket.close();
    const meanwhile = Number(await third.run('GET n'));
    expect(meanwhile).toBeGreaterThan(0);
    expect(meanwhile).toBeLessThan(1000);
    await clock.runFor(1e6);
    expect(await third.run('GET n')).toBe('5000');
  });

  test('sends no reply if the server dies first, and a late one if it is frozen', async () => {
    const { engine, clock, first } = await withBigSet();
    const { process } = engine.server;
    first.send(['SCARD', 'big']);
    await clock.runFor(1);
    process.freeze();
    await clock.runFor(1e6);
    expect(await first.poll()).toBeUndefined();
    process.thaw();
    expect((await first.receive()).reply).toBe(BIG);
    first.send(['SCARD', 'big']);
    await clock.runFor(1);
    process.kill();
    await clock.runFor(1e6);
    expect(await first.poll()).toBeUndefined();
  });

  test('holds time still in a transaction, which costs what its commands do', async () => {
    const { first, timed } = await withBigSet();
    const aloneUs = await timed(first, 'SINTERCARD 2 big big');
    for (const line of ['MULTI', 'TIME', 'SUNIONSTORE copy big', 'TIME']) await first.run(line);
    const [before, , after] = (await first.run('EXEC')) as unknown[];
    expect(after).toEqual(before);
    for (const line of ['MULTI', 'SINTERCARD 2 big big', 'SINTERCARD 2 big big']) await first.run(line);
    expect((await timed(first, 'EXEC')) / aloneUs).toBeCloseTo(2, 1);
  });

  test('charges a script for its loops and for its commands', async () => {
    const { first, timed } = await withBigSet();
    expect(await timed(first, ['EVAL', 'return 1', '0'])).toBeLessThan(1000);
    expect(await timed(first, ['EVAL', 'for i = 1, 1e6 do end', '0'])).toBeGreaterThan(2000);
    expect(await timed(first, ['EVAL', "redis.call('DEL', 'big')", '0'])).toBeGreaterThan(2000);
  });

  test.each([
    ['DEL big', true],
    ['SET big v', true],
    ['PEXPIRE big 0', true],
    ['SINTERSTORE big none', true],
    ['FLUSHALL', true],
    ['UNLINK big', false],
    ['FLUSHALL ASYNC', false],
  ])('%s on a big set is slow: %s', async (line, slow) => {
    const { first, timed } = await withBigSet();
    await first.run('CONFIG SET slowlog-log-slower-than 1000');
    await first.run('SLOWLOG RESET');
    expect((await timed(first, line)) > 1000).toBe(slow);
    expect(await first.run('SLOWLOG LEN')).toBe(slow ? 1 : 0);
  });

  test('can be stalled from outside a command, and surcharged for each', async () => {
    const { engine, clock, first, timed } = await withBigSet();
    const { server } = engine;
    server.after(0, () => server.dispatcher.occupy(5000, 'fork'));
    await clock.runFor(0);
    expect(viewThread(server).running?.args).toEqual(['fork']);
    expect(await timed(first, 'PING')).toBeCloseTo(5010, -1);
    server.dispatcher.thread.surchargeUs = () => 20_000;
    expect(await timed(first, 'PING')).toBeCloseTo(20_010, -1);
  });

  test.each([
    [1, 90_000, 110_000],
    [16, 450_000, 900_000],
  ])('serves pipelines of %i at %i to %i requests a second, in few events', async (depth, least, most) => {
    const { world } = new Engine({ delays: true });
    let rounds = 0;
    for (let client = 0; client < 20; client++) {
      const socket = world.spawn('client').connect(6379);
      const ask = () => socket.send(encodeCommand(['GET', 'k']).repeat(depth));
      socket.onData = () => {
        rounds++;
        ask();
      };
      ask();
    }
    await world.clock.runFor(100_000);
    expect(rounds * depth * 10).toBeGreaterThan(least);
    expect(rounds * depth * 10).toBeLessThan(most);
    expect(world.clock.eventsRun / rounds).toBeLessThan(4.1);
  });
});

const sizes = MEASURED_SIZES.filter((size) => size >= 10_000 && (size < 1e6 || FULL));

test.each(sizes)('modelled times on %i elements are within a factor of 2 of the measured ones', async (size) => {
  const modelled = await timeProbes(new Engine().connect(), size);
  expect([...modelled.keys()]).toEqual(Object.keys(MEASURED_US));
  const misses = Object.entries(MEASURED_US)
    .map(([name, row]) => ({ name, ratio: modelled.get(name)! / row[MEASURED_SIZES.indexOf(size)]! }))
    .filter(({ ratio }) => !(ratio >= 0.5 && ratio <= 2));
  expect(misses).toEqual([]);
});
