import { expect, test } from 'vitest';
import type { NodeEvent } from '../../src/engine/node-facts.ts';
import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import { encodeCommand } from '../../src/resp/encode.ts';
import { say, startLab } from '../lab/support.ts';
import { Engine } from '../support/engine.ts';
import { FULL } from '../support/full.ts';
import { Inbox, words } from '../support/peer.ts';
import { inOneLine, LONELY_CONF, SENTINEL_CASES } from '../support/sentinel-cases.ts';
import { masterPort, SENTINEL_SCENARIOS, startAll, story, untilLogged } from '../support/sentinel-scenarios.ts';
import { ALL_PORTS, demand, SENTINEL_PORTS, untilOnline } from '../topology/layouts.ts';
import { SimulatedStage } from '../topology/simulated-stage.ts';

async function lonely(conf = LONELY_CONF) {
  const stage = new SimulatedStage();
  await stage.start(7004, conf);
  return stage;
}

/** Sends a line on one lasting connection, and gives the bytes of each reply that has come since the last call. */
function wire(stage: SimulatedStage, port: number) {
  const socket = stage.world.spawn('wire').connect(port);
  const inbox = new Inbox();
  socket.onData = (bytes) => inbox.feed(bytes);
  return async (line: string) => {
    socket.send(encodeCommand(words(line)));
    await stage.sleep(5);
    const replies = [];
    for (let next = inbox.take(); next !== undefined; next = inbox.take()) replies.push(inOneLine(next.raw));
    return replies;
  };
}

const confOf = (stage: SimulatedStage) => stage.world.disk('7004').systemFiles.get(CONF_PATH)!;

function cut(
  stage: SimulatedStage,
  side: readonly number[],
  others = ALL_PORTS.filter((port) => !side.includes(port)),
) {
  for (const a of side) for (const b of others) stage.world.network.partition(String(a), String(b));
}

test.each(Object.entries(SENTINEL_SCENARIOS))('%s', (_, scenario) => scenario(new SimulatedStage()));

test('a Sentinel answers as a real one does, in both protocols', async () => {
  const send = wire(await lonely(), 7004);
  for (const [line, reply] of SENTINEL_CASES) expect.soft(await send(line), line).toEqual([reply]);
});

test('a data node does not know SENTINEL', async () => {
  const client = new Engine().connect();
  expect(await client.run('SENTINEL MASTERS')).toBe(
    "ERR unknown command 'SENTINEL', with args beginning with: 'MASTERS' ",
  );
  expect(await client.run('COMMAND LIST FILTERBY PATTERN sentinel*')).toEqual([]);
  expect(await client.run('ACL SETUSER app +sentinel')).toContain('Unknown command');
});

