import { expect } from 'vitest';
import {
  DATA_PORTS,
  demand,
  SENTINEL_PORTS,
  startReplicated,
  startSentinels,
  untilOnline,
} from '../topology/layouts.ts';
import type { Stage } from '../topology/stage.ts';

const CONF = 'save ""\nrepl-diskless-sync-delay 0';
const MASTER = 'master mymaster 7001';
const replica = (port: number, master = 7001) => `slave ${port} @ mymaster ${master}`;

/** A Sentinel's log since a moment, without its saves, addresses and ids. */
export function story(stage: Stage, port: number, sinceMs = 0) {
  return stage
    .log(port, sinceMs)
    .map(({ text }) => text.replace(/127\.0\.0\.1(:\d+)? /g, '').replace(/[\da-f]{40}/g, 'ID'))
    .filter((text) => !text.includes('saved on disk'));
}

/** Waits for a line that starts so, on any of the Sentinels, and tells where and when it came first. */
export async function untilLogged(stage: Stage, start: string, ports = SENTINEL_PORTS, sinceMs = 0) {
  const found = () =>
    ports.flatMap((port) =>
      stage.log(port, sinceMs).flatMap(({ text, atMs }) => (text.startsWith(start) ? { port, atMs } : [])),
    );
  await stage.until(`a Sentinel logs ${start}`, () => found().length > 0);
  return found().sort((a, b) => a.atMs - b.atMs)[0]!;
}

export async function masterPort(stage: Stage, port: number, name = 'mymaster') {
  return Number(((await stage.ask(port, `SENTINEL GET-MASTER-ADDR-BY-NAME ${name}`)) as string[])[1]);
}

const untilNamed = (stage: Stage, master: number, ports = SENTINEL_PORTS) =>
  stage.untilEach(ports, `names ${master}`, async (port) => (await masterPort(stage, port)) === master);

export function fieldsOf(reply: unknown) {
  const items = reply as string[];
  return Object.fromEntries(items.flatMap((name, at) => (at % 2 === 0 ? [[name, items[at + 1]!]] : [])));
}

/** 7003 is the preferred replica, so that every run tells the same story. */
export async function startAll(stage: Stage, options: Parameters<typeof startSentinels>[1] = {}, conf = CONF) {
  await startReplicated(stage, conf);
  await demand(stage, 7003, 'CONFIG SET replica-priority 50');
  await startSentinels(stage, { downAfterMs: 3000, failoverTimeoutMs: 8000, ...options });
}

/** One Sentinel with quorum 1, which needs nobody's vote. */
async function startAlone(stage: Stage, lines: readonly string[] = [], replicas = 2) {
  const options = ['down-after-milliseconds mymaster 2000', 'failover-timeout mymaster 5000', ...lines];
  await stage.start(
    7004,
    ['monitor mymaster 127.0.0.1 7001 1', ...options].map((line) => `sentinel ${line}`).join('\n'),
  );
  await stage.until('it has heard from the replicas', async () => {
    const known = (await stage.ask(7004, 'SENTINEL REPLICAS mymaster')) as string[][];
    return known.filter((each) => fieldsOf(each)['master-link-status'] === 'ok').length === replicas;
  });
}

