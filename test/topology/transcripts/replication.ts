import { untilOnline, withPromptSync } from '../layouts.ts';
import type { Stage } from '../stage.ts';
import type { Scenario } from './play.ts';

async function startPair(stage: Stage, masterConf: string, replicaConf: string) {
  await stage.start(7001, `save ""\n${masterConf}`);
  await withPromptSync(stage, [7001], async () => {
    await stage.start(7002, `save ""\n${replicaConf}`);
    await untilOnline(stage, 7001, 1);
  });
}

const lostWrite: Scenario = {
  async run(play, stage) {
    const link = await stage.cuttable(7002, 7001);
    await startPair(stage, '', `replicaof 127.0.0.1 ${link.port}`);
    await play.act('a healthy link', [], async () => {
      await play.say(7001, 'SET balance 100', 'WAIT 1 0', 'WAIT 2 500');
      play.figure('WAIT 2 500 takes');
      await play.say(7002, 'GET balance', 'WAIT 1 100');
      await play.say(7001, 'CONFIG GET min-replicas-to-write', 'CONFIG GET min-replicas-max-lag');
    });
    await play.act('the link is cut', [7001, 7002], async () => {
      link.cut();
      await play.say(7001, 'SET balance 200', 'WAIT 1 1000', 'GET balance', 'INFO replication');
      await play.say(7002, 'GET balance', 'INFO replication');
      const [master, replica] = [await stage.info(7001), await stage.info(7002)];
      play.note('the replica is behind', Number(replica.slave_repl_offset) < Number(master.master_repl_offset));
      await play.say(7001, 'CONFIG SET min-replicas-to-write 1 min-replicas-max-lag 3', 'SET inside-window 1');
      await stage.until('a write is refused', async () => (await stage.ask(7001, 'SET inside-window 1')) !== 'OK');
      play.figure('first refusal');
      await play.say(7001, 'SET balance 300', 'GET balance');
    });
    await play.act('the replica is promoted', [7002], async () => {
      await stage.kill(7001);
      await play.say(7002, 'REPLICAOF NO ONE', 'GET balance', 'GET inside-window', 'INFO replication');
    });
  },
};

const masterRestarts = (masterConf: string, replicaConf: string): Scenario => ({
  async run(play, stage) {
    await startPair(stage, masterConf, `${replicaConf}\nreplicaof 127.0.0.1 7001`);
    const rewritten = async () => (await stage.info(7002, 'INFO persistence')).aof_rewrite_in_progress === '0';
    await stage.until('the replica has its AOF', rewritten);
    await play.act('the master is killed, and restarted a second later', [7001, 7002], async () => {
      await play.say(7001, 'MSET a 1 b 2 c 3', 'WAIT 1 0');
      await play.say(7002, 'DBSIZE');
      await stage.kill(7001);
      await stage.sleep(1000);
      await stage.restart(7001);
      await play.say(7002, 'GET a');
      await play.say(7001, 'DBSIZE');
      await play.untilLogged([7001], /Synchronization with replica .* succeeded/);
      await stage.until('the replica has its AOF', rewritten);
      const [asked, began] = [/asks for synchronization/, /Starting BGSAVE/].map((line) => play.logged(7001, line)[0]!);
      play.figure('full sync starts after the request', (began!.atMs - asked!.atMs) / 1000);
      await play.say(7002, 'DBSIZE', 'GET a');
    });
    await play.act('the replica restarts alone', [], async () => {
      await stage.kill(7001);
      await stage.restart(7002);
      await play.say(7002, 'DBSIZE');
    });
  },
});

const defaultPersistence: Scenario = {
  async run(play, stage) {
    await stage.start(7001, '');
    await play.act('a shutdown saves, and a kill does not', [7001], async () => {
      await play.say(7001, 'CONFIG GET save', 'CONFIG GET appendonly', 'SET a 1', 'SHUTDOWN');
      await play.untilLogged([7001], /ready to exit/);
      await stage.restart(7001);
      await play.say(7001, 'GET a', 'SET b 2');
      await stage.sleep(2000);
      await stage.restart(7001);
      await play.say(7001, 'MGET a b');
    });
  },
};

export const REPLICATION_SCENARIOS = {
  'c1-lost-write': lostWrite,
  'd1-no-persistence': masterRestarts('', ''),
  'd1-replica-aof': masterRestarts('', 'appendonly yes'),
  'd1-master-aof': masterRestarts('appendonly yes', ''),
  'd1-default-persistence': defaultPersistence,
};
