import { expect, test } from 'vitest';
import { SimulatedCluster } from '../support/cluster.ts';
import { ALL_PORTS, demand, untilClusterIs, untilOnline } from '../topology/layouts.ts';

const FIRST_THIRD = [[0, 5460]];
const DOWN = 'CLUSTERDOWN The cluster is down';

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

test.each([
  { timeoutMs: 15_000, down: [15_200, 22_200], back: [16_300, 23_000] },
  { timeoutMs: 5000, down: [6500, 8100], back: [7600, 8700] },
])(
  'with a node timeout of $timeoutMs ms, a failover takes as long as on real Redis',
  async ({ timeoutMs, ...real }) => {
    const times = { down: [] as number[], back: [] as number[] };
    for (let seed = 1; seed <= 15; seed++) {
      const cluster = await SimulatedCluster.formed({ seed, timeoutMs });
      await cluster.sleep(10_000 + seed * 137);
      const killedMs = cluster.nowMs;
      await cluster.kill(7001);
      await cluster.untilMaster(7004);
      await untilClusterIs(cluster, 'ok', [7003]);
      const [down, back] = cluster.logged(7003, /^Cluster state changed/).slice(-2);
      times.down.push(down!.atMs - killedMs);
      times.back.push(back!.atMs - killedMs);
    }
    for (const moment of ['down', 'back'] as const) {
      expect(median(times[moment])).toBeGreaterThanOrEqual(real[moment][0]!);
      expect(median(times[moment])).toBeLessThanOrEqual(real[moment][1]!);
    }
  },
);

test('a failed master comes back as a replica of its successor', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.ask(7001, 'SET bar 1');
  await cluster.kill(7001);
  await cluster.untilMaster(7004);
  expect(await cluster.ask(7004, 'INCR bar')).toBe(2);
  await cluster.restart(7001);
  await cluster.sleep(20);
  expect(cluster.view(7001)).toMatchObject({ id: cluster.ids.get(7001), masterPort: 7004 });
  await cluster.sleep(3000);
  for (const port of ALL_PORTS) {
    expect(cluster.view(port, 7004)).toMatchObject({ role: 'master', slots: FIRST_THIRD, configEpoch: 7 });
    expect(cluster.view(port, 7001)).toMatchObject({ masterPort: 7004, health: 'ok', slots: [] });
  }
  expect(await cluster.ask(7001, 'DBSIZE')).toBe(1);
});

test('an old master that cannot reach its successor is told of it by the others', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.kill(7001);
  await cluster.untilMaster(7004);
  cluster.cut(7001, 7004);
  await cluster.restart(7001);
  await cluster.sleep(500);
  expect(cluster.view(7001).masterPort).toBe(7004);
  expect(await cluster.ask(7001, 'CLUSTER INFO')).toContain('update_received');
});

test('a master in the minority takes writes for a node timeout, then refuses them, and they are lost', async () => {
  const cluster = await SimulatedCluster.formed();
  cluster.isolate(7001);
  await cluster.sleep(1900);
  expect(await cluster.ask(7001, 'SET bar lost')).toBe('OK');
  await cluster.sleep(1400);
  expect(await cluster.ask(7001, 'SET bar refused')).toBe(DOWN);
  await cluster.untilMaster(7004);
  cluster.world.network.heal();
  await untilOnline(cluster, 7004, 1);
  expect([await cluster.ask(7001, 'DBSIZE'), await cluster.ask(7004, 'GET bar')]).toEqual([0, null]);
});

test('a master that rejoins the majority waits before it serves again, and its replica does not', async () => {
  const cluster = await SimulatedCluster.formed();
  cluster.isolate(7001, 7004);
  await cluster.sleep(10_000);
  expect(cluster.view(7004)).toMatchObject({ role: 'replica' });
  cluster.world.network.heal();
  await cluster.sleep(1800);
  expect([cluster.facts(7001).state, cluster.facts(7004).state]).toEqual(['fail', 'ok']);
  await cluster.sleep(500);
  expect(cluster.facts(7001).state).toBe('ok');
});

test('one master that cannot reach another only suspects it, and takes that back', async () => {
  const cluster = await SimulatedCluster.formed({ conf: 'cluster-ping-interval 500' });
  const reports = () => cluster.ask(7003, `CLUSTER COUNT-FAILURE-REPORTS ${cluster.ids.get(7001)}`);
  cluster.cut(7001, 7002);
  await cluster.sleep(20_000);
  expect([cluster.view(7002, 7001).health, cluster.view(7003, 7001).health]).toEqual(['pfail', 'ok']);
  expect(await reports()).toBe(1);
  cluster.world.network.heal();
  await cluster.sleep(3000);
  expect([cluster.view(7002, 7001).health, await reports()]).toEqual(['ok', 0]);
});

test('without a majority of masters only TAKEOVER promotes a replica', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.kill(7001, 7002);
  await cluster.sleep(10_000);
  expect(cluster.view(7003, 7001).health).toBe('pfail');
  expect(await cluster.ask(7004, 'CLUSTER FAILOVER')).toBe(
    'ERR Master is down or failed, please use CLUSTER FAILOVER FORCE',
  );
  await demand(cluster, 7004, 'CLUSTER FAILOVER FORCE');
  await cluster.sleep(6000);
  expect(cluster.logged(7004, /^Manual failover timed out/)).toHaveLength(1);
  expect(cluster.view(7004).role).toBe('replica');
  await demand(cluster, 7004, 'CLUSTER FAILOVER TAKEOVER');
  // With that, two of three masters can vote for 7005.
  await cluster.untilMaster(7005);
  await untilClusterIs(cluster, 'ok', [7003, 7004, 7005]);
  expect(cluster.view(7003, 7004).slots).toEqual(FIRST_THIRD);
});

