import type { Localized } from '../../catalog/localized.ts';
import { isReplica, isUp, type LabNode } from '../nodes.ts';
import { faultyLinksOf } from '../parties.ts';
import type { Run } from '../run.ts';
import { clusterFactsOf, currentMasters, slotCounts } from '../topologies/masters.ts';
import type { Datum, Reading } from './probe.ts';
import { openMoves } from './slots.ts';
import { type NodeView, viewNode } from './topology.ts';

type Value = string | number | boolean | undefined | readonly Value[];

interface Fact<Subject> {
  readonly label: Localized;
  read(subject: Subject, run: Run): Value;
}

const ownEntry = ({ cluster }: NodeView): NonNullable<NodeView['cluster']>['nodes'][number] | undefined =>
  cluster?.nodes.find(({ id }) => id === cluster.id);

const onlineReplicas = ({ replication }: NodeView): number =>
  replication?.replicas.filter(({ online }) => online).length ?? 0;

/** What one node is, or believes. docs/lessons.md defines each. */
export const NODE_FACTS = {
  port: { label: { en: 'port', ko: '포트' }, read: ({ port }) => port },
  zone: { label: { en: 'zone', ko: '구역' }, read: ({ zone }) => zone },
  state: { label: { en: 'process', ko: '프로세스' }, read: ({ state }) => state },
  role: { label: { en: 'role', ko: '역할' }, read: ({ role }) => role },
  keys: { label: { en: 'keys', ko: '키 개수' }, read: ({ keys }) => keys },
  follows: {
    label: { en: 'its master', ko: '따르는 마스터' },
    read: ({ replication, sentinel }) => (sentinel?.masters[0] ?? replication?.master)?.port,
  },
  followsMaster: {
    label: { en: 'follows the current master', ko: '현재 마스터를 따르는지 여부' },
    read: ({ replication, sentinel }, run) =>
      currentMasters(run).some(({ port }) => port === (sentinel?.masters[0] ?? replication?.master)?.port),
  },
  link: {
    label: { en: 'link to its master', ko: '마스터와의 링크' },
    read: ({ replication }) => replication?.master?.link,
  },
  lagBytes: { label: { en: 'bytes behind its master', ko: '복제 지연(바이트)' }, read: ({ lagBytes }) => lagBytes },
  replicas: {
    label: { en: 'replicas', ko: '레플리카 수' },
    read: (view) => view.role && (view.sentinel?.masters[0]?.replicaPorts.length ?? onlineReplicas(view)),
  },
  knownNodes: {
    label: { en: 'nodes that it knows', ko: '알고 있는 노드 수' },
    read: ({ cluster, sentinel }) =>
      cluster?.nodes.length ?? (sentinel?.masters[0] && sentinel.masters[0].sentinelPorts.length + 1),
  },
  quorum: { label: { en: 'quorum', ko: 'quorum' }, read: ({ sentinel }) => sentinel?.masters[0]?.quorum },
  masterHealth: {
    label: { en: "the master's health", ko: '마스터 상태' },
    read: ({ sentinel }) => sentinel?.masters[0]?.health,
  },
  clusterState: { label: { en: 'cluster state', ko: '클러스터 상태' }, read: ({ cluster }) => cluster?.state },
  slots: {
    label: { en: 'slots', ko: '슬롯 수' },
    read: (view) => ownEntry(view)?.slots.reduce((sum, [first, last]) => sum + last - first + 1, 0),
  },
} satisfies Record<string, Fact<NodeView>>;

const living = (nodes: readonly LabNode[]): LabNode[] => nodes.filter(isUp);

const linksWhere = (run: Run, cut: boolean): string[] =>
  faultyLinksOf(run)
    .filter((link) => (cut ? link.cut : link.delayMs > 0))
    .map(({ between }) => between.join('-'))
    .sort();

/** Each living member's idea of who owns what. */
function slotTables({ nodes }: Run): Set<string> {
  const members = living(nodes.data)
    .flatMap((node) => clusterFactsOf(node) ?? [])
    .filter((facts) => facts.nodes.length > 1);
  return new Set(
    members.map((facts) =>
      facts.nodes
        .flatMap(({ id, slots }) => slots.map((range) => `${id} ${range}`))
        .sort()
        .join(),
    ),
  );
}

/** What holds for the nodes together. */
export const LAB_FACTS = {
  masterCount: { label: { en: 'masters', ko: '마스터 수' }, read: (run) => living(currentMasters(run)).length },
  writableCount: {
    label: { en: 'servers that call themselves master', ko: '스스로 마스터라고 여기는 서버 수' },
    read: ({ nodes }) => living(nodes.data).filter((node) => !isReplica(node)).length,
  },
  replicaCount: {
    label: { en: 'replicas', ko: '레플리카 수' },
    read: ({ nodes }) => living(nodes.data).filter(isReplica).length,
  },
  sentinelCount: { label: { en: 'Sentinels', ko: 'Sentinel 수' }, read: ({ nodes }) => living(nodes.sentinels).length },
  sentinelZones: {
    label: { en: 'zones with a Sentinel', ko: 'Sentinel이 있는 구역 수' },
    read: ({ nodes }) => new Set(living(nodes.sentinels).map(({ zone, port }) => zone ?? port)).size,
  },
  coveredSlots: {
    label: { en: 'slots with a living master', ko: '살아 있는 마스터가 맡은 슬롯 수' },
    read: (run) => [...slotCounts(run)].reduce((sum, [node, count]) => sum + (isUp(node) ? count : 0), 0),
  },
  slotSpread: {
    label: { en: "gap between the masters' slot counts", ko: '마스터 간 슬롯 수 차이' },
    read: (run) => {
      const counts = [...slotCounts(run).values()];
      return counts.length === 0 ? undefined : Math.max(...counts) - Math.min(...counts);
    },
  },
  slotsAgreed: {
    label: { en: 'all nodes agree on the slots', ko: '모든 노드의 슬롯 배치 일치 여부' },
    read: (run) => slotTables(run).size === 1,
  },
  openSlots: {
    label: { en: 'slots on the move', ko: '이동 중인 슬롯' },
    read: (run) => [...new Set(openMoves(run).map(({ slot }) => slot))],
  },
  cutLinks: { label: { en: 'cut links', ko: '끊긴 링크' }, read: (run) => linksWhere(run, true) },
  slowLinks: { label: { en: 'slow links', ko: '느린 링크' }, read: (run) => linksWhere(run, false) },
} satisfies Record<string, Fact<Run>>;

export type NodeFactName = keyof typeof NODE_FACTS;
export type LabFactName = keyof typeof LAB_FACTS;

const datumOf = (value: Value): Datum =>
  value === undefined ? null : typeof value === 'object' ? value.map(datumOf) : String(value);

export function readNodeFact(run: Run, node: LabNode, name: NodeFactName): Reading {
  const fact: Fact<NodeView> = NODE_FACTS[name];
  return { value: datumOf(fact.read(viewNode(run, node), run)), error: false };
}

export const readLabFact = (run: Run, name: LabFactName): Reading => ({
  value: datumOf(LAB_FACTS[name].read(run)),
  error: false,
});
