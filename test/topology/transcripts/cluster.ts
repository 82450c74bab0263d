import { ALL_PORTS, formCluster, startClusterNodes, untilClusterIs, untilNodesShow } from '../layouts.ts';
import type { Stage } from '../stage.ts';
import type { Play, Scenario } from './play.ts';

const TAGGED_KEYS = [
  ...['foo', 'bar', 'b', 'hello', '123456789', 'my_key', 'x', '{foo}_my_key', '{foo}_your_key', 'user1000'],
  ...['{user1000}.following', '{user1000}.followers', 'foo{}{bar}', '{}', '{}foo', 'foo{{bar}}zap', '{bar'],
  ...['foo{bar}{zap}', 'foo{bar', 'foo}bar{', '}{bar}', '{Bar}', '{ bar}', '', '한글'],
];
const allBut = (...ports: number[]) => ALL_PORTS.filter((port) => !ports.includes(port));

async function prepare(play: Play, stage: Stage, conf = '') {
  await startClusterNodes(stage, `save ""\n${conf}`);
  await play.learnIds(ALL_PORTS, 'CLUSTER MYID');
  const ids = await formCluster(stage);
  await stage.ask(7003, 'SET foo hello');
  await stage.ask(7001, 'SET bar 2');
  await stage.ask(7001, 'WAIT 1 0');
  return ids;
}

const routing: Scenario = {
  async run(play, stage) {
    await startClusterNodes(stage);
    await play.learnIds(ALL_PORTS, 'CLUSTER MYID');
    await play.act('before the cluster exists', [], () => play.say(7001, 'SET foo bar', 'CLUSTER INFO'));
    await play.act('create', ALL_PORTS, async () => {
      await formCluster(stage);
      await play.say(7001, 'CLUSTER NODES', 'CLUSTER INFO');
    });
    await play.act('MOVED, and commands of one node', [], async () => {
      await play.say(7001, 'SET foo 1', 'GET foo', 'SET bar 2');
      await play.say(7003, 'SET foo 1', 'GET bar');
      await play.say(7001, 'KEYS *', 'DBSIZE', 'SELECT 1', 'SELECT 0', 'REPLICAOF 127.0.0.1 7002');
    });
    await play.act('CROSSSLOT', [], async () => {
      await play.say(7001, 'MGET foo bar', 'MGET bar b', 'MSET {bar}:a 1 {bar}:b 2', 'MGET {bar}:a {bar}:b bar');
      await play.say(7001, 'MSET {foo}_my_key 1 {foo}_your_key 2', 'BITOP AND out visit:20200129 visit:20200130');
      await play.say(7001, 'RENAME bar bar:old', 'MULTI', 'SET bar 1', 'SET b 1', 'EXEC');
      await play.say(7001, 'MULTI', 'SET bar 2', 'SET foo 1', 'EXEC', 'EVAL "return 1" 2 bar b');
    });
    await play.act('hash tags', [], () => play.say(7001, ...TAGGED_KEYS.map((key) => `CLUSTER KEYSLOT "${key}"`)));
    await play.act('reading from a replica', [], async () => {
      await play.say(7001, 'WAIT 1 0');
      await play.say(7004, 'GET bar', 'READONLY', 'GET bar', 'SET bar 9', 'GET foo', 'READWRITE', 'GET bar');
    });
  },
};

const migration: Scenario = {
  async run(play, stage) {
    const ids = await prepare(play, stage);
    const [a, b, c, fresh] = ['a', 'b', 'c', 'new'].map((name) => `{user1000}:${name}`);
    const migrate = 'MIGRATE 127.0.0.1 7002 "" 0 5000 KEYS';
    const assign = `CLUSTER SETSLOT 3443 NODE ${ids.get(7002)}`;
    await play.act('open the slot and move one key', ALL_PORTS, async () => {
      await play.say(7001, `MSET ${a} A ${b} B ${c} C`);
      await play.say(7002, `CLUSTER SETSLOT 3443 IMPORTING ${ids.get(7001)}`, 'CLUSTER NODES');
      await play.say(7001, `CLUSTER SETSLOT 3443 MIGRATING ${ids.get(7002)}`, 'CLUSTER NODES');
      await play.say(7001, 'CLUSTER COUNTKEYSINSLOT 3443', 'CLUSTER GETKEYSINSLOT 3443 10');
      await play.say(7001, `GET ${a}`, `GET ${fresh}`, `SET ${fresh} N`, `${migrate} ${a}`, `GET ${a}`, `GET ${b}`);
      await play.say(7002, `GET ${a}`, 'ASKING', `GET ${a}`, `GET ${a}`);
      await play.say(7003, `GET ${a}`);
      await play.say(7001, `MGET ${a} ${b}`, `MGET ${b} ${c}`, `MGET ${a} ${fresh}`);
      await play.say(7002, 'ASKING', `MGET ${a} ${b}`);
    });
    await play.act('finish', ALL_PORTS, async () => {
      await play.say(7001, assign, `${migrate} ${b} ${c}`, `${migrate} ${b}`);
      for (const port of [7002, 7001, 7003]) await play.say(port, assign);
      await play.say(7001, `GET ${a}`);
      await play.say(7002, `MGET ${a} ${b} ${c}`, 'WAIT 1 0');
      await untilNodesShow(stage, / 7 connected 3443 /g, 1);
      await play.say(7001, 'CLUSTER NODES', 'WAIT 1 0');
      for (const port of [7004, 7005]) await play.say(port, 'CLUSTER COUNTKEYSINSLOT 3443');
    });
  },
};