test('a Sentinel has its own INFO sections, help and log', async () => {
  const stage = await lonely();
  expect(String(await stage.ask(7004, 'INFO all')).match(/(?<=^# )\w+/gm)).toEqual([
    'Server',
    'Clients',
    'Stats',
    'CPU',
    'Sentinel',
  ]);
  expect(await stage.ask(7004, 'SENTINEL HELP')).toContain('CKQUORUM master-name');
  expect(await stage.send(7004, 'SHUTDOWN SAVE')).toBeUndefined();
  expect(story(stage, 7004).slice(3)).toEqual([
    'Running mode=sentinel, port=7004.',
    'Sentinel ID is ID',
    '+monitor master m 0 quorum 2',
    'User requested shutdown...',
    'Sentinel is now ready to exit, bye bye...',
  ]);
  expect(new Set(stage.log(7004).map(({ role }) => role))).toEqual(new Set('X'));
  expect(stage.world.disk('7004').list()).toEqual([]);
});

test('what is not simulated, and numbers past the limit, say so', async () => {
  const stage = await lonely(`${LONELY_CONF}sentinel deny-scripts-reconfig no`);
  expect(await stage.ask(7004, 'SENTINEL SET m notification-script /x')).toContain('does not simulate');
  expect(await stage.ask(7004, 'SENTINEL CONFIG SET resolve-hostnames yes')).toContain('does not simulate');
  expect(await stage.ask(7004, 'SENTINEL SET m failover-timeout 9223372036854775807')).toContain('Keydojo limit');
});

test('the rewritten conf keeps comments and odd names, and is the same after a restart', async () => {
  const stage = await lonely(`# mine\r\nSENTINEL down-after-milliseconds m 7\r\n\r\n${LONELY_CONF}`);
  const odd = '"a b\\nport 1"';
  await demand(stage, 7004, `SENTINEL MONITOR ${odd} 127.0.0.1 0 1`);
  await demand(stage, 7004, `SENTINEL SET ${odd} auth-pass "#\\"x" rename-command CONFIG other`);
  await demand(stage, 7004, 'SENTINEL CONFIG SET announce-port 9 sentinel-pass "p w"');
  const before = confOf(stage);
  expect(before).toMatch(/^port 7004\n# mine\nsentinel down-after-milliseconds m 7\n/);
  expect(before).toContain('\nprotected-mode no\n');
  await stage.restart(7004);
  await demand(stage, 7004, 'SENTINEL FLUSHCONFIG');
  expect(confOf(stage)).toBe(before);
  expect(await stage.ask(7004, 'ROLE')).toEqual(['sentinel', ['m', 'a b\nport 1']]);
});

test.each([
  ['sentinel quorum m 1', 'Unrecognized sentinel configuration statement.'],
  ['sentinel failover-timeout m', 'Unrecognized sentinel configuration statement.'],
  ['sentinel failover-timeout other 1', 'No such master with specified name.'],
  ['sentinel failover-timeout m soon', 'negative or zero time parameter.'],
  ['sentinel monitor m 127.0.0.1 0 2', 'Duplicate master name.'],
  ['sentinel monitor n 127.0.0.1 0 0', 'Quorum must be 1 or greater.'],
  ['sentinel monitor n 127.0.0.1 99999 1', 'Invalid port number.'],
  ['sentinel monitor n localhost 0 1', "Can't resolve instance hostname."],
  ['sentinel myid abc', 'Malformed Sentinel id in myid option.'],
  ['sentinel notification-script m /x', "'notification-script' is real Redis, but Keydojo does not simulate it"],
  ['replicaof 127.0.0.1 7001', "Keydojo does not simulate 'replicaof' on a Sentinel"],
  ['maxclients', 'wrong number of arguments'],
])('a conf with "%s" stops the start', async (line, reason) => {
  await expect(lonely(`${LONELY_CONF}${line}`)).rejects.toThrow(`at line 4\n>>> '${line}'\n${reason}`);
});

test('subscribers and observers hear of a failover, within the times of real Sentinels', async () => {
  const stage = new SimulatedStage();
  await startAll(stage, { downAfterMs: 5000 });
  const events: NodeEvent[] = [];
  for (const port of SENTINEL_PORTS)
    stage.servers.get(port)!.observe({ nodeEvent: (event) => events.push(event) }, true);
  const send = wire(stage, 7004);
  await send('SUBSCRIBE +switch-master');
  await stage.kill(7001);
  const killedMs = stage.nowMs;
  expect((await untilLogged(stage, '+sdown')).atMs - killedMs).toSatisfy((ms) => ms >= 5000 && ms < 5200);
  expect((await untilLogged(stage, '+promoted-slave')).atMs - killedMs).toBeLessThan(6600);
  await untilLogged(stage, '+switch-master', [7004]);
  expect(await send('PING')).toContain('*3 message +switch-master mymaster 127.0.0.1 7001 127.0.0.1 7003');
  expect(events.filter(({ kind }) => kind === 'elected')).toMatchObject([{ epoch: 1, aboutPort: 7001 }]);
  expect(stage.servers.get(7004)!.mode!.facts).toMatchObject({
    currentEpoch: 1,
    masters: [{ port: 7003, health: 'ok', configEpoch: 1, replicaPorts: [7002, 7001], vote: { epoch: 1 } }],
  });
});

test('the majority side of a partition fails over, and the other side loses its writes', async () => {
  const stage = new SimulatedStage();
  await startAll(stage);
  cut(stage, [7001, 7004]);
  await untilLogged(stage, '+failover-end');
  await demand(stage, 7001, 'SET doomed 1');
  expect([await masterPort(stage, 7004), await masterPort(stage, 7005)]).toEqual([7001, 7003]);
  stage.world.network.heal();
  await untilOnline(stage, 7003, 2);
  expect([await masterPort(stage, 7004), await stage.ask(7001, 'GET doomed')]).toEqual([7003, null]);
});

test('a Sentinel that alone cannot see the master changes nothing', async () => {
  const stage = new SimulatedStage();
  await startAll(stage);
  const cutMs = stage.nowMs;
  cut(stage, [7004], [7001]);
  await stage.sleep(40_000);
  stage.world.network.heal();
  await stage.sleep(3000);
  expect(story(stage, 7004, cutMs)).toEqual(['+sdown master mymaster 7001', '-sdown master mymaster 7001']);
});

test.each([7002, 7003])('at equal priority the replica with more data wins, here not %i', async (behind) => {
  const stage = new SimulatedStage();
  await startAll(stage);
  await demand(stage, 7003, 'CONFIG SET replica-priority 100');
  cut(stage, [7001], [behind]);
  await demand(stage, 7001, `SET k ${'v'.repeat(10_000)}`);
  await stage.kill(7001);
  await untilLogged(stage, '+switch-master', [7004]);
  expect(await masterPort(stage, 7004)).toBe(7002 + 7003 - behind);
});

test('a replica that was cut off long before the outage is passed over, whatever its priority', async () => {
  const stage = new SimulatedStage();
  await startAll(stage, { downAfterMs: 1500 });
  cut(stage, [7001], [7003]);
  await stage.ask(7003, 'CLIENT KILL TYPE master');
  await stage.sleep(20_000);
  await stage.kill(7001);
  await untilLogged(stage, '+switch-master', [7004]);
  expect(await masterPort(stage, 7004)).toBe(7002);
});

// Loading Lua and every command takes longer than all the rest.
test.runIf(FULL)('a master that is stuck in a script has the script killed', async () => {
  const stage = new SimulatedStage();
  await startAll(stage, { quorum: 4 });
  expect(await stage.ask(7001, 'EVAL "while true do end" 0')).toContain('Script killed by user');
  await untilLogged(stage, '-sdown master');
});

test('with master-reboot-down-after-period, a restart that nobody missed counts as an outage', async () => {
  const stage = new SimulatedStage();
  await startAll(stage, { downAfterMs: 30_000 });
  await demand(stage, 7004, 'SENTINEL SET mymaster master-reboot-down-after-period 10');
  const beforeMs = stage.nowMs + 1;
  await stage.restart(7001);
  await untilLogged(stage, '-sdown', [7004]);
  expect(story(stage, 7004, beforeMs)).toEqual(
    ['+reboot', '+sdown', '-sdown'].map((event) => `${event} master mymaster 7001`),
  );
});

test('now and then a second Sentinel stands while the first saves its vote, and one of them wins', async () => {
  const storyOf = async (seed: number) => {
    const lab = await startLab(playgroundScenario(seed, 1e12, 'UTC', 'sentinel'));
    await say(lab, ':kill 7001', ':wait 10s');
    return (kind: string) => lab.run.chronicle.since(0).filter((event) => event.kind === kind);
  };
  let events = await storyOf(1);
  for (let seed = 2; seed < 150 && events('election-began').length < 2; seed++) events = await storyOf(seed);
  const [first, second] = events('election-began');
  // Further apart than a request for a vote takes to arrive.
  expect(second!.atUs - first!.atUs).toBeGreaterThan(100);
  expect(events('elected')).toHaveLength(1);
});

test("a promoted replica does not inherit the old master's odown", async () => {
  const stage = new SimulatedStage();
  await startAll(stage);
  await stage.kill(7001);
  const regrouping = () =>
    SENTINEL_PORTS.flatMap((port) => stage.servers.get(port)!.mode!.facts.masters).find(
      ({ failoverState }) => failoverState === 'reconf_slaves',
    );
  await stage.until('a replica is promoted', () => regrouping() !== undefined);
  expect(regrouping()).toMatchObject({ port: 7003, health: 'ok', downPorts: [7001] });
});
