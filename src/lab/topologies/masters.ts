import { resolveCommand } from '../../catalog/commands.ts';
import { keysOf } from '../../catalog/keys.ts';
import type { ClusterFacts, SentinelFacts } from '../../engine/node-facts.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { slotOf } from '../../resp/slots.ts';
import { isReplica, isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';

// Who is in charge, as someone who sees every node would say. For views and checks: no process in the world knows this.

export const clusterFactsOf = ({ server: { mode } }: LabNode): ClusterFacts | undefined =>
  mode?.name === 'cluster' ? mode.facts : undefined;

export const sentinelFactsOf = ({ server: { mode } }: LabNode): SentinelFacts | undefined =>
  mode?.name === 'sentinel' ? mode.facts : undefined;

export interface OwnedRange {
  readonly first: number;
  readonly last: number;
  readonly node: LabNode;
}

/** Each node's claims to slots, the one of the latest epoch first. A dead node claims what it did when it died. */
function claimsOf({ nodes }: Run): OwnedRange[] {
  const selves = nodes.data.flatMap((node) => {
    const facts = clusterFactsOf(node);
    const self = facts?.nodes.find(({ id }) => id === facts.id);
    return self?.role === 'master' ? { node, self } : [];
  });
  return selves
    .sort((a, b) => b.self.configEpoch - a.self.configEpoch)
    .flatMap(({ node, self }) => self.slots.map(([first, last]) => ({ first, last, node })));
}

export function ownerOfSlot(run: Run, slot: number): LabNode | undefined {
  return claimsOf(run).find(({ first, last }) => first <= slot && slot <= last)?.node;
}

/** How many slots each master has, not counting those that a later claim has taken from it. */
export function slotCounts(run: Run): Map<LabNode, number> {
  const claims = claimsOf(run);
  const edges = [...new Set(claims.flatMap(({ first, last }) => [first, last + 1]))].sort((a, b) => a - b);
  const counts = new Map<LabNode, number>();
  for (const [index, edge] of edges.entries()) {
    const node = claims.find(({ first, last }) => first <= edge && edge <= last)?.node;
    if (node !== undefined) counts.set(node, (counts.get(node) ?? 0) + edges[index + 1]! - edge);
  }
  return counts;
}

/** The masters whose data counts, dead ones too until they are replaced. An old master behind a partition is not one. */
export function currentMasters(run: Run): LabNode[] {
  if (run.scenario.topology !== 'cluster') return [chosenBySentinels(run) ?? likeliestMaster(run)];
  return [...slotCounts(run).keys()].sort((a, b) => a.port - b.port);
}

function chosenBySentinels({ nodes }: Run): LabNode | undefined {
  const beliefs = nodes.sentinels.filter(isUp).flatMap((node) => sentinelFactsOf(node)?.masters[0] ?? []);
  const chosen = nodes.at(beliefs.sort((a, b) => b.configEpoch - a.configEpoch)[0]?.port);
  // In the middle of a failover, or after one by hand, they are behind the facts.
  return chosen !== undefined && !isReplica(chosen) ? chosen : undefined;
}

/** The one promoted last, or else the one that most replicas follow. */
function likeliestMaster({ nodes, chronicle }: Run): LabNode {
  const promotedUs = ({ port }: LabNode): number => chronicle.promotedUs.get(port) ?? -1;
  const followers = ({ port }: LabNode): number =>
    nodes.data.filter(({ server }) => server.replication?.masterPort === port).length;
  const masters = nodes.data.filter((node) => !isReplica(node));
  return masters.sort((a, b) => promotedUs(b) - promotedUs(a) || followers(b) - followers(a))[0] ?? nodes.first;
}

/** Where a client would end up for this key: with its slot's owner, or once it has moved, with the importing node. */
export function holderOf(run: Run, key: Bytes): LabNode | undefined {
  if (run.scenario.topology !== 'cluster') return currentMasters(run)[0];
  const slot = slotOf(key);
  const owner = ownerOfSlot(run, slot);
  if (owner === undefined || owner.server.databases[0]!.peek(key) !== undefined) return owner;
  const move = clusterFactsOf(owner)?.moves.find((each) => each.slot === slot && each.direction === 'migrating');
  return run.nodes.at(move?.otherPort) ?? owner;
}

export function firstKeyOf(args: readonly Bytes[]): Bytes | undefined {
  const command = resolveCommand(args);
  return command?.acceptsArity(args.length) ? keysOf(command, args)[0] : undefined;
}

/** The holder of a command's first key, or for a command without keys every current master. */
export function nodesFor(run: Run, args: readonly Bytes[]): LabNode[] {
  const key = firstKeyOf(args);
  return key === undefined ? currentMasters(run) : [holderOf(run, key) ?? []].flat();
}
