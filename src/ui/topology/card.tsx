import type { JSX } from 'preact';
import { t } from '../preferences.ts';
import { type Plan, placed } from './layout.ts';
import {
  describeFigure,
  detailsOf,
  isAlone,
  type Look,
  lookOf,
  nameOf,
  seesClusterDown,
  votedText,
  votesText,
} from './node-words.ts';
import { colourOf, SLOT_COUNT } from './owners.ts';
import type { Figure } from './scene.ts';

const EMBLEMS: Record<Look, string> = {
  master: 'M3.5 15.5h13l1-10-4.5 4L10 4 7 9.5l-4.5-4z',
  replica: 'M7 7h10v10H7zM13 4V3H3v10h1',
  sentinel: 'M2 10q8-10 16 0-8 10-16 0m8-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  dead: 'm5 5 10 10M15 5 5 15',
  frozen: 'M10 2v16M3 6l14 8M3 14l14-8',
  unknown: 'M7 7a3 3 0 1 1 4 3q-1 .5-1 2.5m0 3.5v.1',
};

interface Props {
  readonly figure: Figure;
  readonly plan: Plan;
  readonly selected: boolean;
  readonly observer: boolean;
  onPick(): void;
  onKey(event: KeyboardEvent): void;
}

export function Card({ figure, plan, selected, observer, onPick, onKey }: Props): JSX.Element {
  const { port, belief, rival } = figure;
  const { lane, ...box } = plan.cards.get(port)!;
  const look = lookOf(figure);
  return (
    <button
      type="button"
      class="node"
      style={{ ...placed(box), '--owner': colourOf(port) }}
      data-port={port}
      data-look={look}
      data-kind={figure.node.kind}
      data-spare={look === 'master' && belief?.slots?.length === 0}
      data-rival={rival}
      data-observer={observer}
      data-tags={lane === 1 && !plan.upright ? 'below' : 'above'}
      aria-label={describeFigure(figure)}
      aria-pressed={selected}
      onClick={onPick}
      onKeyDown={onKey}
    >
      <span class="node-head">
        <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
          <path d={EMBLEMS[look]} />
        </svg>
        <b>{port}</b> {nameOf(look)}
      </span>
      {detailsOf(figure).map((line) => (
        <span key={line} class="node-detail">
          {line}
        </span>
      ))}
      {belief?.slots && belief.slots.length > 0 && (
        <svg class="node-slots" viewBox={`0 0 ${SLOT_COUNT} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={belief.slots.map(([first, last]) => `M${first} 0H${last + 1}V1H${first}z`).join('')} />
        </svg>
      )}
      <Tags figure={figure} />
    </button>
  );
}

function Tags({ figure }: { readonly figure: Figure }): JSX.Element {
  const { doubts, votedFor, votes, terminals, hearsay, rival } = figure;
  const [doubt, holders = []] = doubts[0] ?? [];
  return (
    <span class="node-tags">
      {terminals.length > 0 && (
        <span data-tag="terminal" data-current={terminals.some(({ current }) => current)}>
          ›_{terminals.map(({ client, cut }) => `${client}${cut ? '✕' : ''}`).join(',')}
        </span>
      )}
      {doubt && (
        <span data-tag={doubt === 'odown' || doubt === 'FAIL' ? 'verdict' : 'doubt'}>
          {doubt}
          {!hearsay && ` ×${holders.length}`}
        </span>
      )}
      {votes > 0 && <span data-tag="tally">{votesText(votes)}</span>}
      {votes === 0 && votedFor !== undefined && <span data-tag="vote">{votedText(votedFor)}</span>}
      {!doubt && votes === 0 && votedFor === undefined && seesClusterDown(figure) && (
        <span data-tag="doubt">{t('cluster down', '클러스터 중단')}</span>
      )}
      {isAlone(figure) && <span>{t('not joined', '미가입')}</span>}
      {rival && !doubt && votes === 0 && <span data-tag="verdict">!</span>}
    </span>
  );
}
