import type { ClusterFacts, PeerMessage, ReplicationFacts, SentinelFacts, Vote } from '../../engine/node-facts.ts';
import type { Process } from '../../world/process.ts';
import { hostOf, isReplica, isUp, type LabNode } from '../nodes.ts';
import { type FaultyLink, faultyLinksOf } from '../parties.ts';
import type { Run } from '../run.ts';
import { clusterFactsOf, currentMasters, sentinelFactsOf } from '../topologies/masters.ts';
import type { Topology } from '../topology.ts';

const RECENT_US = 2_000_000;

/** A dead node believes nothing, so all that follows `state` is absent for it. */
export interface NodeView {
  readonly port: number;
  readonly kind: LabNode['kind'];
  readonly zone: string | undefined;
  readonly state: Process['state'];
  readonly role?: 'master' | 'replica' | 'sentinel';
  /** In all databases. */
  readonly keys?: number;
  /** How much of its master's stream a replica has yet to apply. Absent unless both have the same history. */
  readonly lagBytes?: number;
  /** The last that it gave. */
  readonly vote?: Vote;
  readonly replication?: ReplicationFacts;
  readonly sentinel?: SentinelFacts;
  readonly cluster?: ClusterFacts;
}

export interface MessageView {
  readonly sentMs: number;
  /** Absent while its link is cut. */
  readonly arrivesMs: number | undefined;
  readonly fromPort: number;
  readonly toPort: number;
  readonly message: PeerMessage;
}

/** Times are milliseconds since the setup ended. */
export interface TopologyView {
  readonly topology: Topology;
  readonly nowMs: number;
  readonly nodes: readonly NodeView[];
  /** Those whose data counts. A node that calls itself a master and has slots or clients, yet is not here, is stale. */
  readonly masterPorts: readonly number[];
  readonly links: readonly FaultyLink[];
  readonly terminals: readonly { readonly client: number; readonly port: number; readonly current: boolean }[];
  /** Of the last two seconds since the setup, oldest first: at most 400, and one in 50 ms for each kind, sender and receiver. */
  readonly messages: readonly MessageView[];
}

export function viewTopology(run: Run): TopologyView {
  const { nodes, terminals, current, scenario, nowMs } = run;
  return {
    topology: scenario.topology ?? 'standalone',
    nowMs,
    nodes: nodes.all.map((node) => viewNode(run, node)),
    masterPorts: currentMasters(run).map(({ port }) => port),
    links: faultyLinksOf(run),
    terminals: terminals.map((each) => ({ client: each.number, port: each.session.port, current: each === current })),
    messages: messagesOf(run),
  };
}

export function viewNode({ nodes }: Run, node: LabNode): NodeView {
  const { port, kind, zone, server } = node;
  const place = { port, kind, zone, state: server.process.state };
  if (!isUp(node)) return place;
  if (kind === 'sentinel') {
    const sentinel = sentinelFactsOf(node);
    return { ...place, role: 'sentinel', sentinel, vote: sentinel?.masters[0]?.vote };
  }
  const [replication, cluster] = [server.replication?.facts, clusterFactsOf(node)];
  const source = nodes.at(replication?.master?.port)?.server.replication?.facts;
  return {
    ...place,
    role: isReplica(node) ? 'replica' : 'master',
    keys: server.databases.reduce((sum, { table }) => sum + table.size, 0),
    lagBytes:
      replication && source?.id === replication.id ? Math.max(source.offset - replication.offset, 0) : undefined,
    vote: cluster?.vote,
    replication,
    cluster,
  };
}

function messagesOf(run: Run): MessageView[] {
  const { clock, network } = run.world;
  const { faults } = network;
  return run.chronicle.messages
    .filter(({ atUs }) => atUs >= clock.nowUs - RECENT_US && run.msAt(atUs) >= 0)
    .map(({ atUs, ...sent }) => {
      const ends = [hostOf(sent.fromPort), hostOf(sent.toPort)];
      const fault = faults.find(({ hosts }) => hosts.every((host) => ends.includes(host)));
      const arrivesMs = fault?.cut ? undefined : run.msAt(atUs + network.latencyUs + (fault?.extraDelayUs ?? 0));
      return { ...sent, sentMs: run.msAt(atUs), arrivesMs };
    });
}
