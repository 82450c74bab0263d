import './story.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { StoryEvent } from '../../course/code/story.ts';
import { announce } from '../common/announcer.tsx';
import { formatMs } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import { lanesOf, rowsOf } from './story-layout.ts';
import { StoryRow, spokenEvent } from './story-row.tsx';

const LANE_NAMES: Readonly<Record<string, string>> = { redis: 'Redis', database: 'DB' };
const MOVES: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

interface Props {
  readonly events: readonly StoryEvent[];
  /** The code that ran. */
  readonly source: string;
  readonly current: number;
  onStep(index: number): void;
}

/** A failing run as a sequence diagram, to be stepped through. */
export function StoryDiagram({ events, source, current, onStep }: Props): JSX.Element {
  const lanes = useMemo(() => lanesOf(events), [events]);
  const rows = useMemo(() => rowsOf(events, lanes), [events]);
  const blamed: StoryEvent[] = events.filter((event) => 'blamed' in event);
  const list = useRef<HTMLOListElement>(null);
  const moved = useRef(false);
  useLayoutEffect(() => {
    if (!moved.current) return;
    const row = list.current!.querySelector<HTMLElement>('[aria-current]')!;
    row.scrollIntoView({ block: 'nearest' });
    if (list.current!.contains(document.activeElement)) row.focus({ preventScroll: true });
    else announce(spokenEvent(events[current]!));
  }, [current]);
  const move = (by: number): void => {
    moved.current = true;
    onStep(Math.min(Math.max(current + by, 0), events.length - 1));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in MOVES) || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(MOVES[event.key]!);
  };
  const event = events[current]!;
  const line = 'line' in event ? event.line : undefined;
  return (
    <figure class="story" aria-label={t('The run that failed', '실패한 실행')} onKeyDown={onKeyDown}>
      <div class="story-lanes" aria-hidden="true">
        {lanes.map(({ id, x }) => (
          <span key={id} data-lane={id} style={{ '--x': x }}>
            {LANE_NAMES[id] ?? id}
          </span>
        ))}
      </div>
      <ol ref={list}>
        {rows.map((row, at) => (
          <StoryRow
            key={at}
            row={row}
            lanes={lanes}
            current={at === current}
            blame={blamed.indexOf(row.event) + 1}
            onPick={() => onStep(at)}
          />
        ))}
      </ol>
      <div class="story-stepper">
        <StepButton label={t('Earlier step', '앞 단계')} icon="up" ended={current === 0} onClick={() => move(-1)} />
        <StepButton
          label={t('Later step', '뒤 단계')}
          icon="down"
          ended={current === events.length - 1}
          onClick={() => move(1)}
        />
        <p>
          <span>
            {t(`Step ${current + 1} of ${events.length}`, `${current + 1}/${events.length}단계`)} ·{' '}
            {formatMs(event.atMs)}
            {line && t(` · line ${line}`, ` · ${line}번째 줄`)}
          </span>
          {line && <code>{source.split('\n')[line - 1]?.trim()}</code>}
        </p>
      </div>
    </figure>
  );
}

function StepButton(props: { label: string; icon: 'up' | 'down'; ended: boolean; onClick(): void }): JSX.Element {
  const { label, icon, ended, onClick } = props;
  return (
    <button type="button" class="button" aria-label={label} title={label} aria-disabled={ended} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
