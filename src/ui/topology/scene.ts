import type { Scenario } from '../../lab/scenario.ts';
import type { MessageView, NodeView, TopologyView } from '../../lab/views/topology.ts';
import { type Belief, ballotsIn, beliefsOf, type Doubt, doubtsAbout, rivalsIn } from './beliefs.ts';
import type { Seat } from './layout.ts';

/** A node as it is drawn. */
export interface Figure extends Seat {
  /** The truth, which decides what can be done to it. */
  readonly node: NodeView;
  /** Absent if it is dead, or unknown to the observer. */
  readonly belief: Belief | undefined;
  /** It is seen through another node's eyes, so its state and its data are out of sight. */
  readonly hearsay: boolean;
  readonly doubts: readonly [Doubt, readonly number[]][];
  readonly rival: boolean;
  readonly votedFor: number | undefined;
  readonly votes: number;
  readonly terminals: readonly { readonly client: number; readonly current: boolean; readonly cut: boolean }[];
}

export interface Wire {
  /** Data flows from a master to its replica. A Sentinel looks at its master. */
  readonly from: number;
  readonly to: number;
  readonly use: 'replicates' | 'stalled' | 'watches' | 'other';
  readonly cut: boolean;
  readonly delayMs: number;
}

export interface Scene {
  readonly figures: readonly Figure[];
  readonly wires: readonly Wire[];
  /** Heartbeats and the stream of writes. */
  readonly murmurs: readonly MessageView[];
  /** The latest exchange that matters, the last message of each link. */
  readonly calls: readonly MessageView[];
  readonly rivals: readonly number[];
}

export interface Viewpoint {
  /** The node whose beliefs are drawn in place of the truth. */
  readonly observer?: number;
  /** All of its links are drawn, so that any can be cut. */
  readonly selected?: number;
}

const MAX_MURMURS = 40;
const MURMUR_MS = 1000;
/** Calls further apart than this belong to different exchanges. */
const EXCHANGE_MS = 40;

export function sceneOf(view: TopologyView, scenario: Scenario, { observer, selected }: Viewpoint = {}): Scene {
  const holders = view.nodes.filter(({ port }) => port === (observer ?? port));
  const beliefs = new Map(holders.map((node) => [node.port, beliefsOf(node)]));
  const rivals = observer === undefined ? rivalsIn(view, scenario) : [];
  const ballots = [...ballotsIn(view)].filter((ends) => observer === undefined || ends.includes(observer));
  const frontCount = view.topology === 'cluster' ? (scenario.layout?.masters ?? 3) || view.nodes.length : 1;
  const watched = view.nodes.some(({ kind }) => kind === 'sentinel');
  const figures = view.nodes.map((node, at): Figure => {
    const { port, zone, kind } = node;
    return {
      port,
      zone,
      front: watched ? kind !== 'sentinel' : at < frontCount,
      node,
      belief: beliefs.get(observer ?? port)?.get(port),
      hearsay: port !== (observer ?? port),
      doubts: doubtsAbout(port, beliefs),
      rival: rivals.includes(port),
      votedFor: ballots.find(([voter]) => voter === port)?.[1],
      votes: ballots.filter(([, candidate]) => candidate === port).length,
      terminals: view.terminals
        .filter((terminal) => terminal.port === port)
        .map((terminal) => ({ ...terminal, cut: faultBetween(view, port, `client${terminal.client}`)?.cut ?? false })),
    };
  });
  const wires = wiresOf(
    observer === undefined ? view : { ...view, links: [] },
    figures,
    observer ? undefined : selected,
  );
  return { figures, wires, rivals, ...messagesIn(view, observer) };
}

function faultBetween(
  { links }: TopologyView,
  ...ends: (number | string)[]
): TopologyView['links'][number] | undefined {
  return links.find(({ between }) => ends.every((end) => between.includes(String(end))));
}

function useOf({ belief, node, hearsay }: Figure, master: Figure): Wire['use'] | undefined {
  if (belief?.follows !== master.port) return undefined;
  if (belief.role === 'sentinel') return 'watches';
  const halted = [node, ...(master.hearsay ? [] : [master.node])].some(({ state }) => state !== 'running');
  return hearsay || (node.replication?.master?.link === 'up' && !halted) ? 'replicates' : 'stalled';
}

function wiresOf(view: TopologyView, figures: readonly Figure[], selected: number | undefined): Wire[] {
  return figures.flatMap((a, at) =>
    figures.slice(at + 1).flatMap((b): Wire[] => {
      const fault = faultBetween(view, a.port, b.port);
      const [follower, master] = useOf(a, b) ? [a, b] : [b, a];
      const use = useOf(follower, master) ?? 'other';
      if (use === 'other' && !fault && a.port !== selected && b.port !== selected) return [];
      return [{ from: master.port, to: follower.port, use, cut: fault?.cut ?? false, delayMs: fault?.delayMs ?? 0 }];
    }),
  );
}

function messagesIn(view: TopologyView, observer: number | undefined): Pick<Scene, 'murmurs' | 'calls'> {
  const { messages, nodes, nowMs } = view;
  const ports = new Set(nodes.map(({ port }) => port));
  const hasArrived = ({ arrivesMs }: MessageView): boolean => arrivesMs !== undefined && arrivesMs <= nowMs;
  const seen = messages.filter(
    (each) =>
      ports.has(each.toPort) &&
      each.toPort !== each.fromPort &&
      (observer === undefined || each.fromPort === observer || (each.toPort === observer && hasArrived(each))),
  );
  const isMurmur = ({ message }: MessageView): boolean => message === 'heartbeat' || message === 'write';
  const loud = seen.filter((each) => !isMurmur(each));
  const latest = loud.filter(({ sentMs }) => sentMs >= loud.at(-1)!.sentMs - EXCHANGE_MS);
  // Once votes come in, the requests that got none would only hide them.
  const voting = latest.some(({ message }) => message === 'vote');
  const telling = latest.filter((each) => !(voting && each.message === 'vote-request' && hasArrived(each)));
  const byLink = new Map(telling.map((each) => [[each.fromPort, each.toPort].sort().join(), each]));
  return {
    murmurs: seen.filter((each) => isMurmur(each) && each.sentMs > nowMs - MURMUR_MS).slice(-MAX_MURMURS),
    calls: [...byLink.values()],
  };
}
