import { isDeepStrictEqual } from 'node:util';
import { SLOT_COUNT } from '../../../src/resp/slots.ts';
import type { ClusterNode, Dataset, Survey } from './survey.ts';
import type { Ledger } from './traffic.ts';

// These read only logs and replies, as an operator of real Redis would. Each gives the breaches that it finds.

/** Of three Sentinels, or of three masters. */
const MAJORITY = 2;
const EXPECTED_ERRORS = /^(MOVED|ASK|TRYAGAIN|CLUSTERDOWN|READONLY|LOADING|UNBLOCKED|NOREPLICAS)$/;

export interface NodeLog {
  readonly port: number;
  /** As a Sentinel or a cluster node. */
  readonly id: string;
  readonly lines: readonly { readonly atMs: number; readonly role: string; readonly text: string }[];
}

interface Win {
  readonly port: number;
  readonly id: string;
  readonly epoch: number;
  readonly atMs: number;
}

export function winsIn(logs: readonly NodeLog[]): Win[] {
  return logs.flatMap(({ port, id, lines }) => {
    let [latestEpoch, epoch] = [0, 0];
    return lines.flatMap(({ atMs, text }) => {
      latestEpoch = Number(
        /^(?:\+new-epoch|Starting a failover election for epoch) (\d+)/.exec(text)?.[1] ?? latestEpoch,
      );
      if (/^(\+try-failover|Starting a failover election)/.test(text)) epoch = latestEpoch;
      return /^(\+elected-leader|Failover election won)/.test(text) ? [{ port, id, epoch, atMs }] : [];
    });
  });
}

function votesIn(logs: readonly NodeLog[]) {
  return logs.flatMap(({ port, lines }) =>
    lines.flatMap(({ atMs, text }) => {
      const vote = /^(?:\+vote-for-leader|Failover auth granted to) (\w{40}) (?:\(\) for epoch )?(\d+)/.exec(text);
      return vote === null ? [] : [{ port, forId: vote[1]!, epoch: Number(vote[2]), atMs }];
    }),
  );
}

export function oneLeaderPerEpoch(logs: readonly NodeLog[]) {
  return repeated(winsIn(logs).map(({ epoch }) => epoch)).map((epoch) => `epoch ${epoch} had two leaders`);
}

export function oneVotePerEpoch(logs: readonly NodeLog[]) {
  return repeated(votesIn(logs).map(({ port, epoch }) => `${port} voted twice in epoch ${epoch}`));
}

export function noPromotionWithoutMajority(logs: readonly NodeLog[]) {
  const [wins, votes] = [winsIn(logs), votesIn(logs)];
  const voters = (win: Win) =>
    new Set(
      votes
        .filter((vote) => vote.forId === win.id && vote.epoch === win.epoch && vote.atMs <= win.atMs)
        .map(({ port }) => port),
    );
  const unfounded = wins.filter((win) => voters(win).size < MAJORITY);
  const unelected = logs.flatMap(({ port, lines }) =>
    lines.flatMap(({ atMs, role, text }, at) => {
      if (role !== 'M' || !text.startsWith('Setting secondary replication ID')) return [];
      const sentinel = /name=sentinel-(\w{8})/.exec(lines[at + 1]?.text ?? '')?.[1];
      const allows = (win: Win) =>
        sentinel === undefined
          ? win.port === port && win.atMs === atMs
          : win.id.startsWith(sentinel) && win.atMs <= atMs;
      return wins.some(allows) ? [] : [`${port} was promoted with no election won`];
    }),
  );
  return [...unfounded.map((win) => `${win.port} won epoch ${win.epoch} with ${voters(win).size} votes`), ...unelected];
}

export function oneMaster({ nodes, namedBySentinels }: Survey) {
  const masters = nodes.filter(({ replication }) => replication.role === 'master').map(({ port }) => port);
  if (masters.length !== 1) return [`the masters are [${masters}]`];
  if (namedBySentinels.every((port) => port === masters[0])) return [];
  return [`the master is ${masters[0]}, but the Sentinels name ${namedBySentinels}`];
}

export function oneOwnerPerSlot({ nodes }: Survey) {
  const views = nodes.map(({ cluster }) => describeSlots(cluster!.nodes));
  return nodes.flatMap(({ port, cluster }, index) => {
    const ranges = cluster!.nodes.flatMap(({ slots }) => slots);
    const covered = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
    const owners = cluster!.nodes.filter(({ slots }) => slots.length > 0);
    const isMaster = (owner: ClusterNode) =>
      nodes.find((node) => node.port === owner.port)?.replication.role === 'master';
    return [
      ...(cluster!.state === 'ok' ? [] : [`${port} finds the cluster down`]),
      ...(covered === SLOT_COUNT ? [] : [`${port} knows owners for ${covered} slots`]),
      ...(owners.every(isMaster) ? [] : [`${port} takes a replica for an owner of slots`]),
      ...(views[index] === views[0] ? [] : [`${port} sees ${views[index]}, but ${nodes[0]!.port} sees ${views[0]}`]),
    ];
  });
}

export function replicasFollowAMaster({ nodes }: Survey) {
  return nodes.flatMap(({ port, replication }) => {
    if (replication.role === 'master') return [];
    const master = nodes.find((node) => node.port === Number(replication.master_port))?.replication;
    const follows = replication.master_link_status === 'up' && master?.master_replid === replication.master_replid;
    return follows ? [] : [`${port} is not in step with ${replication.master_port}`];
  });
}

export function replicasEqualTheirMaster({ nodes }: Survey, datasets: ReadonlyMap<number, Dataset>) {
  return nodes.flatMap(({ port, replication }) => {
    if (replication.role === 'master') return [];
    const [own, masters] = [datasets.get(port)!, datasets.get(Number(replication.master_port))!];
    const keys = Object.keys({ ...own, ...masters }).filter((key) => !isDeepStrictEqual(own[key], masters[key]));
    return keys.length === 0 ? [] : [`${port} differs from its master ${replication.master_port} in ${keys}`];
  });
}

/** `stored` is every token on the masters. */
export function onlyWhatWasWritten(ledger: Ledger, stored: readonly string[]) {
  const refused = stored.filter((token) => !ledger.acknowledged.has(token) && !ledger.unanswered.has(token));
  return [
    ...repeated(stored).map((token) => `${token} was applied twice`),
    ...refused.map((token) => `${token} was refused, yet applied`),
    ...[...ledger.errors].filter((error) => !EXPECTED_ERRORS.test(error)).map((error) => `a client was told ${error}`),
  ];
}

export function lostWrites(ledger: Ledger, stored: readonly string[]) {
  const kept = new Set(stored);
  return [...ledger.acknowledged].filter((token) => !kept.has(token));
}

function describeSlots(nodes: readonly ClusterNode[]) {
  const owned = nodes.flatMap(({ port, slots }) => slots.map(([first, last]) => `${first}-${last}@${port}`));
  return owned.sort().join(' ');
}

function repeated<T>(items: readonly T[]): T[] {
  const seen = new Set<T>();
  return items.filter((item) => seen.size === seen.add(item).size);
}
