import type { Scenario } from '../../lab/scenario.ts';
import type { NodeView, TopologyView } from '../../lab/views/topology.ts';

type SlotRange = readonly [first: number, last: number];

/** As Redis spells them. */
export type Doubt = 'sdown' | 'odown' | 'PFAIL' | 'FAIL';

/** What one node takes another, or itself, to be. */
export interface Belief {
  readonly role: NonNullable<NodeView['role']>;
  /** The master that a replica copies, or that a Sentinel watches. */
  readonly follows?: number;
  readonly doubt?: Doubt;
  readonly slots?: readonly SlotRange[];
  readonly configEpoch?: number;
}

const CLUSTER_DOUBTS = { ok: undefined, pfail: 'PFAIL', fail: 'FAIL' } as const;

/** By port, for every node that this one knows of. */
export function beliefsOf({ port, role, sentinel, cluster, replication }: NodeView): Map<number, Belief> {
  const beliefs = new Map<number, Belief>();
  if (role === undefined) return beliefs;
  if (cluster) {
    for (const { port, role, masterPort, health, slots, configEpoch } of cluster.nodes)
      beliefs.set(port, { role, follows: masterPort, doubt: CLUSTER_DOUBTS[health], slots, configEpoch });
    return beliefs;
  }
  for (const master of sentinel?.masters ?? []) {
    const doubtOf = (other: number): Doubt | undefined => (master.downPorts.includes(other) ? 'sdown' : undefined);
    for (const other of master.replicaPorts)
      beliefs.set(other, { role: 'replica', follows: master.port, doubt: doubtOf(other) });
    for (const other of master.sentinelPorts) beliefs.set(other, { role: 'sentinel', doubt: doubtOf(other) });
    beliefs.set(master.port, { role: 'master', doubt: master.health === 'ok' ? undefined : master.health });
  }
  for (const replica of replication?.replicas ?? []) beliefs.set(replica.port, { role: 'replica', follows: port });
  if (replication?.master) beliefs.set(replication.master.port, { role: 'master' });
  return beliefs.set(port, { role, follows: (sentinel?.masters[0] ?? replication?.master)?.port });
}

/** Who doubts a node, by the word for it, the graver word first. */
export function doubtsAbout(port: number, beliefs: ReadonlyMap<number, Map<number, Belief>>): [Doubt, number[]][] {
  return (['odown', 'FAIL', 'sdown', 'PFAIL'] as const)
    .map((doubt): [Doubt, number[]] => [
      doubt,
      [...beliefs].filter(([, held]) => held.get(port)?.doubt === doubt).map(([holder]) => holder),
    ])
    .filter(([, holders]) => holders.length > 0);
}

export const slotCountOf = (ranges: readonly SlotRange[]): number =>
  ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);

/** The living nodes that each take themselves for the master of the same data. A spare that has joined nothing is none. */
export function rivalsIn({ nodes, masterPorts, topology }: TopologyView, { layout }: Scenario): number[] {
  const masters = nodes.filter(({ role }) => role === 'master');
  if (topology === 'cluster') {
    const claims = masters.map((node) => ({ port: node.port, slots: beliefsOf(node).get(node.port)?.slots ?? [] }));
    const overlap = (a: readonly SlotRange[], b: readonly SlotRange[]): boolean =>
      a.some(([first, last]) => b.some(([from, to]) => first <= to && from <= last));
    // While a slot changes hands both ends claim it for an instant, and that is no split.
    const isMoving = ({ cluster }: NodeView): boolean => (cluster?.moves.length ?? 0) > 0;
    const settled = claims.filter((_, at) => !isMoving(masters[at]!));
    return settled
      .filter((own) => settled.some((other) => other !== own && overlap(own.slots, other.slots)))
      .map(({ port }) => port);
  }
  const founders = nodes.slice(0, topology === 'standalone' ? 1 : 1 + (layout?.replicas ?? 2));
  const belongs = (node: NodeView): boolean =>
    founders.includes(node) ||
    masterPorts.includes(node.port) ||
    nodes.some((other) => other !== node && beliefsOf(other).has(node.port));
  const rivals = masters.filter(belongs).map(({ port }) => port);
  return rivals.length > 1 ? rivals : [];
}

/** The votes of the latest election, by voter: until its outcome has spread, and for as long as ballots are in the picture. */
export function ballotsIn({ nodes, messages }: TopologyView): Map<number, number> {
  const epoch = Math.max(0, ...nodes.map(({ vote }) => vote?.epoch ?? 0));
  const settledEpochs = nodes.flatMap(({ sentinel, cluster }) =>
    [...(sentinel?.masters ?? []), ...(cluster?.nodes ?? [])].map(({ configEpoch }) => configEpoch),
  );
  const open = epoch > Math.max(...settledEpochs) || messages.some(({ message }) => message === 'vote');
  return new Map(
    nodes.flatMap(({ port, vote }) =>
      open && vote?.epoch === epoch && vote.forPort !== undefined ? [[port, vote.forPort] as const] : [],
    ),
  );
}
