import type { MessageView } from '../../lab/views/topology.ts';
import { counted, formatCount, formatMs } from '../common/format.ts';
import { t } from '../preferences.ts';
import { slotCountOf } from './beliefs.ts';
import type { Figure, Wire } from './scene.ts';

export type Look = 'master' | 'replica' | 'sentinel' | 'dead' | 'frozen' | 'unknown';

export function lookOf({ node, belief, hearsay }: Figure): Look {
  return hearsay || node.state === 'running' ? (belief?.role ?? 'unknown') : node.state;
}

export function nameOf(look: Look): string {
  if (look === 'dead') return t('dead', '죽음');
  if (look === 'frozen') return t('frozen', '멈춤');
  if (look === 'unknown') return t('unknown', '모름');
  if (look === 'master') return t('master', '마스터');
  return look === 'replica' ? t('replica', '레플리카') : 'Sentinel';
}

export const keysText = (count: number): string => t(counted(count, 'key'), `키 ${formatCount(count)}개`);
export const slotsText = (count: number): string => t(counted(count, 'slot'), `슬롯 ${formatCount(count)}개`);
export const votesText = (count: number): string => t(counted(count, 'vote'), `${count}표`);
export const votedText = (port: number): string => t(`voted ${port}`, `${port}에 투표`);

const epochText = (epoch: number): string => t(`epoch ${epoch}`, `에포크 ${epoch}`);

function copyingText({ node: { replication, lagBytes }, hearsay }: Figure, master: number): string {
  const link = replication?.master?.link;
  if (hearsay) return t(`of ${master}`, `${master} 복제`);
  if (link === 'syncing') return t('syncing', '동기화 중');
  if (link !== 'up') return t('link down', '링크 끊김');
  if (lagBytes === undefined) return t('link up', '링크 연결됨');
  return t(`lag ${formatCount(lagBytes)} B`, `지연 ${formatCount(lagBytes)} B`);
}

/** The two lines under a card's heading. */
export function detailsOf(figure: Figure): string[] {
  const { node, belief, hearsay } = figure;
  if (belief === undefined) return [];
  const { role, follows, slots, configEpoch } = belief;
  if (role === 'sentinel') {
    if (hearsay) return [];
    const watched =
      follows === undefined ? t('watches nothing', '감시 대상 없음') : t(`watches ${follows}`, `${follows} 감시`);
    return [watched, epochText(node.sentinel?.currentEpoch ?? 0)];
  }
  const keys = hearsay ? [] : [keysText(node.keys ?? 0)];
  if (role === 'replica') return [...(follows === undefined ? [] : [copyingText(figure, follows)]), ...keys];
  if (slots) return [slotsText(slotCountOf(slots)), [...keys, epochText(configEpoch ?? 0)].join(' · ')];
  const replicas = node.replication?.replicas.filter(({ online }) => online).length ?? 0;
  return hearsay ? [] : [t(counted(replicas, 'replica'), `레플리카 ${replicas}개`), ...keys];
}

/** A cluster node that has met nobody and has no slots. */
export const isAlone = ({ node, hearsay, belief }: Figure): boolean =>
  !hearsay && node.cluster?.nodes.length === 1 && belief?.slots?.length === 0;

export const seesClusterDown = (figure: Figure): boolean =>
  !figure.hearsay && figure.node.cluster?.state === 'fail' && !isAlone(figure);

/** All that the picture says about a node, for a screen reader and for the line under the picture. */
export function describeFigure(figure: Figure): string {
  const { port, zone, node, belief, hearsay, doubts, rival, votes, terminals } = figure;
  const look = lookOf(figure);
  const vote = hearsay ? undefined : node.vote;
  return [
    `${port} ${nameOf(look)}`,
    look === 'frozen' && belief && nameOf(belief.role),
    rival && t('not the only master', '다른 마스터와 겹침'),
    !hearsay && belief?.role === 'replica' && t(`copies ${belief.follows}`, `${belief.follows} 복제`),
    ...detailsOf(figure),
    isAlone(figure) && t('not joined', '미가입'),
    seesClusterDown(figure) && 'cluster_state:fail',
    ...doubts.map(([doubt, ports]) => t(`${doubt} to ${ports.join(' ')}`, `${ports.join(' ')}의 판단: ${doubt}`)),
    vote?.forPort &&
      t(`voted for ${vote.forPort} in epoch ${vote.epoch}`, `에포크 ${vote.epoch}에서 ${vote.forPort}에 투표`),
    votes > 0 && votesText(votes),
    zone && t(`zone ${zone}`, `${zone} 구역`),
    ...terminals.map(({ client, cut }) =>
      cut
        ? t(`client ${client} is cut off`, `클라이언트 ${client} 단절됨`)
        : t(`client ${client} is here`, `클라이언트 ${client} 연결됨`),
    ),
  ]
    .filter(Boolean)
    .join(', ');
}

/** What a click on the link types, and the words for it. */
export function actionOn({ from, to, cut, delayMs }: Wire): { line: string; label: string } {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const ends = `${low}–${high}`;
  if (!cut && delayMs === 0)
    return { line: `:partition ${low} | ${high}`, label: t(`Cut the link ${ends}`, `${ends} 링크 끊기`) };
  const fault = cut ? t('cut', '끊김') : `+${formatMs(delayMs)}`;
  return { line: `:heal ${low} ${high}`, label: t(`Heal the link ${ends} (${fault})`, `${ends} 링크 복구(${fault})`) };
}

export function messageName(message: MessageView['message']): string {
  return {
    heartbeat: 'ping',
    write: t('write', '쓰기'),
    snapshot: t('snapshot', '스냅샷'),
    alarm: t('alarm', '장애 알림'),
    'vote-request': t('vote?', '투표 요청'),
    vote: t('vote ✓', '투표 ✓'),
    order: t('order', '지시'),
    keys: t('keys', '키'),
  }[message];
}
