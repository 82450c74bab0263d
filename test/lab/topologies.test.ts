import { describe, expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { liveInputs } from '../../src/lab/log.ts';
import { DEFAULT_WORKLOAD, type Workload } from '../../src/lab/traffic/workload.ts';
import { viewDashboard } from '../../src/lab/views/dashboard.ts';
import { type EventEntry, viewEvents } from '../../src/lab/views/events.ts';
import { completeNodes, listKeys } from '../../src/lab/views/keys.ts';
import { probe } from '../../src/lab/views/probe.ts';
import { viewSlots } from '../../src/lab/views/slots.ts';
import { statusOf } from '../../src/lab/views/status.ts';
import { viewTimeline } from '../../src/lab/views/timeline.ts';
import { viewTopology } from '../../src/lab/views/topology.ts';
import { say, startLab } from './support.ts';

const workload = (send: string[], more: Partial<Workload> = {}) => ({
  w: { ...DEFAULT_WORKLOAD, rate: 50, timeoutMs: 300, mix: [{ weight: 1, send }], ...more },
});
const figuresOf = ({ run }: Lab) => run.traffic!.figures(run.traffic!.latest('w')!);
const rolesOf = ({ run }: Lab) => viewTopology(run).nodes.map(({ role, state }) => role ?? state);
const keysOn = ({ run }: Lab, port?: number) => listKeys(run, { port, db: 0, filter: '', cursor: 0, limit: 9 }).rows;

describe('forming', () => {
  test('a replicated lab is in step at once, with the lines for all nodes and for one', async () => {
    const layout = { spares: 1, nodeConf: { 7003: 'replica-priority 0' } };
    const lab = await startLab({ topology: 'replicated', conf: 'maxmemory 50mb', layout });
    expect(await say(lab, 'SET k v', 'WAIT 2 0')).toBe('(integer) 2');
    expect(await say(lab, ':conf 7003')).toBe(
      'port 7003\nreplicaof 127.0.0.1 7001\nmaxmemory 50mb\nreplica-priority 0',
    );
    expect(await say(lab, ':connect 7004', 'GET k')).toBe('(nil)');
    expect(await say(lab, 'REPLICAOF 127.0.0.1 7001', ':wait 7s', 'GET k')).toBe('"v"');
    const [{ budget }] = lab.run.nodes.all.map(({ server }) => server);
    expect(budget.totalBytes).toBe(4 * budget.usedBytes);
  });

  test('a cluster has its slots and replicas in order, also behind a password', async () => {
    const lab = await startLab({ topology: 'cluster', conf: 'requirepass s\nmasterauth s' });
    expect(lab.run.setupOutputs).toEqual([]);
    expect(viewSlots(lab.run, { port: 7006 }).ranges).toMatchObject([
      { first: 0, last: 5460, port: 7001 },
      { first: 5461, last: 10922, port: 7002 },
      { first: 10923, last: 16383, port: 7003 },
    ]);
    const followed = viewTopology(lab.run).nodes.map(({ replication }) => replication?.master?.port);
    expect(followed.slice(3)).toEqual([7001, 7002, 7003]);
  });

  test('empty nodes become a cluster and are resharded within the lines that ask for it, without flooding the timeline', async () => {
    const lab = await startLab({
      topology: 'cluster',
      layout: { masters: 0, spares: 3 },
      followRedirects: true,
      stepMs: 1,
    });
    const create = 'redis-cli --cluster create 127.0.0.1:7001 127.0.0.1:7002 127.0.0.1:7003';
    expect(await say(lab, create, 'yes')).toContain('[OK] All 16384 slots covered.');
    expect(await say(lab, ':wait 3s', 'SET foo 1')).toMatch(
      /Redirected to slot \[12182\] located at 127.0.0.1:7003\nOK/,
    );
    expect(statusOf(lab.run).port).toBe(7003);
    const [from, to] = completeNodes(lab.run).map(({ id }) => id);
    const { next } = viewEvents(lab.run);
    await say(
      lab,
      `redis-cli --cluster reshard 127.0.0.1:7001 --cluster-from ${from} --cluster-to ${to} --cluster-slots 50 --cluster-yes`,
    );
    expect(viewSlots(lab.run).ranges[0]).toMatchObject({ first: 0, last: 49, port: 7002 });
    expect(viewEvents(lab.run, { cursor: next }).entries.length).toBeLessThan(20);
  });

  test('a topology that cannot settle says why', async () => {
    const { run } = await startLab({ topology: 'replicated', conf: 'requirepass s' });
    expect(JSON.stringify(run.setupOutputs)).toContain('the replicas did not synchronise');
  });
});

describe('faults', () => {
  test('a zone fails as one, and takes the majority of Sentinels with it unless they are spread', async () => {
    const layout = { sentinels: 0, zones: { east: [7001], west: [7002], north: [7003] } };
    const after = async (...zones: string[]) => {
      const lab = await startLab({ topology: 'sentinel', layout });
      await say(lab, ...zones.map((zone) => `:add sentinel ${zone}`), ':wait 5s', ':kill east', ':wait 15s');
      return rolesOf(lab).filter((role) => role === 'master').length;
    };
    expect([await after('east', 'east', 'west'), await after('east', 'west', 'north')]).toEqual([0, 1]);
  });

  test('a node that starts in a zone which is cut off is cut off too', async () => {
    const lab = await startLab({ topology: 'replicated', layout: { zones: { east: [7001, 7002], west: [7003] } } });
    const table = await say(lab, ':partition west', ':add replica west', ':wait 7s', ':nodes');
    expect(table).toMatch(/7004 +west +running +replica +0 +follows 7001, link down/);
  });

  test('one link can be cut, slowed and healed alone, and a typed line waits for a slow reply', async () => {
    const lab = await startLab({ topology: 'replicated' });
    await say(lab, ':partition 7001 | 7002', ':delay 7001 7003 2s', 'SET k v');
    expect([keysOn(lab, 7002), keysOn(lab, 7003)]).toEqual([[], []]);
    await say(lab, ':wait 2s');
    expect([keysOn(lab, 7002).length, keysOn(lab, 7003).length]).toEqual([0, 1]);
    await say(lab, ':heal 7001 7002');
    expect(keysOn(lab, 7002)).toHaveLength(1);
    expect(viewTopology(lab.run).links).toEqual([{ between: ['7001', '7003'], cut: false, delayMs: 2000 }]);
    expect(await say(lab, ':delay client1 7001 300ms', 'GET k')).toBe('"v"');
    expect(await say(lab, ':heal client1', ':partition client1', 'GET k')).toBe('');
    expect(await say(lab, ':heal')).toContain('"v"');
  });

  test("without a port a control acts on the terminal's node, and the panels follow it", async () => {
    const lab = await startLab({ topology: 'replicated' });
    await say(lab, 'SET k v');
    const before = statusOf(lab.run);
    expect(await say(lab, ':connect 7002', ':kill')).toBe('Node 7002 was killed.');
    expect(statusOf(lab.run)).toMatchObject({ port: 7002, server: 'dead' });
    expect(statusOf(lab.run).revision).not.toBe(before.revision);
    expect([keysOn(lab).length, keysOn(lab, 7001).length]).toEqual([0, 1]);
    expect(await say(lab, ':restart', ':log 7002 50')).toContain('Connecting to MASTER 127.0.0.1:7001');
  });

  test('a line that cannot work names the cause, and changes nothing', async () => {
    const lab = await startLab({ topology: 'replicated' });
    for (const [line, cause] of [
      [':kill 7009', '7001, 7002, 7003'],
      [':log 7009', '7001, 7002, 7003'],
      [':connect 6379', '7001, 7002, 7003'],
      [':partition', 'each side'],
      [':partition 7001 | 7001 7002', 'nobody on two'],
      [':partition 7001 | moon', 'called moon'],
      [':delay 7001 7002', 'at most 60s'],
      [':delay 7001 7002 2m', 'at most 60s'],
      [':add sentinel east', 'Write :add'],
      [':wait 1d', 'at most 10m'],
      [':traffic for=1h rate=1 GET k', 'at most 10m'],
      [':traffic via=cluster GET k', 'no cluster'],
      [':rewind 1s', 'from 0s to 0s'],
    ])
      expect(await say(lab, line), line).toContain(cause);
    expect(viewTopology(lab.run)).toMatchObject({ nowMs: 0, links: [], nodes: { length: 3 } });
  });
});

describe('traffic', () => {
  const orders = (...more: string[]) => workload(['INCR orders', ...more], { kept: 'GET orders' });
  const SPLIT = [':traffic start w', ':wait 1s', ':partition 7001 traffic', ':wait 10s', ':heal', ':wait 20s'];

  test('a client left with the old master loses acknowledged writes, and then finds the new one', async () => {
    const lab = await startLab({ topology: 'sentinel', workloads: orders() });
    await say(lab, ...SPLIT);
    const { lostWrites, acknowledgedWrites, sharesByPort } = await figuresOf(lab);
    const [master] = viewTopology(lab.run).masterPorts;
    expect(lostWrites).toBeGreaterThan(490);
    expect(Number((await probe(lab.run, 'GET orders')).value)).toBe(acknowledgedWrites! - lostWrites!);
    expect(Object.keys(sharesByPort)).toEqual(['7001', String(master)]);
    expect(JSON.stringify(viewTimeline(lab.run))).toContain('+odown');
  });

  test('a write that WAIT does not confirm is not acknowledged, so none is lost', async () => {
    const lab = await startLab({ topology: 'sentinel', workloads: orders('WAIT 1 100') });
    await say(lab, ...SPLIT);
    const { lostWrites, errorsByCode } = await figuresOf(lab);
    expect(lostWrites).toBe(0);
    expect(errorsByCode.UNCONFIRMED).toBeGreaterThan(400);
  });

  test.each(['replicated', 'sentinel', 'cluster'] as const)(
    'in a %s lab, reads can go to the replicas',
    async (topology) => {
      const lab = await startLab({
        topology,
        workloads: workload(['GET k{key}'], { reads: 'replicas', durationMs: 1000 }),
      });
      await say(lab, ':bulk 50 SET k{n} v', ':wait 5s', ':traffic w');
      const { errors, sharesByPort } = await figuresOf(lab);
      expect([errors, Object.keys(sharesByPort).join()]).toEqual([
        0,
        topology === 'cluster' ? '7004,7005,7006' : '7002,7003',
      ]);
    },
  );

  test('a cluster client and :bulk follow ASK and MOVED through a migration, where a plain client fails', async () => {
    const lab = await startLab({ topology: 'cluster', workloads: workload(['INCR {foo}n'], { kept: 'GET {foo}n' }) });
    const [from, to] = [7003, 7001].map((port) => lab.run.nodes.at(port)!.server.mode!.facts.id);
    await say(lab, ':traffic start w', ':wait 1s', `CLUSTER SETSLOT 12182 IMPORTING ${from}`, ':connect 7003');
    await say(lab, `CLUSTER SETSLOT 12182 MIGRATING ${to}`, ':bulk 5 SET {foo}{n} v');
    expect(viewSlots(lab.run, { key: '{foo}1' })).toMatchObject({
      moves: [
        { slot: 12182, fromPort: 7003, toPort: 7001, migrating: true, importing: true, keysLeft: 1, keysMoved: 5 },
      ],
      route: { tag: 'foo', crc16: 0xaf96, slot: 12182, ownerPort: 7003, holderPort: 7001, exists: true },
    });
    await say(lab, 'MIGRATE 127.0.0.1 7001 {foo}n 0 1000', ':wait 1s');
    await say(lab, ':connect 7001', `CLUSTER SETSLOT 12182 NODE ${to}`, ':wait 3s');
    const { redirects } = await figuresOf(lab);
    await say(lab, ':wait 1s');
    expect(redirects).toBeGreaterThan(40);
    expect(await figuresOf(lab)).toMatchObject({ errors: 0, timeouts: 0, lostWrites: 0, redirects });
    expect(await say(lab, ':traffic via=7002 for=1s rate=10 GET foo')).toContain('10 × MOVED 12182 127.0.0.1:7001');
  });

  test('a cluster client finds the promoted replica, and one tag puts all the load on one node', async () => {
    const lab = await startLab({ topology: 'cluster', workloads: workload(['SET {foo}{n} v'], { kept: 'DBSIZE' }) });
    await say(lab, ':traffic start w', ':wait 1s');
    expect(await figuresOf(lab)).toMatchObject({ nodeShare: 1, sharesByPort: { 7003: 1 } });
    expect(await say(lab, ':traffic report')).toMatch(
      /load on 7001 +0\.0%\nload on 7002 +0\.0%\nload on 7003 +100\.0%/,
    );
    await say(lab, ':kill 7003');
    expect((await viewDashboard(lab.run, { port: 7003 })).dashboard!.current.figures.lostWrites).toBeUndefined();
    await say(lab, ':wait 15s');
    const { sharesByPort, errorsByCode, lostWrites } = await figuresOf(lab);
    expect([Object.keys(sharesByPort), lostWrites]).toEqual([['7003', '7006'], 0]);
    expect(errorsByCode.ECONNREFUSED).toBeGreaterThan(200);
    expect(viewSlots(lab.run, { port: 7003 })).toMatchObject({ state: undefined, ranges: [] });
  });
});

describe('time', () => {
  test(':step stops at the next event, and the timeline pages through the same story', async () => {
    const lab = await startLab({ topology: 'sentinel' });
    expect(await say(lab, ':kill master', ':step')).toMatch(/^[456]\.\d+ s +700[456] +\+sdown master mymaster/);
    await say(lab, ':wait 500ms');
    expect(viewTopology(lab.run).messages.map(({ message }) => message)).toContain('heartbeat');
    const paged: EventEntry[] = [];
    for (let page = viewEvents(lab.run, { limit: 2 }); ; page = viewEvents(lab.run, { limit: 2, cursor: page.next })) {
      paged.push(...page.entries);
      if (!page.more) break;
    }
    expect(paged).toEqual(viewEvents(lab.run).entries);
    expect(paged.slice(0, 2)).toMatchObject([{ text: ':kill master' }, { port: 7001, kind: 'killed' }]);
    expect(paged.map(({ atMs }) => atMs)).toEqual(paged.map(({ atMs }) => atMs).sort((a, b) => a - b));
  });

  test('a rewind into the middle of a line gives the state of that moment, and undo brings the rest back', async () => {
    const scenario = { topology: 'sentinel', workloads: workload(['INCR n'], { durationMs: 12_000 }) } as const;
    const [lab, live] = [await startLab(scenario), await startLab(scenario)];
    await say(lab, ':freeze 7001', ':traffic w', ':kill 7002');
    const whole = { outputs: lab.run.outputs, view: viewTopology(lab.run) };
    await say(live, ':freeze 7001', ':traffic start w');
    await live.advance(2999);
    await lab.enter(':rewind 3s');
    expect(viewTopology(lab.run)).toEqual(viewTopology(live.run));
    await say(lab, ':thaw', ':wait 10s');
    expect(rolesOf(lab).slice(0, 3)).toEqual(['master', 'replica', 'replica']);
    expect((await figuresOf(lab)).requests).toBe(600);
    for (const inputs of [lab.log.inputs, liveInputs(lab.log.inputs)])
      expect((await Lab.start(lab.run.scenario, { ...lab.log, inputs })).run.outputs).toEqual(lab.run.outputs);
    await say(lab, ':undo', ':undo', ':undo');
    expect({ outputs: lab.run.outputs, view: viewTopology(lab.run) }).toEqual(whole);
  });

  test('rewinds can follow each other and a reset, and each can be undone', async () => {
    const lab = await startLab();
    const value = async (...lines: string[]) => {
      await say(lab, ...lines);
      return (await probe(lab.run, 'GET n')).value;
    };
    expect(await value('INCR n', 'INCR n', 'INCR n', ':rewind -100ms')).toBe('2');
    expect(await value('INCRBY n 10', ':rewind 0.1s')).toBe('1');
    expect(await value(':rewind 0', ':reset')).toBe(null);
    expect(await value(':undo', ':undo', ':undo')).toBe('12');
    expect(await value(':undo', ':undo')).toBe('3');
  });
});

test('checks know which node gave a reply, also to a one-off redis-cli', async () => {
  const { scenario } = (await startLab()).run;
  const lab = await Lab.start({ ...scenario, topology: 'replicated' }, undefined, { historyKeys: [] });
  await say(lab, 'redis-cli -p 7002 GET k', 'GET k');
  expect(lab.run.history!.replies.map(({ port }) => port)).toEqual([7002, 7001]);
});
