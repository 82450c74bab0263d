import { describe, expect, test } from 'vitest';
import { complete } from '../../src/repl/complete.ts';
import { hintForReply } from '../../src/repl/hints.ts';
import type { SessionOptions } from '../../src/repl/session.ts';
import { errorReply } from '../../src/resp/reply.ts';
import { DATA_PORTS, startClusterNodes, untilClusterIs } from '../topology/layouts.ts';
import { SimulatedStage } from '../topology/simulated-stage.ts';
import { Shell } from './shell.ts';

const addresses = (ports: number[]) => ports.map((port) => `127.0.0.1:${port}`).join(' ');
const id = (port: number) => `$(redis-cli -p ${port} cluster myid)`;
const tool = (subcommand: string, rest = '') => `redis-cli --cluster ${subcommand} 127.0.0.1:7001 ${rest}`;

/** Three masters. The key foo is in slot 12182, on 7003, and bar in slot 5061, on 7001. */
async function cluster(options?: SessionOptions, conf = 'save ""', login = '') {
  const stage = new SimulatedStage();
  await startClusterNodes(stage, conf, DATA_PORTS);
  const shell = new Shell(stage, options);
  await shell.enter(`redis-cli ${login} --cluster create ${addresses(DATA_PORTS)} --cluster-yes`);
  await stage.sleep(5000);
  return { stage, shell };
}

describe('redirects', () => {
  test('are followed from redis-cli -c until redis-cli is started without it', async () => {
    const { shell } = await cluster();
    expect(await shell.screen('SET foo 1')).toMatch(/^\(error\) MOVED 12182 127.0.0.1:7003\nHint: .*redis-cli -c/);
    expect(await shell.screen('redis-cli -c -h localhost', 'SET foo 1')).toBe(
      '-> Redirected to slot [12182] located at 127.0.0.1:7003\nOK',
    );
    expect(shell.session.prompt).toBe('127.0.0.1:7003> ');
    expect(await shell.screen('CONNECT 127.0.0.1 7002', 'GET foo')).toMatch(/^-> Redirected.*\n"1"$/);
    expect(await shell.screen('redis-cli -p 7002', 'GET foo')).toContain('MOVED');
  });

  test('that go in a circle are given up', async () => {
    const { shell } = await cluster({ cluster: true });
    await shell.enter(`CLUSTER SETSLOT 5061 MIGRATING ${id(7002)}`);
    const screen = await shell.screen('GET bar');
    expect(screen.match(/-> Redirected/g)).toHaveLength(16);
    expect(screen).toMatch(/\(error\) ASK 5061 .*\nHint: Gave up/);
  });
});

describe('a one-off command', () => {
  test("leaves the terminal's own connection alone, also when it fails or is stopped", async () => {
    const { shell } = await cluster();
    await shell.enter('MULTI');
    expect(await shell.screen('redis-cli -c -p 7002 SET foo -p', 'redis-cli -p 7003 --scan')).toBe('OK\n"foo"');
    expect(await shell.screen('redis-cli -p 7009 PING')).toContain('7009: Connection refused');
    await shell.enter('redis-cli -p 7002 SUBSCRIBE news');
    shell.session.cancel();
    expect(shell.session.prompt).toBe('127.0.0.1:7001(TX)> ');
    expect(await shell.screen('EXEC')).toMatch(/\(empty array\)$/);
  });

  test('that hangs gets a hint, and one that merely blocks does not', async () => {
    const { stage, shell } = await cluster();
    expect(await shell.screen('BLPOP bar 10')).toBe('(nil)');
    stage.world.network.partition('terminal', '7002');
    expect(await shell.screen('redis-cli -p 7002 PING')).toMatch(/^Hint: The server on 7002 has neither read/);
    stage.world.network.heal();
    expect(await shell.screen()).toBe('PONG');
  });

  test.each([
    ['redis-cli -p', "bad number of args for: '-p'"],
    ['redis-cli -p seven', '-p needs a number'],
    ['redis-cli -h elsewhere PING', 'Only simulated servers'],
    ['redis-cli --tls', '"--tls" is not simulated'],
    ['redis-cli --cluster backup 127.0.0.1:7001 x', 'not simulated'],
    ['redis-cli --cluster check elsewhere:7001', 'Only simulated servers'],
    [tool('reshard', '--cluster-slots many'), '--cluster-slots needs a number'],
    [tool('check'), 'not configured as a cluster node'],
    [`SET k ${id(7001)}`, 'cluster support disabled'],
    [`SET k ${id(7009)}`, 'Connection refused'],
    ['SET k $(redis-cli ECHO "a b")', 'one plain word'],
    ['SET k $(redis-cli -p 7001)', 'goes one command'],
  ])('%s is refused with its reason', async (line, reason) => {
    const stage = new SimulatedStage();
    await stage.start(7001, 'save ""');
    const shell = new Shell(stage);
    expect(await shell.screen(line)).toContain(reason);
    expect(await shell.screen('DBSIZE')).toBe('(integer) 0');
  });
});

