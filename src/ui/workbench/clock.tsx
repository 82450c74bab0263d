import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatMoment } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import { InputButton } from './input-button.tsx';
import type { LiveLab } from './live-lab.ts';

const TICK_MS = 100;
/** A longer gap means that the tab was frozen or the lab was busy, and is not made up for. */
const MAX_TICK_MS = 1000;
const SAVE_EVERY_MS = 2000;
const JUMPS = ['10s', '1m', '1h'];

export function Clock({ lab, startsPlaying }: { readonly lab: LiveLab; readonly startsPlaying: boolean }): JSX.Element {
  const [playing, setPlaying] = useState(startsPlaying);
  useEffect(() => (playing ? followWallClock(lab) : undefined), [lab, playing]);
  const { timeZone, epochMs } = lab.scenario;
  const [date, time] = formatMoment(lab.status.value?.unixMs ?? epochMs, timeZone).split(' ');
  const label = playing ? t('Pause the clock', '시계 멈추기') : t('Let the clock run', '시계 흐르게 하기');
  return (
    <div class="clock" data-playing={playing}>
      <button
        type="button"
        class="button small clock-play"
        aria-label={label}
        title={label}
        onClick={() => setPlaying(!playing)}
      >
        <Icon name={playing ? 'pause' : 'play'} />
      </button>
      <span class="clock-time" role="timer" title={`${t('The lab’s clock', '실습 환경의 시계')} (${timeZone})`}>
        <span class="roomy">{date} </span>
        {time}
      </span>
      {JUMPS.map((jump) => (
        <InputButton key={jump} lab={lab} line={`:wait ${jump}`} label={t(`Wait +${jump}`, `+${jump} 기다리기`)}>
          +{jump}
        </InputButton>
      ))}
    </div>
  );
}

/** Returns the way to stop. */
function followWallClock(lab: LiveLab): () => void {
  let lastMs = performance.now();
  const ticking = setInterval(() => {
    if (document.hidden || !lab.idle) return;
    const passedMs = Math.floor(performance.now() - lastMs);
    lastMs += passedMs;
    lab.advance(Math.min(passedMs, MAX_TICK_MS));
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
