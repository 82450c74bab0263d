import { SLOT_COUNT } from '../../resp/slots.ts';
import { twoDecimals } from '../analysis/mode.ts';
import { entryPort, refusal, type Task } from './arguments.ts';
import { examine } from './check.ts';
import { moveSlot } from './move.ts';
import { type Node, readCluster } from './nodes.ts';
import { planMoves } from './reshard.ts';
import { addressOf, Exit, type Steps } from './steps.ts';

const DEFAULT_THRESHOLD_PERCENT = 2;

const BAD_WEIGHTS = {
  en: 'Write each weight as <node id>=<number>, and leave at least one master above 0.',
  ko: '가중치는 <노드 ID>=<숫자> 형식으로 쓰고, 적어도 한 마스터는 0보다 커야 합니다.',
};

interface Share {
  readonly node: Node;
  /** Slots held beyond the node's due. Negative if it lacks some. */
  surplus: number;
}

export function* rebalance(task: Task): Steps {
  const { out, options } = task;
  const cluster = yield* readCluster(entryPort(task), task);
  const weights = readWeights(cluster.masters, task);
  const members = cluster.masters.filter(({ slots }) => slots.size > 0 || options.has('use-empty-masters'));
  if (!(yield* examine(cluster, task, { listsNodes: false })))
    throw new Exit('*** Please fix your cluster problems before rebalancing');
  const totalWeight = members.reduce((sum, node) => sum + (weights.get(node) ?? 1), 0);
  if (totalWeight === 0) throw refusal(task, BAD_WEIGHTS);
  const shares = members.map((node) => {
    const due = Math.floor((SLOT_COUNT * (weights.get(node) ?? 1)) / totalWeight);
    return { node, surplus: node.slots.size - due };
  });
  const threshold = Number(options.get('threshold') ?? DEFAULT_THRESHOLD_PERCENT);
  if (threshold === 0 || !shares.some((share) => percentOff(share) > threshold))
    throw new Exit(`*** No rebalancing needed! All nodes are within the ${twoDecimals(threshold)}% threshold.`);
  spreadRemainder(shares);
  out.line(`>>> Rebalancing across ${members.length} nodes. Total weight = ${twoDecimals(totalWeight)}`);
  yield* level(
    shares.toSorted((a, b) => a.surplus - b.surplus),
    cluster.masters,
    task,
  );
}

/** A weight may name its node by the start of the id. */
function readWeights(masters: readonly Node[], task: Task): Map<Node, number> {
  const weights = new Map<Node, number>();
  for (const pair of task.options.get('weight')?.split(' ') ?? []) {
    const [, id, weight] = /^(\w+)=(\d{1,9}(?:\.\d*)?)$/.exec(pair) ?? [];
    if (id === undefined) throw refusal(task, BAD_WEIGHTS);
    const node = masters.find((master) => master.id.startsWith(id.toLowerCase()));
    if (node === undefined) throw new Exit(`*** No such master node ${id}`);
    weights.set(node, Number(weight));
  }
  return weights;
}

function percentOff({ node: { slots }, surplus }: Share): number {
  return surplus === 0 ? 0 : Math.abs((100 * surplus) / slots.size);
}

/** Rounding down leaves a few slots that are nobody's due. Nodes with nothing to give take them in turn. */
function spreadRemainder(shares: readonly Share[]): void {
  const takers = shares.filter(({ surplus }) => surplus <= 0);
  const remainder = shares.reduce((sum, { surplus }) => sum + surplus, 0);
  for (let turn = 0; turn < remainder && takers.length > 0; turn++) takers[turn % takers.length]!.surplus--;
}

/** `shares` runs from the neediest to the fullest, and each is served from the far end. */
function* level(shares: readonly Share[], masters: readonly Node[], task: Task): Steps {
  const { out, options } = task;
  for (const taker of shares) {
    for (const giver of shares.toReversed()) {
      const count = Math.min(-taker.surplus, giver.surplus);
      if (count <= 0) continue;
      out.line(`Moving ${count} slots from ${addressOf(giver.node)} to ${addressOf(taker.node)}`);
      for (const move of planMoves([giver.node], taker.node, count)) {
        if (!options.has('simulate')) yield* moveSlot({ ...move, quiet: true }, masters, task);
        out.write('#');
      }
      out.line();
      taker.surplus += count;
      giver.surplus -= count;
    }
  }
}
