import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { MAX_RESTLESS_CLOCK_MS } from '../../lab/duration.ts';
import { formatMoment } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { Notice } from '../common/notice.tsx';
import { t } from '../preferences.ts';
import { InputButton } from './input-button.tsx';
import type { LiveLab } from './live-lab.ts';

const TICK_MS = 100;
/** A longer gap means that the tab was frozen or the lab was busy, and is not made up for. */
const MAX_TICK_MS = 1000;
const SAVE_EVERY_MS = 2000;
const JUMPS = { one: ['10s', '1m', '1h'], several: ['1s', '10s', '1m'] };
/** Nodes are never idle, so all their time is simulated again at every undo and reload. */
const MAX_UNATTENDED_MINUTES = 5;

export function Clock({ lab, startsPlaying }: { readonly lab: LiveLab; readonly startsPlaying: boolean }): JSX.Element {
  useLayoutEffect(() => {
    lab.playing.value = startsPlaying;
  }, [lab]);
  const playing = lab.playing.value;
  useEffect(() => (playing ? followWallClock(lab) : undefined), [lab, playing]);
  const { timeZone, epochMs } = lab.scenario;
  const [date, time] = formatMoment(lab.status.value?.unixMs ?? epochMs, timeZone).split(' ');
  const label = playing ? t('Pause the clock', '시계 멈추기') : t('Let the clock run', '시계 흐르게 하기');
  return (
    <div class="clock" data-playing={playing}>
      <PlayButton lab={lab} label={label} look="clock-play" />
      <span class="clock-time" role="timer" title={`${t('The lab’s clock', '실습 환경의 시계')} (${timeZone})`}>
        <span class="roomy">{date} </span>
        {time}
      </span>
      {JUMPS[lab.hasSeveralNodes.value ? 'several' : 'one'].map((jump) => (
        <InputButton key={jump} lab={lab} line={`:wait ${jump}`} label={t(`Wait +${jump}`, `+${jump} 기다리기`)}>
          +{jump}
        </InputButton>
      ))}
    </div>
  );
}

export function PlayButton({
  lab,
  label,
  look = '',
}: {
  readonly lab: LiveLab;
  readonly label: string;
  readonly look?: string;
}): JSX.Element {
  const playing = lab.playing.value;
  return (
    <button
      type="button"
      class={`button small ${look}`}
      aria-label={label}
      title={label}
      onClick={() => {
        lab.playing.value = !playing;
      }}
    >
      <Icon name={playing ? 'pause' : 'play'} />
    </button>
  );
}

/** Stops the clock of several nodes once nobody is using them, or their time is spent, and says why. */
export function ClockRest({ lab }: { readonly lab: LiveLab }): JSX.Element | null {
  const [rested, setRested] = useState(false);
  const [playing, inputs] = [lab.playing.value, lab.inputs.value];
  useEffect(() => {
    if (!playing) return;
    setRested(false);
    const untilMs = lab.log.endMs + MAX_UNATTENDED_MINUTES * 60_000;
    return lab.status.subscribe((status) => {
      if (status === undefined || status.elapsedMs < Math.min(untilMs, MAX_RESTLESS_CLOCK_MS)) return;
      lab.playing.value = false;
      setRested(status.elapsedMs < MAX_RESTLESS_CLOCK_MS);
    });
  }, [playing, inputs]);
  if (!rested) return null;
  return (
    <Notice tone="info" banner>
      {t(
        `The clock paused after ${MAX_UNATTENDED_MINUTES} minutes without an input, because every undo and reload simulates the nodes’ time again. Press play to go on.`,
        `입력 없이 ${MAX_UNATTENDED_MINUTES}분이 지나 시계를 멈췄습니다. 되돌리거나 새로 고칠 때마다 노드의 시간을 다시 시뮬레이션하기 때문입니다. 계속하려면 재생을 누르세요.`,
      )}
    </Notice>
  );
}

/** Returns the way to stop. */
function followWallClock(lab: LiveLab): () => void {
  let lastMs = performance.now();
  const ticking = setInterval(() => {
    if (document.hidden || !lab.idle) return;
    const passedMs = Math.floor(performance.now() - lastMs);
    lastMs += passedMs;
    lab.advance(Math.round(Math.min(passedMs, MAX_TICK_MS) * lab.speed.peek()));
  }, TICK_MS);
  const saving = setInterval(() => document.hidden || lab.saveClock(), SAVE_EVERY_MS);
  const skipHiddenTime = (): void => {
    lastMs = performance.now();
  };
  document.addEventListener('visibilitychange', skipHiddenTime);
  return () => {
    clearInterval(ticking);
    clearInterval(saving);
    document.removeEventListener('visibilitychange', skipHiddenTime);
    lab.saveClock();
  };
}
