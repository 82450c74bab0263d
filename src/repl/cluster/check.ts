import { SLOT_COUNT } from '../../resp/slots.ts';
import { twoDecimals } from '../analysis/mode.ts';
import { entryPort, type Task } from './arguments.ts';
import { ascending, type Cluster, describeNode, type Node, nodesAgree, readCluster, replicaCount } from './nodes.ts';
import { addressOf, demand, type Steps } from './steps.ts';

/** What `fix` does about each kind of fault, as soon as the check has reported it. */
export interface Repairs {
  openSlot(slot: number): Steps;
  uncovered(slots: readonly number[]): Steps;
  sharedSlot(slot: number, owners: readonly Node[]): Steps;
}

const ALL_SLOTS = Array.from({ length: SLOT_COUNT }, (_, slot) => slot);

export function* info(task: Task): Steps<Cluster> {
  const { out } = task;
  const cluster = yield* readCluster(entryPort(task), task);
  let total = 0;
  for (const master of cluster.masters) {
    const keys = Number(yield* demand(master, 'DBSIZE'));
    const counts = `${keys} keys | ${master.slots.size} slots | ${replicaCount(master, cluster.nodes)} slaves.`;
    out.line(`${addressOf(master)} (${master.id.slice(0, 8)}...) -> ${counts}`);
    total += keys;
  }
  out.line(`[OK] ${total} keys in ${cluster.masters.length} masters.`);
  out.line(`${twoDecimals(total / SLOT_COUNT)} keys per slot on average.`);
  return cluster;
}

export function* check(task: Task): Steps {
  yield* examine(yield* info(task), task);
}

/** Prints the cluster check, and tells whether it found nothing wrong. */
export function* examine(
  cluster: Cluster,
  task: Task,
  { listsNodes = true, repairs }: { readonly listsNodes?: boolean; readonly repairs?: Repairs } = {},
): Steps<boolean> {
  const { out, options } = task;
  const { nodes } = cluster;
  out.line(`>>> Performing Cluster Check (using node ${addressOf(nodes[0]!)})`);
  if (listsNodes) for (const node of nodes) out.line(describeNode(node, nodes));
  const agree = yield* nodesAgree(nodes);
  out.line(agree ? '[OK] All nodes agree about slots configuration.' : "[ERR] Nodes don't agree about configuration!");
  const open = reportOpenSlots(cluster, task);
  if (repairs !== undefined) for (const slot of open) yield* repairs.openSlot(slot);
  out.line('>>> Check slots coverage...');
  const uncovered = ALL_SLOTS.filter((slot) => !nodes.some(({ slots }) => slots.has(slot)));
  if (uncovered.length === 0) out.line(`[OK] All ${SLOT_COUNT} slots covered.`);
  else out.line(`[ERR] Not all ${SLOT_COUNT} slots are covered by nodes.\n`);
  if (uncovered.length > 0 && repairs !== undefined) yield* repairs.uncovered(uncovered);
  const unshared = !options.has('search-multiple-owners') || (yield* searchOwners(cluster, task, repairs));
  return agree && open.length === 0 && uncovered.length === 0 && unshared;
}

function reportOpenSlots({ nodes }: Cluster, { out }: Task): number[] {
  out.line('>>> Check for open slots...');
  const open = new Set<number>();
  for (const node of nodes) {
    for (const state of ['migrating', 'importing'] as const) {
      const slots = [...node[state].keys()];
      if (slots.length > 0) out.line(`[WARNING] Node ${addressOf(node)} has slots in ${state} state ${slots.join()}.`);
      for (const slot of slots) open.add(slot);
    }
  }
  const sorted = ascending(open);
  if (sorted.length > 0) out.line(`[WARNING] The following slots are open: ${sorted.join()}.`);
  return sorted;
}

function* searchOwners({ masters }: Cluster, { out }: Task, repairs: Repairs | undefined): Steps<boolean> {
  out.line('>>> Check for multiple slot owners...');
  let clean = true;
  for (const slot of ALL_SLOTS) {
    const owners: Node[] = [];
    for (const node of masters) if (node.slots.has(slot) || (yield* keysIn(node, slot)) > 0) owners.push(node);
    if (owners.length < 2) continue;
    clean = false;
    out.line(`[WARNING] Slot ${slot} has ${owners.length} owners:`);
    for (const owner of owners) out.line(`    ${addressOf(owner)}`);
    if (repairs !== undefined) yield* repairs.sharedSlot(slot, owners);
  }
  if (clean) out.line('[OK] No multiple owners found.');
  return clean;
}

export function* keysIn(node: Node, slot: number): Steps<number> {
  return Number(yield* demand(node, 'CLUSTER', 'COUNTKEYSINSLOT', slot));
}
