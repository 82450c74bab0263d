import { isError } from '../../resp/reply.ts';
import { SLOT_COUNT } from '../../resp/slots.ts';
import { itemsOf, textOf } from '../format.ts';
import { portOf, type Task } from './arguments.ts';
import { examine } from './check.ts';
import {
  type Cluster,
  describeNode,
  type Node,
  nodesAgree,
  openEmptyNode,
  readCluster,
  replicaCount,
  withId,
} from './nodes.ts';
import { addressOf, confirm, demand, Exit, ifReachable, type Steps, send } from './steps.ts';

const MIN_MASTERS = 3;
const SECOND = { sleepUs: 1_000_000 };

export function* create(task: Task): Steps {
  const { out, options } = task;
  const nodes: Node[] = [];
  for (const address of task.operands)
    nodes.push(yield* openEmptyNode(portOf(address, task, `Invalid address format: ${address.slice(0, 80)}`), task));
  planLayout(nodes, Number(options.get('replicas') ?? 0), task);
  for (const node of nodes) {
    const { id, masterId } = node;
    out.line(
      masterId === undefined ? describeNode(node, []) : `S: ${id} ${addressOf(node)}\n   replicates ${masterId}`,
    );
  }
  if (!options.has('yes') && !(yield* confirm('Can I set the above configuration?'))) return;
  for (const node of nodes) if (node.slots.size > 0) yield* demand(node, 'CLUSTER', 'ADDSLOTS', ...node.slots);
  out.line('>>> Nodes configuration updated\n>>> Assign a different config epoch to each node');
  for (const [index, node] of nodes.entries()) yield* send(node, 'CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
  out.line('>>> Sending CLUSTER MEET messages to join the cluster');
  for (const node of nodes.slice(1)) yield* meet(node, nodes[0]!);
  yield* awaitAgreement(nodes, task);
  for (const node of nodes) if (node.masterId !== undefined) yield* demand(node, 'CLUSTER', 'REPLICATE', node.masterId);
  yield* examine(yield* readCluster(nodes[0]!.port, task), task);
}

function planLayout(nodes: readonly Node[], replicasEach: number, task: Task): void {
  const masters = nodes.slice(0, Math.floor(nodes.length / (replicasEach + 1)));
  if (masters.length < MIN_MASTERS) {
    throw new Exit(`*** ERROR: Invalid configuration for cluster creation.
*** Redis Cluster requires at least ${MIN_MASTERS} master nodes.
*** This is not possible with ${nodes.length} nodes and ${replicasEach} replicas per node.
*** At least ${MIN_MASTERS * (replicasEach + 1)} nodes are required.`);
  }
  task.out.line(`>>> Performing hash slots allocation on ${nodes.length} nodes...`);
  const boundary = (index: number): number => Math.round((index * SLOT_COUNT) / masters.length);
  for (const [index, master] of masters.entries()) {
    task.out.line(`Master[${index}] -> Slots ${boundary(index)} - ${boundary(index + 1) - 1}`);
    for (let slot = boundary(index); slot < boundary(index + 1); slot++) master.slots.add(slot);
  }
  if (replicasEach > 0) planReplicas(masters, nodes.slice(masters.length), replicasEach, task);
}

/**
 * redis-cli announces one pairing, then shuffles it in search of separate hosts, which one address never has.
 * Of the pairings that it may end with, this is the one in the order given.
 */
function planReplicas(masters: readonly Node[], replicas: readonly Node[], each: number, { out }: Task): void {
  const regular = masters.length * each;
  for (const [index, replica] of replicas.entries()) {
    const master = masters[index < regular ? Math.floor(index / each) : (index - regular) % masters.length]!;
    if (index === regular) out.line('Adding extra replicas...');
    out.line(`Adding replica ${addressOf(replicas[(index + 1) % replicas.length]!)} to ${addressOf(master)}`);
    replica.masterId = master.id;
  }
  out.line('>>> Trying to optimize slaves allocation for anti-affinity');
  out.line('[WARNING] Some slaves are in the same host as their master');
}

function* meet(node: Node, member: Node): Steps {
  yield* demand(node, 'CLUSTER', 'MEET', '127.0.0.1', member.port);
}

function* awaitAgreement(nodes: readonly Node[], { out }: Task): Steps {
  yield SECOND;
  out.line('Waiting for the cluster to join');
  while (!(yield* nodesAgree(nodes))) {
    out.write('.');
    yield SECOND;
  }
  out.line();
}

export function* addNode(task: Task): Steps {
  const { out, operands, options } = task;
  const [entry, port] = [portOf(operands[1]!, task), portOf(operands[0]!, task)];
  out.line(`>>> Adding node ${addressOf({ port })} to cluster ${addressOf({ port: entry })}`);
  const cluster = yield* readCluster(entry, task);
  if (!(yield* examine(cluster, task))) return;
  const master = options.has('slave') ? chooseMaster(cluster, task) : undefined;
  const node = yield* ifReachable(openEmptyNode(port, task));
  if (node === undefined) throw new Exit(`[ERR] Sorry, can't connect to node ${addressOf({ port })}`);
  if (master === undefined) yield* copyFunctions(cluster.nodes[0]!, node, task);
  out.line(`>>> Send CLUSTER MEET to node ${addressOf(node)} to make it join the cluster.`);
  yield* meet(node, cluster.nodes[0]!);
  if (master !== undefined) {
    yield* awaitAgreement([...cluster.nodes, node], task);
    out.line(`>>> Configure node as replica of ${addressOf(master)}.`);
    yield* demand(node, 'CLUSTER', 'REPLICATE', master.id);
  }
  out.line('[OK] New node added correctly.');
}

function chooseMaster({ nodes, masters }: Cluster, { out, options }: Task): Node {
  const id = options.get('master-id');
  const master = id === undefined ? leastReplicated(masters, nodes) : withId(nodes, id);
  if (master === undefined) throw new Exit(`[ERR] No such master ID ${id}`);
  if (id === undefined) out.line(`Automatically selected master ${addressOf(master)}`);
  return master;
}

function leastReplicated(masters: readonly Node[], nodes: readonly Node[]): Node | undefined {
  return masters.toSorted((a, b) => replicaCount(a, nodes) - replicaCount(b, nodes))[0];
}

function* copyFunctions(member: Node, node: Node, { out }: Task): Steps {
  out.line('>>> Getting functions from cluster');
  const dump = yield* send(member, 'FUNCTION', 'DUMP');
  if (isError(dump)) {
    out.line(
      `>>> Failed retrieving Functions from the cluster, skip this step as Redis version do not support function command (error = '${dump.text}')`,
    );
    return;
  }
  out.line(`>>> Send FUNCTION LIST to ${addressOf(node)} to verify there is no functions in it`);
  if (itemsOf(yield* demand(node, 'FUNCTION', 'LIST'))?.length)
    throw new Exit(
      '>>> New node already contains functions and can not be added to the cluster. Use FUNCTION FLUSH and try again.',
    );
  out.line(`>>> Send FUNCTION RESTORE to ${addressOf(node)}`);
  yield* demand(node, 'FUNCTION', 'RESTORE', textOf(dump) ?? '');
}

export function* deleteNode(task: Task): Steps {
  const { out, operands } = task;
  const [port, id] = [portOf(operands[0]!, task), operands[1]!];
  out.line(`>>> Removing node ${id} from cluster ${addressOf({ port })}`);
  const { nodes, masters } = yield* readCluster(port, task);
  const leaving = withId(nodes, id);
  if (leaving === undefined) throw new Exit(`[ERR] No such node ID ${id}`);
  if (leaving.slots.size > 0)
    throw new Exit(`[ERR] Node ${addressOf(leaving)} is not empty! Reshard data away and try again.`);
  out.line('>>> Sending CLUSTER FORGET messages to the cluster...');
  for (const node of nodes.filter((each) => each !== leaving)) {
    const heir =
      node.masterId === leaving.id
        ? leastReplicated(
            masters.filter((each) => each !== leaving),
            nodes,
          )
        : undefined;
    if (heir !== undefined) {
      out.line(`>>> ${addressOf(node)} as replica of ${addressOf(heir)}`);
      yield* demand(node, 'CLUSTER', 'REPLICATE', heir.id);
    }
    yield* demand(node, 'CLUSTER', 'FORGET', leaving.id);
  }
  out.line('>>> Sending CLUSTER RESET SOFT to the deleted node.');
  yield* demand(leaving, 'CLUSTER', 'RESET', 'SOFT');
}