async function failOver(play: Play, stage: Stage, master: number, replica: number) {
  const others = allBut(master);
  await play.act(`kill ${master}`, others, async () => {
    await stage.kill(master);
    await play.say(7003, 'GET bar', 'GET foo');
    await untilClusterIs(stage, 'fail', [7003]);
    await play.say(7003, 'GET bar', 'GET foo');
    await play.untilLogged(others, /Cluster state changed: ok/);
    await play.say(7003, 'GET bar', 'GET foo', 'CLUSTER NODES');
    await play.say(replica, 'GET bar');
    play.timeOf(`${master}: CLUSTERDOWN begins`, [7003], /Cluster state changed: fail/);
    play.timeOf(`${master}: service is back`, [7003], /Cluster state changed: ok/);
    const [down, up] = play.logged(7003, /Cluster state changed/);
    play.figure(`${master}: CLUSTERDOWN lasts`, (up!.atMs - down!.atMs) / 1000);
  });
  await play.act(`restart ${master}`, ALL_PORTS, async () => {
    await stage.restart(master);
    await play.untilLogged([replica], /Synchronization with replica .* succeeded/);
    await untilNodesShow(stage, /slave /g, 3);
    await untilNodesShow(stage, /fail/g, 0);
    await play.say(master, 'DBSIZE', 'GET bar');
    const [ready, demoted] = play.logged(master, /Ready to accept|Reconfiguring myself as a replica/);
    play.figure(`${master}: a replica after`, (demoted!.atMs - ready!.atMs) / 1000);
    play.timeOf(`${master}: full sync starts`, [replica], /Starting BGSAVE for SYNC/);
  });
}

const failover: Scenario = {
  async run(play, stage) {
    await prepare(play, stage);
    await failOver(play, stage, 7001, 7004);
  },
};

const failoverAndBack: Scenario = {
  slow: true,
  async run(play, stage) {
    await prepare(play, stage, 'cluster-node-timeout 5000');
    await failOver(play, stage, 7001, 7004);
    await failOver(play, stage, 7004, 7001);
  },
};

const noFailover: Scenario = {
  async run(play, stage) {
    await prepare(play, stage, 'cluster-node-timeout 5000');
    await play.act('kill a master and its replica', allBut(7001, 7004), async () => {
      await stage.kill(7004, 7001);
      await play.say(7003, 'GET bar', 'GET foo');
      await untilNodesShow(stage, /,fail /g, 2, allBut(7001, 7004));
      await untilClusterIs(stage, 'fail', allBut(7001, 7004));
      play.timeOf('CLUSTERDOWN begins', [7003], /Cluster state changed: fail/);
      await play.say(7003, 'GET bar', 'GET foo', 'CLUSTER INFO');
      await play.say(7003, 'CONFIG SET cluster-allow-reads-when-down yes', 'GET foo', 'SET foo 2');
      await play.say(
        7003,
        'CONFIG SET cluster-allow-reads-when-down no',
        'CONFIG SET cluster-require-full-coverage no',
      );
      await untilClusterIs(stage, 'ok', [7003]);
      await play.say(7003, 'GET foo', 'SET foo 2', 'GET bar', 'CLUSTER INFO');
    });
    await play.act('kill a second master', [7003, 7005, 7006], async () => {
      await stage.kill(7002);
      await play.say(7003, 'GET foo');
      await untilClusterIs(stage, 'fail', [7003]);
      play.timeOf('the survivor goes down', [7003], /Cluster state changed: fail/);
      await stage.sleep(5000);
      await play.say(7003, 'GET foo', 'CLUSTER NODES');
      await play.say(7005, 'INFO replication');
    });
  },
};

export const CLUSTER_SCENARIOS = {
  'a1-routing': routing,
  'a2-migration': migration,
  'a3-failover': failover,
  'a3-failover-and-back': failoverAndBack,
  'a3-no-failover': noFailover,
};
