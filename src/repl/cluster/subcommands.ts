import type { Bytes } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import { itemsOf, textOf } from '../format.ts';
import { portOf, readTask, refusal, type Task } from './arguments.ts';
import { check, info } from './check.ts';
import { fix } from './fix.ts';
import { addNode, create, deleteNode } from './membership.ts';
import { readCluster } from './nodes.ts';
import { rebalance } from './rebalance.ts';
import { reshard } from './reshard.ts';
import { addressOf, ifReachable, type Steps, send, type Tools } from './steps.ts';
import { USAGE } from './usage.ts';

interface Subcommand {
  readonly run: (task: Task) => Steps<unknown>;
  readonly fewestOperands: number;
  readonly mostOperands?: number;
}

const SUBCOMMANDS = new Map<string, Subcommand>([
  ['create', { run: create, fewestOperands: 1 }],
  ['check', { run: check, fewestOperands: 1 }],
  ['info', { run: info, fewestOperands: 1 }],
  ['fix', { run: fix, fewestOperands: 1 }],
  ['reshard', { run: reshard, fewestOperands: 1 }],
  ['rebalance', { run: rebalance, fewestOperands: 1 }],
  ['add-node', { run: addNode, fewestOperands: 2, mostOperands: 2 }],
  ['del-node', { run: deleteNode, fewestOperands: 2, mostOperands: 2 }],
  ['call', { run: call, fewestOperands: 2 }],
]);

const NOT_SIMULATED = ['set-timeout', 'import', 'backup'];

export function* runSubcommand(words: readonly Bytes[], tools: Tools): Steps {
  const task = readTask(words, tools);
  const [name = 'help', ...operands] = task.operands;
  if (name === 'help') {
    tools.out.line(helpText());
    return;
  }
  if (NOT_SIMULATED.includes(name))
    throw refusal(tools, {
      en: `--cluster ${name} is not simulated.`,
      ko: `--cluster ${name} 명령은 시뮬레이션하지 않습니다.`,
    });
  const subcommand = SUBCOMMANDS.get(name);
  if (subcommand === undefined) throw refusal(tools, 'Unknown --cluster subcommand');
  const { run, fewestOperands, mostOperands = operands.length } = subcommand;
  if (operands.length < fewestOperands || operands.length > mostOperands)
    throw refusal(tools, '[ERR] Wrong number of arguments for specified --cluster sub command');
  yield* run({ ...task, operands });
}

function helpText(): string {
  const entries = Object.entries(USAGE).flatMap(([name, [operands, ...options]]) => [
    `  ${name.padEnd(15)}${operands}`,
    ...options.map((option) => `${' '.repeat(17)}--cluster-${option}`),
  ]);
  return `Cluster Manager Commands:
${entries.join('\n')}

For check, fix, reshard, del-node, info, rebalance, call you can specify the host and port of any working node in the cluster.

Cluster Manager Options:
  --cluster-yes  Automatic yes to cluster commands prompts
`;
}

function* call(task: Task): Steps {
  const { out, options } = task;
  const [address, ...command] = task.operands;
  const { nodes } = yield* readCluster(portOf(address!, task), task);
  out.line(`>>> Calling ${command.join(' ')}`);
  for (const node of nodes) {
    if (options.has(node.masterId === undefined ? 'only-replicas' : 'only-masters')) continue;
    const reply = yield* ifReachable(send(node, ...command));
    out.line(`${addressOf(node)}: ${reply === undefined ? 'Failed!' : rawText(reply)}`);
  }
}

/** As `redis-cli --raw` prints it. */
function rawText(reply: Reply): Bytes {
  if (isError(reply)) return `${reply.text}\n`;
  if (typeof reply === 'number' || typeof reply === 'bigint') return String(reply);
  return itemsOf(reply)?.map(rawText).join('\n') ?? textOf(reply) ?? '';
}
