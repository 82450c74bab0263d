import { ALL_PORTS, DATA_PORTS, SENTINEL_PORTS, startReplicated, startSentinels } from '../layouts.ts';
import type { Stage } from '../stage.ts';
import type { Play, Scenario } from './play.ts';

const ADDRESS = 'SENTINEL get-master-addr-by-name mymaster';
const SURVIVORS = ALL_PORTS.slice(1);
const SYNCED = /Synchronization with replica .* succeeded/;

async function prepare(play: Play, stage: Stage, { quorum = 2, conf = '' } = {}) {
  await startReplicated(stage, `save ""\n${conf}`);
  await startSentinels(stage, { quorum });
  await play.learnIds(SENTINEL_PORTS, 'SENTINEL MYID');
}

async function masterNamedBy(stage: Stage, sentinel: number) {
  return Number(((await stage.ask(sentinel, ADDRESS)) as string[])[1]);
}

/** Follows a failover to its end. In the record the leader is 7004 and the promoted replica 7002. */
async function followFailover(play: Play, stage: Stage) {
  const loggers = (pattern: RegExp) => SENTINEL_PORTS.filter((port) => play.logged(port, pattern).length > 0);
  const contested = () => loggers(/^\+try-failover/).length > 1;
  await stage.until('an election is won or contested', () => loggers(/^\+elected-leader/).length > 0 || contested());
  play.detourIf(contested(), 'two Sentinels stood for election');
  await play.untilLogged(SENTINEL_PORTS, /^\+switch-master/);
  const leader = loggers(/^\+elected-leader/)[0]!;
  const promoted = await masterNamedBy(stage, leader);
  play.cast(leader, 7004);
  play.cast(promoted, 7002);
  for (const event of ['sdown master', 'odown', 'elected-leader', 'promoted-slave', 'failover-end'])
    play.timeOf(`+${event}`, SENTINEL_PORTS, new RegExp(`^\\+${event}`));
  play.timeOf('replica promoted', [promoted], /MASTER MODE enabled/);
  play.timeOf('new address served', SENTINEL_PORTS, /^\+switch-master/);
  await play.untilLogged(SENTINEL_PORTS, /^\+sdown slave 127.0.0.1:7001/);
  await play.say(leader, ADDRESS);
  return promoted;
}

const failover: Scenario = {
  async run(play, stage) {
    await prepare(play, stage);
    await play.act('healthy', [], async () => {
      for (const port of SENTINEL_PORTS) await play.say(port, ADDRESS, 'SENTINEL ckquorum mymaster', 'SET k v');
      await play.say(7001, 'SET k v', 'WAIT 2 0', 'ROLE');
      for (const port of [7002, 7003]) await play.say(port, 'GET k', 'SET k w');
    });
    await play.act('kill the master', SURVIVORS, async () => {
      await stage.kill(7001);
      await play.say(await followFailover(play, stage), 'GET k', 'GET k');
    });
    await play.act('the old master returns', ALL_PORTS, async () => {
      await stage.restart(7001);
      await play.say(7001, 'ROLE', 'SET stray 1');
      await play.untilLogged([7001], /Finished with success/);
      play.timeOf('a writable master for', [7001], /REPLICAOF .* enabled/);
      await play.say(7001, 'ROLE', 'ROLE', 'GET stray', 'GET k', 'SET stray 1');
    });
  },
};

async function loseMajority(play: Play, stage: Stage, attempts: number) {
  await prepare(play, stage, { quorum: 1 });
  await play.act('kill two Sentinels and the master', [7004], async () => {
    await stage.kill(7005, 7006, 7001);
    await play.untilLogged([7004], /^Next failover delay/, attempts);
    const [first, second] = play.logged(7004, /^\+try-failover/);
    play.figure('gives up after', (play.logged(7004, /^-failover-abort/)[0]!.atMs - first!.atMs) / 1000);
    if (second !== undefined) play.figure('tries again after', (second.atMs - first!.atMs) / 1000);
    await play.say(7004, 'SENTINEL ckquorum mymaster', ADDRESS, 'INFO sentinel');
    await play.say(7002, 'SET k v');
  });
}

