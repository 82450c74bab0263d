import { expect, test } from 'vitest';
import { SimulatedCluster } from '../support/cluster.ts';
import { ALL_PORTS, demand, startClusterNodes, untilClusterIs } from '../topology/layouts.ts';

const NODES_FILE = '/data/nodes.conf';

test('nodes that meet in a chain all come to know each other, and part their equal epochs', async () => {
  const cluster = new SimulatedCluster();
  await startClusterNodes(cluster);
  for (const port of ALL_PORTS.slice(1)) await demand(cluster, port, `CLUSTER MEET 127.0.0.1 ${port - 1}`);
  await cluster.sleep(30_000);
  for (const port of ALL_PORTS) {
    expect(new Set(cluster.facts(port).nodes.map(({ configEpoch }) => configEpoch)).size).toBe(6);
  }
});

test('of two masters that claim one slot, one keeps it in every view', async () => {
  const cluster = new SimulatedCluster();
  await startClusterNodes(cluster, 'save ""', [7001, 7002]);
  await demand(cluster, 7001, 'CLUSTER ADDSLOTSRANGE 0 9000');
  await demand(cluster, 7002, 'CLUSTER ADDSLOTSRANGE 8000 16383');
  await demand(cluster, 7001, 'CLUSTER MEET 127.0.0.1 7002');
  await cluster.sleep(20_000);
  expect(await cluster.ask(7001, 'CLUSTER SLOTS')).toEqual(await cluster.ask(7002, 'CLUSTER SLOTS'));
  expect(await cluster.ask(7001, 'CLUSTER SLOTS')).toHaveLength(2);
});

test.each(['127.0.0.1 7009', '10.0.0.1 7002'])('a handshake that nobody answers is given up: %s', async (address) => {
  const cluster = await SimulatedCluster.formed();
  for (const _ of [1, 2]) await demand(cluster, 7001, `CLUSTER MEET ${address}`);
  await cluster.sleep(1000);
  expect(String(await cluster.ask(7001, 'CLUSTER NODES')).match(/handshake - 0 0 0 disconnected/g)).toHaveLength(1);
  await cluster.sleep(1200);
  expect(await cluster.ask(7001, 'CLUSTER INFO')).toContain('cluster_known_nodes:6');
});

test('meeting a known node, or oneself, adds nothing', async () => {
  const cluster = await SimulatedCluster.formed();
  for (const port of [7001, 7002]) await demand(cluster, 7001, `CLUSTER MEET 127.0.0.1 ${port}`);
  await cluster.sleep(500);
  expect(await cluster.ask(7001, 'CLUSTER INFO')).toContain('cluster_known_nodes:6');
});

test('one FORGET reaches every node, and for a minute gossip does not bring the node back', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.join(7007);
  const knowing = () => ALL_PORTS.filter((port) => cluster.view(port, 7007) !== undefined);
  await demand(cluster, 7001, `CLUSTER FORGET ${cluster.ids.get(7007)}`);
  await cluster.sleep(5000);
  expect(knowing()).toEqual([]);
  await demand(cluster, 7002, `CLUSTER FORGET ${cluster.ids.get(7007)}`);
  await cluster.sleep(60_000);
  expect(knowing()).toEqual([]);
  await demand(cluster, 7003, 'CLUSTER MEET 127.0.0.1 7007');
  await cluster.sleep(10_000);
  expect(knowing()).toEqual(ALL_PORTS);
});

test('a master that loses its last slot follows the new owner, and so does its replica', async () => {
  const cluster = await SimulatedCluster.formed();
  await cluster.join(7007);
  await cluster.join(7008, 7007);
  await cluster.moveSlot(5061, 7001, 7007);
  await cluster.moveSlot(5061, 7007, 7003);
  await cluster.sleep(3000);
  for (const port of [7007, 7008]) expect(cluster.view(7002, port).masterPort).toBe(7003);
});

test('after a hard reset the others find a stranger at the address', async () => {
  const cluster = await SimulatedCluster.formed();
  await demand(cluster, 7004, 'CLUSTER RESET HARD');
  expect(cluster.facts(7004)).toMatchObject({ currentEpoch: 0, nodes: [{ role: 'master', configEpoch: 0 }] });
  await cluster.sleep(3000);
  await cluster.restart(7001);
  expect(await cluster.ask(7001, 'CLUSTER NODES')).toMatch(`${cluster.ids.get(7004)} :0@0 slave,noaddr`);
});

test('a whole cluster comes back from its files, with open slots still open', async () => {
  const cluster = await SimulatedCluster.formed({ conf: 'appendonly yes\ncluster-announce-human-nodename one' });
  await cluster.ask(7001, `EVAL "redis.call('SET', 'bar', 1) redis.call('SET', 'hello', 1)" 0`);
  await cluster.openSlot(5061, 7001, 7002);
  const before = ALL_PORTS.map((port) => cluster.facts(port));
  await cluster.kill(...ALL_PORTS);
  for (const port of ALL_PORTS) await cluster.restart(port);
  expect(await cluster.ask(7001, 'GET bar')).toBe('CLUSTERDOWN The cluster is down');
  await untilClusterIs(cluster, 'ok');
  expect(ALL_PORTS.map((port) => cluster.facts(port))).toEqual(before);
  expect(await cluster.ask(7001, 'GET bar')).toBe('1');
});

test('a replica starts again from the file that CONFIG REWRITE wrote', async () => {
  const cluster = await SimulatedCluster.formed();
  await demand(cluster, 7004, 'CONFIG SET cluster-require-full-coverage no');
  await demand(cluster, 7004, 'CONFIG REWRITE');
  await cluster.restart(7004);
  await untilClusterIs(cluster, 'ok');
  expect(await cluster.ask(7004, 'CONFIG GET cluster-require-full-coverage')).toContain('no');
  expect(await cluster.ask(7004, 'INFO replication')).toContain('master_port:7001');
});

test('a damaged nodes.conf stops the start, and is left as it was', async () => {
  const cluster = await SimulatedCluster.formed();
  const disk = cluster.world.disk('7001');
  const damaged = disk.read(NODES_FILE)!.replace('0-5460', '0-99999');
  disk.replace(NODES_FILE, damaged);
  await expect(cluster.restart(7001)).rejects.toThrow('corrupted cluster config file');
  expect(disk.read(NODES_FILE)).toBe(damaged);
});

test('a master that cannot write down its vote exits without giving it', async () => {
  const cluster = await SimulatedCluster.formed();
  cluster.world.disk('7002').fault = 'full';
  await demand(cluster, 7004, 'CLUSTER FAILOVER FORCE');
  await cluster.sleep(500);
  expect(cluster.servers.get(7002)!.process.state).toBe('dead');
  expect(cluster.logged(7002, /granted|Fatal/).map(({ text }) => text)).toEqual([
    "Fatal: can't update cluster config file.",
  ]);
});

test('an idle cluster sleeps through most ticks, and suspects nobody', async () => {
  const cluster = await SimulatedCluster.formed({ timeoutMs: 15_000 });
  const { clock } = cluster.world;
  const eventsBefore = clock.eventsRun;
  await cluster.sleep(100_000);
  // Six nodes that woke for every tick would take 60 events a second for that alone.
  expect((clock.eventsRun - eventsBefore) / 100).toBeLessThan(50);
  expect(ALL_PORTS.flatMap((port) => cluster.logged(port, /fail/i))).toEqual([]);
});