/** Each holds for real Redis as it does for the simulation. */
export const SENTINEL_SCENARIOS: Record<string, (stage: Stage) => Promise<void>> = {
  async 'a dead master is replaced, and takes writes for a while when it returns'(stage) {
    await startAll(stage);
    await stage.kill(7001);
    const killedMs = stage.nowMs;
    const leader = (await untilLogged(stage, '+failover-end')).port;
    await untilNamed(stage, 7003);
    const steps = story(stage, leader, killedMs).filter((text) => !text.startsWith('-odown'));
    expect(steps.slice(steps.indexOf(`+elected-leader ${MASTER}`))).toEqual([
      `+elected-leader ${MASTER}`,
      `+failover-state-select-slave ${MASTER}`,
      `+selected-slave ${replica(7003)}`,
      `+failover-state-send-slaveof-noone ${replica(7003)}`,
      `+failover-state-wait-promotion ${replica(7003)}`,
      `+promoted-slave ${replica(7003)}`,
      `+failover-state-reconf-slaves ${MASTER}`,
      `+slave-reconf-sent ${replica(7002)}`,
      `+slave-reconf-inprog ${replica(7002)}`,
      `+slave-reconf-done ${replica(7002)}`,
      `+failover-end ${MASTER}`,
      '+switch-master mymaster 7001 7003',
      `+slave ${replica(7002, 7003)}`,
      `+slave ${replica(7001, 7003)}`,
    ]);
    const other = SENTINEL_PORTS.find((port) => port !== leader)!;
    expect(story(stage, other)).toContain(`+config-update-from sentinel ID ${leader} @ mymaster 7001`);
    await untilLogged(stage, '+sdown slave 127.0.0.1:7001');
    await stage.restart(7001);
    const backMs = stage.nowMs;
    await demand(stage, 7001, 'SET stray 1');
    const { atMs } = await untilLogged(stage, '+convert-to-slave');
    expect(atMs - backMs).toBeGreaterThan(9000);
    await untilOnline(stage, 7003, 2);
    expect(await stage.ask(7001, 'GET stray')).toBeNull();
  },

  async 'a quorum without a majority elects nobody, and tries again after twice the timeout'(stage) {
    await startAll(stage, { quorum: 1, failoverTimeoutMs: 3000 });
    await stage.kill(7005, 7006, 7001);
    const killedMs = stage.nowMs;
    const first = await untilLogged(stage, '+try-failover', [7004]);
    const second = await untilLogged(stage, '+vote-for-leader', [7004], first.atMs + 2000);
    expect(second.atMs - first.atMs).toBeGreaterThan(5900);
    const steps = story(stage, 7004, killedMs).filter((text) => !text.startsWith('+sdown sentinel'));
    expect(steps.map((text) => text.replace(/\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}$/, 'DATE'))).toEqual([
      `+sdown ${MASTER}`,
      `+odown ${MASTER} #quorum 1/1`,
      '+new-epoch 1',
      `+try-failover ${MASTER}`,
      '+vote-for-leader ID 1',
      `-failover-abort-not-elected ${MASTER}`,
      'Next failover delay: I will not start a failover before DATE',
      '+new-epoch 2',
      `+try-failover ${MASTER}`,
      '+vote-for-leader ID 2',
    ]);
    expect(await stage.ask(7004, 'SENTINEL CKQUORUM mymaster')).toBe(
      'NOQUORUM 1 usable Sentinels. Not enough available Sentinels to reach the majority and authorize a failover',
    );
    const fields = fieldsOf(await stage.ask(7004, 'SENTINEL MASTER mymaster'));
    expect(fields).toMatchObject({
      flags: 's_down,o_down,master,disconnected,failover_in_progress',
      'failover-state': 'wait_start',
    });
    expect(Object.keys(fields).slice(6, 14).join(' ')).toBe(
      'link-refcount failover-state last-ping-sent last-ok-ping-reply last-ping-reply s-down-time o-down-time down-after-milliseconds',
    );
  },

  async 'replicas with priority 0 are never promoted'(stage) {
    await startReplicated(stage, `${CONF}\nreplica-priority 0`);
    await startAlone(stage);
    expect(await stage.ask(7004, 'SENTINEL FAILOVER mymaster')).toBe('NOGOODSLAVE No suitable replica to promote');
    await stage.kill(7001);
    await untilLogged(stage, '-failover-abort-no-good-slave', [7004]);
    expect(await masterPort(stage, 7004)).toBe(7001);
  },

  async 'a forced failover needs no votes, and the live old master is converted later'(stage) {
    await startAll(stage);
    await stage.kill(7005, 7006);
    await demand(stage, 7004, 'SENTINEL FAILOVER mymaster');
    expect(await stage.ask(7004, 'SENTINEL FAILOVER mymaster')).toBe('INPROG Failover already in progress');
    await untilLogged(stage, '+convert-to-slave slave 127.0.0.1:7001', [7004]);
    const steps = story(stage, 7004);
    expect(steps.slice(steps.indexOf("Executing user requested FAILOVER of 'mymaster'")).slice(1, 5)).toEqual([
      '+new-epoch 1',
      `+try-failover ${MASTER}`,
      '+vote-for-leader ID 1',
      `+elected-leader ${MASTER}`,
    ]);
    await stage.restart(7005);
    await untilNamed(stage, 7003, [7005]);
    expect(fieldsOf(await stage.ask(7005, 'SENTINEL MASTER mymaster'))['config-epoch']).toBe('1');
  },

  async 'a replica that will not be promoted ends the failover'(stage) {
    await startReplicated(stage, `${CONF}\nrename-command SLAVEOF OBEY`);
    await startAlone(stage);
    await demand(stage, 7004, 'SENTINEL FAILOVER mymaster');
    await untilLogged(stage, '-failover-abort-slave-timeout', [7004]);
    await demand(stage, 7004, 'SENTINEL SET mymaster rename-command slaveof OBEY');
    await demand(stage, 7004, 'SENTINEL FAILOVER mymaster');
    await untilLogged(stage, '+failover-end master', [7004]);
  },

  async 'parallel-syncs 1 moves one replica at a time'(stage) {
    await startReplicated(stage, CONF, [...DATA_PORTS, 7005]);
    await startAlone(stage, [], 3);
    await stage.kill(7001);
    await untilLogged(stage, '+switch-master', [7004]);
    const moves = story(stage, 7004).flatMap((text) => /^\+slave-reconf-(\w+)/.exec(text)?.[1] ?? []);
    expect(moves).toEqual(['sent', 'inprog', 'done', 'sent', 'inprog', 'done']);
  },

  async 'a replica that cannot finish does not hold up a failover for ever'(stage) {
    await startReplicated(stage, CONF);
    await demand(stage, 7003, 'CONFIG SET replica-priority 50');
    await demand(stage, 7002, 'CONFIG SET masterauth wrong masteruser nobody');
    await startAlone(stage);
    await stage.kill(7001);
    await untilLogged(stage, '+switch-master', [7004]);
    expect(story(stage, 7004).slice(-7, -2)).toEqual([
      `+slave-reconf-inprog ${replica(7002)}`,
      `+failover-end-for-timeout ${MASTER}`,
      `+failover-end ${MASTER}`,
      `+slave-reconf-sent-be ${replica(7002)}`,
      '+switch-master mymaster 7001 7003',
    ]);
  },

  async 'a replica that follows the wrong master is put right'(stage) {
    await startReplicated(stage, CONF);
    await startAlone(stage);
    await demand(stage, 7003, 'REPLICAOF 127.0.0.1 7002');
    await untilLogged(stage, '+fix-slave-config slave 127.0.0.1:7003', [7004]);
    await untilOnline(stage, 7001, 2);
  },

  async 'a master that calls itself a replica is replaced'(stage) {
    await startReplicated(stage, CONF);
    await startAlone(stage);
    await demand(stage, 7004, 'SENTINEL DEBUG info-period 1000');
    await demand(stage, 7001, 'REPLICAOF 127.0.0.1 7008');
    await untilLogged(stage, '+switch-master', [7004]);
  },

  async 'a quick restart of the master is noticed, and changes nothing'(stage) {
    await startReplicated(stage, CONF);
    await startAlone(stage, ['down-after-milliseconds mymaster 30000']);
    const beforeMs = stage.nowMs;
    await stage.restart(7001);
    await untilLogged(stage, '+reboot', [7004]);
    expect(story(stage, 7004, beforeMs)).toEqual([`+reboot ${MASTER}`]);
  },

  async 'a master is down to a Sentinel that lacks its password'(stage) {
    await stage.start(7001, `${CONF}\nrequirepass secret`);
    await startAlone(stage, [], 0);
    await untilLogged(stage, '+sdown master', [7004]);
    await demand(stage, 7004, 'SENTINEL SET mymaster auth-pass secret');
    await untilLogged(stage, '-sdown master', [7004]);
    expect(story(stage, 7004)).toContain(`+set ${MASTER} auth-pass ******`);
  },

  async 'Sentinels with a password use it among themselves'(stage) {
    await stage.start(7001, CONF);
    const conf =
      'requirepass secret\nsentinel monitor mymaster 127.0.0.1 7001 2\nsentinel down-after-milliseconds mymaster 2000';
    for (const port of [7004, 7005]) await stage.start(port, conf);
    for (const port of [7004, 7005]) await untilLogged(stage, '+sentinel', [port]);
    await stage.kill(7001);
    await untilLogged(stage, '+odown', [7004, 7005]);
    expect(await stage.ask(7004, 'SENTINEL MASTERS')).toBe('NOAUTH Authentication required.');
  },

  async 'a Sentinel that was frozen judges nothing until TILT ends'(stage) {
    await stage.start(7001, CONF);
    await startAlone(stage, [], 0);
    await demand(stage, 7004, 'SENTINEL DEBUG tilt-period 5000');
    await stage.sleep(500);
    const beforeMs = stage.nowMs;
    stage.freeze(7004);
    await stage.kill(7001);
    await stage.sleep(2500);
    stage.thaw(7004);
    await untilLogged(stage, '+tilt', [7004]);
    expect((await stage.info(7004, 'INFO sentinel')).sentinel_tilt).toBe('1');
    await untilLogged(stage, '+sdown', [7004]);
    expect(story(stage, 7004, beforeMs).slice(0, 3)).toEqual([
      '+tilt #tilt mode entered',
      '-tilt #tilt mode exited',
      `+sdown ${MASTER}`,
    ]);
  },

  async 'a restarted Sentinel remembers who it is, whom it knows and that it has voted'(stage) {
    await startAll(stage);
    const id = await stage.ask(7004, 'SENTINEL MYID');
    const askFor = (candidate: string) =>
      stage.ask(7004, `SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 7001 9 ${candidate}`);
    await demand(stage, 7004, 'ACL SETUSER app on nopass +sentinel|masters');
    expect(await askFor('first')).toEqual([0, 'first', 9]);
    await stage.kill(7001, 7005, 7006);
    await stage.restart(7004);
    expect(await stage.ask(7004, 'SENTINEL MYID')).toBe(id);
    expect(await askFor('second')).toEqual([0, '*', 9]);
    expect((await stage.info(7004, 'INFO sentinel')).master0).toContain('slaves=2,sentinels=3');
    expect(await stage.ask(7004, 'ACL DRYRUN app SENTINEL MASTERS')).toBe('OK');
  },

  async 'a new Sentinel at an old address replaces the old one, and a moved one keeps its place'(stage) {
    await startAll(stage);
    const conf = 'sentinel monitor mymaster 127.0.0.1 7001 2';
    const id = await stage.ask(7006, 'SENTINEL MYID');
    await stage.kill(7005, 7006);
    const killedMs = stage.nowMs;
    await stage.start(7005, conf);
    await untilLogged(stage, '+sentinel sentinel', [7004], killedMs);
    await stage.start(7007, `${conf}\nsentinel myid ${id}`);
    await untilLogged(stage, '+sentinel-address-switch', [7004]);
    expect(story(stage, 7004, killedMs).filter((text) => !text.includes('sdown'))).toEqual([
      '+sentinel-invalid-addr sentinel ID 7005 @ mymaster 7001',
      '+sentinel sentinel ID 7005 @ mymaster 7001',
      `+sentinel-address-switch ${MASTER} ip port 7007 for ID`,
    ]);
    expect((await stage.info(7004, 'INFO sentinel')).master0).toContain('sentinels=3');
  },

  async 'two masters that die together are both replaced, over shared links'(stage) {
    await startReplicated(stage, CONF, [7001, 7002]);
    await stage.start(7003, CONF);
    await stage.start(7007, `${CONF}\nreplicaof 127.0.0.1 7003`);
    await untilOnline(stage, 7003, 1);
    const conf = Object.entries({ one: 7001, two: 7003 }).map(
      ([name, port]) =>
        `sentinel monitor ${name} 127.0.0.1 ${port} 2\nsentinel down-after-milliseconds ${name} 3000\nsentinel failover-timeout ${name} 4000`,
    );
    for (const port of SENTINEL_PORTS) await stage.start(port, conf.join('\n'));
    await stage.untilEach(
      SENTINEL_PORTS,
      'knows everyone',
      async (port) => String(await stage.ask(port, 'INFO sentinel')).match(/slaves=1,sentinels=3/g)?.length === 2,
    );
    const [peer] = (await stage.ask(7004, 'SENTINEL SENTINELS one')) as string[][];
    expect(fieldsOf(peer)['link-refcount']).toBe('2');
    await stage.kill(7001, 7003);
    await stage.untilEach(
      SENTINEL_PORTS,
      'names both replicas',
      async (port) =>
        (await masterPort(stage, port, 'one')) === 7002 && (await masterPort(stage, port, 'two')) === 7007,
    );
  },

  async 'a Sentinel told to crash after the promotion does so'(stage) {
    await startReplicated(stage, CONF, [7001, 7002]);
    await startAlone(stage, [], 1);
    await demand(stage, 7004, 'SENTINEL SIMULATE-FAILURE crash-after-promotion');
    await stage.kill(7001);
    await untilLogged(stage, 'Sentinel CRASH', [7004]);
    expect(story(stage, 7004)).toContain(
      'Failure simulation: this Sentinel will crash after promoting the selected replica to master',
    );
    expect(story(stage, 7004).slice(-2)).toEqual([
      `+promoted-slave ${replica(7002)}`,
      'Sentinel CRASH because of SENTINEL simulate-failure',
    ]);
    await stage.restart(7004);
    expect(await masterPort(stage, 7004)).toBe(7002);
  },
};