test('the replica with more of the data goes first, and the other follows it', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.join(7007, 7001);
  cluster.cut(7001, 7004);
  await cluster.ask(7001, 'SET bar 1');
  await cluster.sleep(1);
  await cluster.kill(7001);
  await cluster.untilMaster(7007);
  await untilOnline(cluster, 7007, 1);
  expect(cluster.logged(7004, /rank.*#1/)).toHaveLength(1);
  expect(await cluster.ask(7004, 'DBSIZE')).toBe(1);
});

test('a replica that has not synchronised since it started stands only if the validity factor is 0', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.kill(7001);
  await cluster.restart(7004);
  await cluster.sleep(30_000);
  expect(cluster.view(7004).role).toBe('replica');
  expect(cluster.logged(7004, /Disconnected from master for longer than allowed/)).not.toEqual([]);
  await cluster.ask(7004, 'CONFIG SET cluster-replica-validity-factor 0');
  await cluster.untilMaster(7004);
});

test('a replica that must not fail over leaves the master its slots, which is cleared when it returns', async () => {
  const cluster = await SimulatedCluster.formed();
  await demand(cluster, 7004, 'CONFIG SET cluster-replica-no-failover yes');
  cluster.freeze(7001);
  await cluster.sleep(15_000);
  expect(await cluster.ask(7002, 'CLUSTER NODES')).toMatch(/:7004@17004 slave,nofailover/);
  cluster.thaw(7001);
  await untilClusterIs(cluster, 'ok');
  expect(cluster.view(7002, 7001)).toMatchObject({ health: 'ok', slots: FIRST_THIRD });
  expect(cluster.logged(7002, /nobody is serving its slots after some time/)).toHaveLength(1);
});

test('an election that gets too few votes is tried again in a new epoch', async () => {
  const cluster = await SimulatedCluster.formed();
  cluster.cut(7004, 7003);
  await cluster.kill(7001);
  await cluster.until('an election', () => cluster.logged(7004, /^Starting a failover/).length === 1);
  await cluster.sleep(5000);
  cluster.world.network.heal();
  await cluster.untilMaster(7004);
  const starts = cluster.logged(7004, /^Starting a failover/);
  expect(starts[1]!.atMs - starts[0]!.atMs).toBeGreaterThan(8000);
  expect(cluster.view(7004).configEpoch).toBe(6 + starts.length);
});

test('a master has one vote in an epoch, and remembers it after a power cut', async () => {
  const cluster = await SimulatedCluster.formed({ timeoutMs: 15_000 });
  // 7005 hears of the first election too late, so it asks in the same epoch.
  for (const port of ALL_PORTS) cluster.world.network.delay('7005', `${port}`, 300_000);
  for (const port of [7004, 7005]) await demand(cluster, port, 'CLUSTER FAILOVER FORCE');
  await cluster.sleep(2000);
  expect(cluster.logged(7003, /denied.*already voted for epoch 7/)).toHaveLength(1);
  expect([cluster.view(7004).role, cluster.view(7005).role]).toEqual(['master', 'replica']);
  await cluster.kill(7003);
  cluster.world.disk('7003').losePower();
  await cluster.restart(7003);
  expect(cluster.facts(7003).vote?.epoch).toBe(7);
});

test('a manual failover holds writes back, and loses none', async () => {
  const cluster = await SimulatedCluster.formed();
  cluster.world.network.delay('7001', '7004', 50_000);
  const blocked = cluster.listener(7001, 'BLPOP hello 0');
  await cluster.ask(7001, 'INCR bar');
  await demand(cluster, 7004, 'CLUSTER FAILOVER');
  await cluster.sleep(40);
  expect(await cluster.ask(7001, 'INCR bar')).toBe(2);
  await cluster.sleep(20);
  expect(await cluster.ask(7001, 'GET bar')).toBe('2');
  expect(await cluster.ask(7001, 'INCR bar')).toBe('MOVED 5061 127.0.0.1:7004');
  expect(await cluster.ask(7004, 'GET bar')).toBe('2');
  expect(blocked).toEqual(['MOVED 866 127.0.0.1:7004']);
});

test('a manual failover that gets no votes lets the master write again', async () => {
  const cluster = await SimulatedCluster.formed({ timeoutMs: 15_000 });
  cluster.isolate(7001, 7004);
  await demand(cluster, 7004, 'CLUSTER FAILOVER');
  await cluster.sleep(10);
  const sinceMs = cluster.nowMs;
  expect(await cluster.ask(7001, 'SET bar 1')).toBe('OK');
  expect(cluster.nowMs - sinceMs).toBeCloseTo(5050, -2.2);
});

test.each([
  ['', 1],
  ['cluster-migration-barrier 2', 0],
  ['cluster-allow-replica-migration no', 0],
])('a spare replica moves to a master that lost its own, unless told not to: %s', async (setting, moved) => {
  const cluster = await SimulatedCluster.formed();
  await cluster.join(7007, 7001);
  if (setting !== '') for (const port of [7004, 7007]) await demand(cluster, port, `CONFIG SET ${setting}`);
  await cluster.kill(7005);
  await cluster.sleep(30_000);
  expect([7004, 7007].filter((port) => cluster.view(port).masterPort === 7002)).toHaveLength(moved);
});