test('$(redis-cli …) is replaced outside quotes only', async () => {
  const { stage, shell } = await cluster();
  await shell.enter(`RPUSH bar ${id(7002)} "${id(7002)}" '${id(7002)}'`);
  expect(await stage.ask(7001, 'LRANGE bar 0 -1')).toEqual([await stage.ask(7002, 'CLUSTER MYID'), id(7002), id(7002)]);
});

describe('--cluster', () => {
  test('create asks first, and then gives each master its replica', async () => {
    const stage = new SimulatedStage();
    await startClusterNodes(stage);
    const shell = new Shell(stage);
    await shell.enter(
      `redis-cli --cluster create ${addresses([7001, 7002, 7003, 7004, 7005, 7006])} --cluster-replicas 1`,
    );
    expect(shell.session).toMatchObject({
      state: 'asking',
      analysing: false,
      prompt: expect.stringMatching(/^Can I set/),
    });
    expect((await shell.screen('yes')).match(/1 additional replica/g)).toHaveLength(3);
    await untilClusterIs(stage, 'ok');
    expect(await stage.info(7005)).toMatchObject({ master_port: '7002' });
  });

  test('reshard takes its answers from the next lines, moves the keys, and folds its lines', async () => {
    const { stage, shell } = await cluster();
    await shell.enter('MSET {06S}a 1 {06S}b 2');
    const screen = await shell.screen(tool('reshard'), 'many', '100', id(7002), id(7001), 'done', 'yes');
    expect(screen.match(/Moving slot/g)).toHaveLength(20);
    expect(screen.match(/90 more lines/g)).toHaveLength(2);
    expect(screen).toContain('Moving slot 0 from 127.0.0.1:7001 to 127.0.0.1:7002: ..\n');
    expect(await stage.ask(7002, 'MGET {06S}a {06S}b')).toEqual(['1', '2']);
  });

  test('Ctrl+C in the middle of a slot leaves it open, and fix brings its keys together', async () => {
    const { stage, shell } = await cluster();
    await shell.enter(`MSET ${Array.from({ length: 200 }, (_, n) => `{06S}${n} x`).join(' ')}`);
    shell.session.enter(
      tool(
        'reshard',
        `--cluster-from ${id(7001)} --cluster-to ${id(7002)} --cluster-slots 1 --cluster-pipeline 1 --cluster-yes`,
      ),
    );
    while ((await stage.ask(7002, 'DBSIZE')) === 0) await stage.sleep(1);
    shell.session.cancel();
    expect(await shell.screen(tool('check'))).toContain('The following slots are open: 0.');
    expect(await shell.screen(tool('fix'))).toContain('Moving all the 0 slot keys to its owner 127.0.0.1:7001');
    expect(await shell.screen(tool('check'))).not.toMatch(/WARNING|ERR/);
    expect(await stage.ask(7001, 'DBSIZE')).toBe(200);
  });

  test('fix overwrites a key that two nodes hold only when told to', async () => {
    const { stage, shell } = await cluster();
    await shell.enter(
      'MSET bar old {bar}2 x',
      'redis-cli -p 7002',
      `CLUSTER SETSLOT 5061 IMPORTING ${id(7001)}`,
      'ASKING',
      'SET bar new',
    );
    expect(await shell.screen(tool('fix'))).toContain('Target key exists');
    expect(await stage.ask(7001, 'GET bar')).toBe('old');
    await shell.enter(tool('fix', '--cluster-replace'));
    expect(await stage.ask(7001, 'GET bar')).toBe('new');
    expect(await shell.screen(tool('check'))).not.toMatch(/WARNING|ERR/);
  });

  test("fix covers slots that nobody owns, but not a dead master's", async () => {
    const { stage, shell } = await cluster();
    await shell.enter('SET bar 1', 'redis-cli --cluster call 127.0.0.1:7001 CLUSTER DELSLOTS 7 5061');
    expect(await shell.screen(tool('fix'), 'yes', 'yes')).toContain('Covering slot 5061 with 127.0.0.1:7001');
    await untilClusterIs(stage, 'ok', DATA_PORTS);
    await stage.kill(7003);
    expect(await shell.screen(tool('fix'))).toMatch(/7003: Connection refused.*1 unreachable masters is dangerous/s);
  });

  test('rebalance follows the weights, with a password too', async () => {
    const { shell } = await cluster({}, 'save ""\nrequirepass pw', '-a pw');
    const weight = '--cluster-weight $(redis-cli -a pw -p 7002 cluster myid)=1.04';
    await shell.enter(
      'redis-cli -a pw',
      'SET {06S}a 1',
      `redis-cli -a pw --cluster rebalance localhost 7001 ${weight}`,
    );
    expect(await shell.screen('redis-cli -a pw --cluster info 127.0.0.1:7002')).toMatch(
      /^\S+7002 .* 1 keys \| 5606 slots/,
    );
  });

  test('shows how far it came when a node hangs, and ends when that node dies', async () => {
    const { stage, shell } = await cluster();
    stage.freeze(7002);
    const added = await shell.screen('redis-cli --cluster add-node 127.0.0.1:7004 127.0.0.1:7002');
    expect(added).toMatch(/^>>> Adding node.*\nHint: The server on 7002/);
    await stage.kill(7002);
    expect(await shell.screen()).toContain('Server closed the connection');
    expect(shell.session.state).toBe('ready');
  });
});

