import type { Bytes } from '../../resp/bytes.ts';
import { textOf } from '../format.ts';
import { addressOf, demand, Exit, ifReachable, type Steps, type Tools } from './steps.ts';

/** One line of `CLUSTER NODES`. */
interface Entry {
  readonly id: string;
  readonly port: number;
  readonly flags: readonly string[];
  masterId: string | undefined;
  readonly slots: Set<number>;
  /** Open slots, each with the id of the node at the other end. */
  readonly migrating: ReadonlyMap<number, string>;
  readonly importing: ReadonlyMap<number, string>;
}

/** A node as it describes itself, and what it believes of the others. */
export interface Node extends Entry {
  readonly peers: readonly Entry[];
}

export interface Cluster {
  /** Those that answered, starting with the one that was named. */
  readonly nodes: readonly Node[];
  readonly masters: readonly Node[];
  readonly unreachableMasters: number;
}

function parseEntry(line: Bytes): Entry {
  const [id = '', address = '', flags = '', master, , , , , ...ranges] = line.split(' ');
  const [slots, migrating, importing] = [new Set<number>(), new Map<number, string>(), new Map<number, string>()];
  for (const range of ranges) {
    const [, slot, arrow, other] = /^\[(\d+)-([<>])-(\w+)\]$/.exec(range) ?? [];
    if (other !== undefined) (arrow === '>' ? migrating : importing).set(Number(slot), other);
    const [first, last = first] = range.split('-').map(Number);
    for (let each = first!; each <= last!; each++) slots.add(each);
  }
  const port = Number(/:(\d+)@/.exec(address)?.[1]);
  const masterId = master === '-' ? undefined : master;
  return { id, port, flags: flags.split(','), masterId, slots, migrating, importing };
}

export function* readNode(port: number): Steps<Node> {
  const text = textOf(yield* demand({ port }, 'CLUSTER', 'NODES')) ?? '';
  const entries = text.trim().split('\n').map(parseEntry);
  const self = entries.find(({ flags }) => flags.includes('myself'));
  if (self === undefined) throw notClusterNode(port);
  return { ...self, port, peers: entries.filter((entry) => entry !== self) };
}

function* logIn(port: number, { credentials }: Tools): Steps {
  if (credentials !== undefined) yield* demand({ port }, 'AUTH', ...credentials);
}

function notClusterNode(port: number): Exit {
  return new Exit(`[ERR] Node ${addressOf({ port })} is not configured as a cluster node.`);
}

/** Reads a node that the user named, which may be any kind of server. */
export function* openNode(port: number, tools: Tools): Steps<Node> {
  yield* logIn(port, tools);
  if (!textOf(yield* demand({ port }, 'INFO'))?.includes('cluster_enabled:1')) throw notClusterNode(port);
  return yield* readNode(port);
}

export function* openEmptyNode(port: number, tools: Tools): Steps<Node> {
  const node = yield* openNode(port, tools);
  const hasKeys = textOf(yield* demand(node, 'INFO'))?.includes('db0:');
  if (!hasKeys && node.peers.length === 0) return node;
  throw new Exit(
    `[ERR] Node ${addressOf(node)} is not empty. Either the node already knows other nodes (check with CLUSTER NODES) or contains some key in database 0.`,
  );
}

export function* readCluster(port: number, tools: Tools): Steps<Cluster> {
  const nodes = [yield* openNode(port, tools)];
  let unreachableMasters = 0;
  for (const peer of nodes[0]!.peers) {
    if (peer.flags.includes('handshake')) continue;
    const node = peer.flags.includes('noaddr') ? undefined : yield* ifReachable(readPeer(peer.port, tools));
    if (node !== undefined && !peer.flags.includes('fail')) nodes.push(node);
    else if (peer.masterId === undefined) unreachableMasters++;
  }
  return { nodes, masters: nodes.filter(({ masterId }) => masterId === undefined), unreachableMasters };
}

function* readPeer(port: number, tools: Tools): Steps<Node> {
  yield* logIn(port, tools);
  return yield* readNode(port);
}

export function replicaCount(master: Node, nodes: readonly Node[]): number {
  return nodes.filter(({ masterId }) => masterId === master.id).length;
}

export function withId(nodes: readonly Node[], id: string): Node | undefined {
  return nodes.find((node) => node.id === id.toLowerCase());
}

export function ascending(slots: Iterable<number>): number[] {
  return [...slots].sort((a, b) => a - b);
}

/** As in `[0-99],[200]`. */
export function slotRanges(slots: Iterable<number>): string {
  const ranges: [number, number][] = [];
  for (const slot of ascending(slots)) {
    const last = ranges.at(-1);
    if (last?.[1] === slot - 1) last[1] = slot;
    else ranges.push([slot, slot]);
  }
  return ranges.map(([first, last]) => (first === last ? `[${first}]` : `[${first}-${last}]`)).join(',');
}

export function describeNode(node: Node, nodes: readonly Node[], indent = ''): string {
  const isMaster = node.masterId === undefined;
  const replicas = replicaCount(node, nodes);
  const lines = [
    `${isMaster ? 'M' : 'S'}: ${node.id} ${addressOf(node)}`,
    `   slots:${slotRanges(node.slots)} (${node.slots.size} slots) ${isMaster ? 'master' : 'slave'}`,
    ...(isMaster ? [] : [`   replicates ${node.masterId}`]),
    ...(replicas > 0 ? [`   ${replicas} additional replica(s)`] : []),
  ];
  return lines.map((line) => indent + line).join('\n');
}

/** Whether every node, asked now, names the same owner for every slot. */
export function* nodesAgree(nodes: readonly Node[]): Steps<boolean> {
  const beliefs = new Set<string>();
  for (const { port } of nodes) {
    const node = yield* readNode(port);
    const owners = [node, ...node.peers].filter(({ slots }) => slots.size > 0);
    beliefs.add(
      owners
        .map(({ id, slots }) => id + slotRanges(slots))
        .sort()
        .join(),
    );
  }
  return beliefs.size === 1;
}
