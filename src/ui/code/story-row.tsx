import type { JSX } from 'preact';
import type { StepEvent, StoryEvent } from '../../course/code/story.ts';
import { describeEvent, roundedMs } from '../../course/code/story-lines.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { abridged, type Lane, type Row } from './story-layout.ts';

interface Props {
  readonly row: Row;
  readonly lanes: readonly Lane[];
  readonly current: boolean;
  /** Its place among the steps that the sentence is about, from 1. Else 0. */
  readonly blame: number;
  onPick(): void;
}

export function spokenEvent(event: StoryEvent): string {
  const line = 'line' in event && event.line ? t(`, line ${event.line}`, `, ${event.line}번째 줄`) : '';
  return `${'blamed' in event ? t('Part of the cause: ', '원인이 된 단계: ') : ''}${abridged(say(describeEvent(event)))}${line}`;
}

export function StoryRow({ row: { event, states }, lanes, current, blame, onPick }: Props): JSX.Element {
  const xOf = (id: string): number | undefined => lanes.find((lane) => lane.id === id)?.x;
  const instance = 'instance' in event ? event.instance : undefined;
  const from = instance === undefined ? undefined : xOf(instance);
  return (
    <li>
      <button
        type="button"
        class="story-row"
        data-kind={event.kind}
        data-lane={instance}
        data-side={from === undefined ? undefined : from > xOf('redis')! ? 'right' : 'left'}
        data-blamed={blame > 0}
        style={{ '--from': from, '--to': xOf(event.kind) }}
        tabIndex={current ? 0 : -1}
        aria-current={current ? 'step' : undefined}
        aria-label={spokenEvent(event)}
        onClick={onPick}
      >
        {lanes.map(({ id, x }, at) => (
          <span key={id} class="lifeline" data-lane={id} data-state={states[at]} style={{ '--x': x }} />
        ))}
        {blame > 0 && <span class="story-pin">{blame}</span>}
        <Content event={event} />
      </button>
    </li>
  );
}

function Content({ event }: { readonly event: StoryEvent }): JSX.Element {
  switch (event.kind) {
    case 'redis':
    case 'database':
      return <Exchange step={event} />;
    case 'call':
      return <span class="story-label">{abridged(event.text)}</span>;
    case 'return':
    case 'throw':
      return (
        <span class="story-label">
          <i>{event.kind === 'throw' ? t('throws', '예외') : t('returns', '반환')}</i>
          {event.text !== 'undefined' && ` ${abridged(event.text)}`}
        </span>
      );
    case 'stall':
      return (
        <>
          <span class="story-pin">
            <Icon name="pause" />
          </span>
          <span class="story-label">
            {t(`stalls for ${roundedMs(event.durationMs)} ms`, `${roundedMs(event.durationMs)} ms 동안 멈춤`)}
          </span>
        </>
      );
    case 'death':
      return (
        <>
          <span class="story-pin">
            <Icon name="cross" />
          </span>
          <span class="story-label">{t('dies', '비정상 종료')}</span>
        </>
      );
    default:
      return <span class="story-label">{say(describeEvent(event))}</span>;
  }
}

function Exchange({ step: { text, result, times } }: { readonly step: StepEvent }): JSX.Element {
  const [name] = text.split(' ', 1);
  return (
    <>
      <span class="story-label">
        <b>{name}</b>
        {abridged(text.slice(name!.length))}
        {times > 1 && <span class="story-times">×{times}</span>}
      </span>
      <span class="story-arrow" />
      {result === undefined ? (
        <span class="story-label story-unanswered">{t('no reply received', '응답을 받지 못함')}</span>
      ) : (
        <span class="story-reply">
          <span class="story-arrow" />
          <span class="story-value" title={result}>
            {abridged(result)}
          </span>
        </span>
      )}
    </>
  );
}