const majorityReturns: Scenario = {
  slow: true,
  async run(play, stage) {
    await loseMajority(play, stage, 2);
    await stage.sleep(5000);
    await play.act('a Sentinel returns, wins, and trusts no replica', [7004, 7005], async () => {
      await stage.restart(7005);
      await play.untilLogged([7005], /^Next failover delay/);
    });
    // Each later round goes to whichever of the two wakes first.
    await play.act('the survivor succeeds', [7002, 7003, 7004, 7005], async () => {
      await stage.until('the survivor ends a failover', () => play.logged(7004, /^\+switch-master/).length > 0, 900e3);
      play.note('promotions by the Sentinel that returned', play.logged(7005, /^\+selected-slave/).length);
      play.beginAgainAt(play.logged(7004, /^\+new-epoch/).at(-1)!.atMs);
      play.cast(await masterNamedBy(stage, 7004), 7002);
      await play.say(7004, ADDRESS);
    });
  },
};

const noQuorum: Scenario = {
  async run(play, stage) {
    await prepare(play, stage);
    await play.act('kill two Sentinels and the master', [7004], async () => {
      await stage.kill(7005, 7006, 7001);
      await play.untilLogged([7004], /^\+sdown/, 3);
      await stage.sleep(5000);
      await play.say(7004, 'SENTINEL ckquorum mymaster', ADDRESS, 'INFO sentinel');
    });
  },
};

const splitBrain = (conf: string): Scenario => ({
  async run(play, stage) {
    await prepare(play, stage, { conf });
    let promoted = 0;
    await play.act('freeze the master', SURVIVORS, async () => {
      await play.say(7001, 'SET n 0', 'WAIT 2 0');
      stage.freeze(7001);
      promoted = await followFailover(play, stage);
    });
    await play.act('thaw it', ALL_PORTS, async () => {
      stage.thaw(7001);
      const replies: unknown[] = [];
      while (!String(replies.at(-1)).startsWith('READONLY') && replies.length < 600) {
        await stage.sleep(100);
        replies.push(await stage.ask(7001, 'INCR n'));
      }
      play.note('INCR n, every 100 ms', [...new Set(replies.map((each) => (typeof each === 'number' ? 'n' : each)))]);
      play.figure('writes lost', replies.filter((each) => typeof each === 'number').length);
      play.timeOf('a master for', [7001], /REPLICAOF .* enabled/);
      await play.untilLogged([7001], /Finished with success/);
      stage.hangUp(promoted);
      for (const port of [promoted, 7001]) await play.say(port, 'GET n');
    });
  },
});

const emptyMaster: Scenario = {
  async run(play, stage) {
    await prepare(play, stage);
    await play.act('the master is back before anyone misses it', ALL_PORTS, async () => {
      await play.say(7001, 'MSET a 1 b 2 c 3', 'WAIT 2 0');
      await play.say(7002, 'DBSIZE');
      await stage.kill(7001);
      await stage.sleep(1000);
      await stage.restart(7001);
      await play.untilLogged([7001], SYNCED, 2);
      await play.untilLogged(SENTINEL_PORTS, /^\+reboot master/);
      play.timeOf('replicas wiped', [7002, 7003], /Flushing old data/);
      await play.say(7004, ADDRESS);
      for (const port of DATA_PORTS) await play.say(port, 'DBSIZE');
    });
  },
};

export const SENTINEL_SCENARIOS = {
  'b1-failover': failover,
  'b2-no-majority': { run: (play, stage) => loseMajority(play, stage, 1) },
  'b2-majority-returns': majorityReturns,
  'b2-no-quorum': noQuorum,
  'c2-split-brain': splitBrain(''),
  'c2-split-brain-guarded': splitBrain('min-replicas-to-write 1\nmin-replicas-max-lag 3'),
  'd2-empty-master': emptyMaster,
} satisfies Record<string, Scenario>;