test.each([
  ['CLUSTER SETSLOT 5 NODE ', ['a1b2', 'c3d4']],
  ['cluster replicate 7002', ['c3d4']],
  [tool('reshard', '--cluster-from c3d4,a'), ['a1b2']],
  ['7001', ['a1b2']],
  ['GET 7001', []],
  ['redis-cli --cluster re', ['rebalance', 'reshard']],
  [tool('reshard', '--cluster-s'), ['--cluster-slots']],
])('Tab after %j offers %j', async (typed, candidates) => {
  const nodes = async () => [
    { id: 'a1b2', port: 7001 },
    { id: 'c3d4', port: 7002 },
  ];
  expect(await complete(typed, { controls: [], keys: async () => [], nodes })).toMatchObject({ candidates });
});

test.each([
  ['GET k', 'ASK 1 127.0.0.1:7002', 'ASKING'],
  ['MGET a b', 'TRYAGAIN Multiple keys request during rehashing of slot', 'Try again'],
  ['MGET a b', "CROSSSLOT Keys in request don't hash to the same slot", 'hash tag'],
  ['GET k', 'CLUSTERDOWN The cluster is down', 'CLUSTER INFO'],
  ['GET k', 'CLUSTERDOWN Hash slot not served', 'no owner'],
  ['DEL k', "READONLY You can't write against a read only replica.", 'ROLE'],
  ['GET k', 'MASTERDOWN Link with MASTER is down', 'stale'],
  ['DEL k', 'NOREPLICAS Not enough good replicas to write.', 'min-replicas-to-write'],
  ['GET k', "ERR unknown command 'GET'", 'A Sentinel holds no data'],
  ['SENTINEL MASTERS', "ERR unknown command 'SENTINEL'", 'Only a Sentinel'],
])('%s answered by %s gets its hint', (line, error, words) => {
  expect(hintForReply(line, line.split(' '), errorReply(error))?.en).toContain(words);
});
