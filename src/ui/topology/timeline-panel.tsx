import './timeline.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { rewindTarget } from '../../lab/log.ts';
import type { EventEntry } from '../../lab/views/events.ts';
import { harmless } from '../../repl/harmless.ts';
import { counted } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { PlayButton } from '../workbench/clock.tsx';
import { InputButton } from '../workbench/input-button.tsx';
import type { LiveLab } from '../workbench/live-lab.ts';
import { NodeSelect } from '../workbench/node-select.tsx';
import type { PanelProps } from '../workbench/panels.ts';
import { plainWords } from './event-words.ts';
import { StepButton, secondsText } from './narration.tsx';
import { type Row, rewindMsOf, rowsOf } from './rows.ts';
import { useEvents } from './use-events.ts';

const PAGE_ROWS = 120;
const SPEEDS = [0.1, 0.5, 1, 5, 20];

function rewind(lab: LiveLab, toMs: number): void {
  lab.playing.value = false;
  lab.enter(`:rewind ${toMs / 1000}s`);
}

export function TimelinePanel({ lab }: PanelProps): JSX.Element {
  const entries = useEvents(lab);
  const [port, setPort] = useState<number | undefined>(undefined);
  const [limit, setLimit] = useState(PAGE_ROWS);
  const all = useMemo(() => rowsOf(entries, port), [entries, port]);
  const rows = all.slice(-limit);
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    const element = list.current!;
    const follow = (): void => void (following.current && element.scrollTo(0, element.scrollHeight));
    // It may be hidden behind a tab while it grows.
    const watcher = new ResizeObserver(follow);
    watcher.observe(element);
    follow();
    return () => watcher.disconnect();
  }, [all]);
  const goBack = (entry: EventEntry): void => {
    following.current = true;
    // The button may be about to go.
    list.current!.focus({ preventScroll: true });
    rewind(lab, rewindMsOf(entry, lab.log.endMs));
  };
  return (
    <div class="picture chronicle">
      <div class="picture-bar">
        <Pace lab={lab} />
        <NodeSelect
          lab={lab}
          label={t('Events of', '이벤트를 볼 노드')}
          none={t('All', '전체')}
          name={String}
          port={port}
          onPick={setPort}
        />
      </div>
      <Scrubber lab={lab} rows={rows} />
      <section
        ref={list}
        class="events"
        aria-label={t('Events', '이벤트')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          if (clientHeight > 0) following.current = scrollHeight - scrollTop - clientHeight < 40;
        }}
      >
        {all.length > limit && (
          <button type="button" class="button small quiet" onClick={() => setLimit(limit + PAGE_ROWS)}>
            {t('Show earlier events', '이전 이벤트 보기')}
          </button>
        )}
        {rows.length === 0 && (
          <p class="picture-empty">
            {t(
              'What the nodes notice and decide appears here. Break something, then step from one event to the next.',
              '노드가 알아채고 결정한 일이 여기에 나타납니다. 장애를 낸 다음 이벤트를 하나씩 따라가 보세요.',
            )}
          </p>
        )}
        <ol>
          {rows.map((row) => (
            <Lines key={row.id} row={row} onRewind={goBack} />
          ))}
        </ol>
      </section>
    </div>
  );
}

