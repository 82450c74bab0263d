import { expect, test } from 'vitest';
import { Shell } from '../repl/shell.ts';
import { demand, startClusterNodes, untilClusterIs, untilNodesShow } from '../topology/layouts.ts';
import { RealStage } from '../topology/real-stage.ts';
import { SimulatedStage } from '../topology/simulated-stage.ts';
import type { Stage } from '../topology/stage.ts';

const PORTS = [7001, 7002, 7003, 7004, 7005, 7006];
const MASTERS = [7001, 7002, 7003];

/** Runs redis-cli with these arguments and lines of input. */
type Cli = (args: string, ...input: string[]) => Promise<{ stdout: string; stderr: string }>;

/** Nodes are listed in the order of their random ids, so neighbouring entries of such a list are sorted. */
function inPortOrder(text: string) {
  return text.replace(/(^([MS]: |127\.0\.0\.1:|\[WARNING\] Node ).*\n( {3}.*\n)*)+/gm, (list) =>
    list
      .split(/^(?! )/m)
      .sort()
      .join(''),
  );
}

async function play(stage: Stage, cli: Cli) {
  await startClusterNodes(stage, 'save ""\nrepl-diskless-sync-delay 0');
  const ids = new Map<number, string>();
  for (const port of PORTS) ids.set(port, String(await stage.ask(port, 'CLUSTER MYID')));
  const withIds = (text: string) => text.replace(/#(\d)/g, (_, digit) => ids.get(7000 + Number(digit))!);
  const transcript: string[] = [];
  const run = async (args: string, ...input: string[]) => {
    const { stdout, stderr } = await cli(withIds(args.replaceAll('@', '127.0.0.1:700')), ...input);
    // A dot stands for each further second that gossip took.
    let text = `${stdout.replace(/(cluster to join\n)\.+/, '$1')}\nstderr: ${stderr}`;
    for (const [port, id] of ids) text = text.replaceAll(id, `id-${port}`).replaceAll(id.slice(0, 8), `id-${port}`);
    transcript.push(`$ ${args}\n${inPortOrder(text)}`);
  };
  const agreement = () =>
    stage.until('the nodes agree', async () =>
      (await cli('--cluster check 127.0.0.1:7001')).stdout.includes('All nodes agree'),
    );
  const tell = (port: number, command: string) => demand(stage, port, withIds(command));

  for (const args of ['nosuch', 'create', 'create 7001', 'create @1 @2', 'check 7001', 'check @1 --what', 'check @1'])
    await run(`--cluster ${args}`);
  await run('--cluster create @1 @2 @3 @4 @5', 'no');
  await run('--cluster create @1 @2 @3', 'yes');
  await run('--cluster create @1 @2 @3');
  await untilClusterIs(stage, 'ok', MASTERS);
  await run(
    '-c --no-raw -p 7001',
    'SET foo 1',
    'SET {foo}x 2',
    '2 INCR bar',
    'MULTI',
    'GET foo',
    'EXEC',
    'MGET foo bar',
  );
  await run('--no-raw -p 7001', 'GET foo', 'CONNECT 127.0.0.1 7003', 'GET foo');
  await run('-c --no-raw -p 7001 GET foo');
  await run('--cluster call @1 DBSIZE');

  await tell(7002, 'CLUSTER SETSLOT 12182 IMPORTING #3');
  await tell(7003, 'CLUSTER SETSLOT 12182 MIGRATING #2');
  await run('-c --no-raw -p 7001', 'GET {foo}none', 'GET foo', 'MGET foo {foo}none');
  await run('--cluster reshard @1');
  await run('--cluster fix @1');
  await tell(7003, 'CLUSTER SETSLOT 12182 IMPORTING #2');
  await run('--cluster fix @1');
  await tell(7003, 'CLUSTER SETSLOT 12182 IMPORTING #2');
  await tell(7002, 'CLUSTER SETSLOT 12182 MIGRATING #3');
  await run('-c --no-raw -p 7002 SET {foo}new 1');
  await run('--cluster fix @1');
  await tell(7001, 'CLUSTER SETSLOT 5 MIGRATING #2');
  await run('--cluster fix @1');
  await tell(7002, 'CLUSTER SETSLOT 5061 IMPORTING #1');
  await tell(7003, 'CLUSTER SETSLOT 5061 IMPORTING #1');
  await tell(7001, 'CLUSTER SETSLOT 5061 MIGRATING #2');
  await cli('--cluster fix 127.0.0.1:7001');
  await run('--cluster check @1');

  await run('--cluster add-node @4 @1');
  await untilNodesShow(stage, /master .* connected/g, 4, [...MASTERS, 7004]);
  await untilClusterIs(stage, 'ok', [7004]);
  await agreement();
  await run('--cluster reshard @1 --cluster-from #1,#2 --cluster-to #4 --cluster-slots 41', 'yes');
  await agreement();
  await run('--cluster reshard @1 --cluster-from #4 --cluster-to #4 --cluster-slots 1');
  await run('--cluster rebalance @1 --cluster-simulate --cluster-weight #1=2 #2=0.5 #3=0.5');
  await run('--cluster add-node @5 @1 --cluster-slave --cluster-master-id #4');
  await untilNodesShow(stage, /slave /g, 1, [...MASTERS, 7004, 7005]);
  await run('--cluster info @5');
  for (const id of ['abc', '#4', '#5']) await run(`--cluster del-node @1 ${id}`);
  return transcript;
}

function playOnKeydojo() {
  const stage = new SimulatedStage();
  return play(stage, async (args, ...input) => {
    const outputs = await new Shell(stage, { piped: true }).enter(`redis-cli ${args}`, ...input);
    return {
      stdout: outputs.map((output) => (output.kind === 'reply' ? output.stdout : '')).join(''),
      stderr: outputs
        .map((output) => (output.kind === 'note' && output.tone === 'problem' ? `${output.text.en}\n` : ''))
        .join(''),
    };
  });
}

function playOnRedis() {
  return RealStage.with((stage) =>
    play(stage, async (args, ...input) => {
      const { stdout, stderr } = await stage.cli(args.split(' '), input.map((line) => `${line}\n`).join(''));
      // Whether it colours its output depends on TERM.
      return { stdout: stdout.replace(/\p{Cc}\[[\d;]+m/gu, ''), stderr };
    }),
  );
}

test('a cluster is made, used, mended and resized with the same output', { timeout: 180_000 }, async () => {
  const real = await playOnRedis();
  expect((await playOnKeydojo()).join('\n')).toBe(real.join('\n'));
});