function Pace({ lab }: PanelProps): JSX.Element {
  const label = lab.playing.value ? t('Pause', '일시 정지') : t('Play', '재생');
  return (
    <>
      <PlayButton lab={lab} label={label} />
      <StepButton lab={lab} />
      <select
        aria-label={t('Speed', '속도')}
        value={lab.speed.value}
        onChange={({ currentTarget }) => {
          lab.speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </>
  );
}

/** Moving it only chooses a moment, since each rewind is an input and a replay. */
function Scrubber({ lab, rows }: PanelProps & { readonly rows: readonly Row[] }): JSX.Element {
  const nowMs = lab.status.value?.elapsedMs ?? 0;
  const [chosenMs, setChosenMs] = useState<number | undefined>(undefined);
  const inputs = lab.inputs.value;
  useLayoutEffect(() => setChosenMs(undefined), [inputs]);
  const atMs = Math.min(chosenMs ?? nowMs, nowMs);
  const rewound = inputs.length > 0 && rewindTarget(inputs.at(-1)!) !== undefined;
  const undo = t('Undo the rewind', '되감기 취소');
  return (
    <div class="scrubber">
      <div>
        {rows.map(({ id, routine, entries: [first] }) =>
          routine ? null : (
            <i
              key={id}
              data-tone={toneOf(first!)}
              style={{ left: `${Math.min(first!.atMs / (nowMs || 1), 1) * 100}%` }}
            />
          ),
        )}
        <input
          type="range"
          max={nowMs || 1}
          step="any"
          value={nowMs === 0 ? 1 : atMs}
          aria-label={t('Moment to rewind to', '되감을 시점')}
          aria-valuetext={secondsText(atMs)}
          onInput={({ currentTarget }) => {
            lab.playing.value = false;
            setChosenMs(Math.round(currentTarget.valueAsNumber));
          }}
        />
      </div>
      <span class="scrubber-end">
        {atMs < nowMs ? (
          <button type="button" class="button small primary" onClick={() => rewind(lab, atMs)}>
            {t(`Rewind to ${secondsText(atMs)}`, `${secondsText(atMs)}로 되감기`)}
          </button>
        ) : rewound ? (
          <InputButton lab={lab} line=":undo" label={undo} outlined>
            {undo}
          </InputButton>
        ) : (
          secondsText(nowMs)
        )}
      </span>
    </div>
  );
}

const TONES = {
  bad: /^(killed|exited|frozen|link-down|agreed-down|election-failed|cluster-down)$/,
  doubt: /^(suspected|election-began|voted)$/,
  good: /^(elected|became-master|master-switched|cluster-ok|recovered|started|thawed)$/,
};

function toneOf(entry: EventEntry): string {
  if (entry.source !== 'node') return 'input';
  return Object.entries(TONES).find(([, kinds]) => kinds.test(entry.kind))?.[0] ?? 'plain';
}

interface LinesProps {
  readonly row: Row;
  onRewind(entry: EventEntry): void;
}

function Lines({ row: { entries, routine }, onRewind }: LinesProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const others = entries.slice(1).flatMap((entry) => (entry.source === 'node' ? entry.port : []));
  const fold = (text: string): JSX.Element => (
    <button type="button" class="event-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
      {text}
    </button>
  );
  const lines = (shown: readonly EventEntry[]): JSX.Element[] =>
    shown.map((entry, at) => <Line key={at} entry={entry} onRewind={onRewind} />);
  if (routine) {
    return (
      <li>
        {fold(t(counted(entries.length, 'routine step'), `세부 단계 ${entries.length}개`))}
        {open && lines(entries)}
      </li>
    );
  }
  return (
    <li>
      {lines(entries.slice(0, 1))}
      {others.length > 0 && fold(t(`also ${others.join(' ')}`, `${others.join(' ')}도 같음`))}
      {open && lines(entries.slice(1))}
    </li>
  );
}

function Line({ entry, onRewind }: { readonly entry: EventEntry } & Pick<LinesProps, 'onRewind'>): JSX.Element {
  const text = harmless(entry.text);
  const short = text.replace(/\b([0-9a-f]{8})[0-9a-f]{32}\b/g, '$1…');
  const what = entry.source === 'node' ? `${entry.port} ${say(plainWords(entry))}` : text;
  const label =
    entry.source === 'input'
      ? t(`Rewind to before: ${what}`, `이 입력 직전으로 되감기: ${what}`)
      : t(`Rewind to: ${what}`, `이 시점으로 되감기: ${what}`);
  return (
    <div class="event" data-tone={toneOf(entry)}>
      <span class="event-time">{secondsText(entry.atMs)}</span>
      {entry.source === 'node' ? (
        <p>
          <b>{entry.port}</b> {say(plainWords(entry))}
          {text !== entry.kind && <code title={text}>{short}</code>}
        </p>
      ) : (
        <p>
          <kbd title={text}>{short}</kbd>
        </p>
      )}
      <button type="button" class="button small quiet" aria-label={label} title={label} onClick={() => onRewind(entry)}>
        <Icon name="rewind" />
      </button>
    </div>
  );
}
