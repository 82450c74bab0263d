import './picture.css';
import type { JSX } from 'preact';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import type { PanelProps } from '../workbench/panels.ts';
import { keepFocus } from '../workbench/terminal-focus.ts';
import { plainWords } from './event-words.ts';
import { useEvents } from './use-events.ts';

export const secondsText = (timeMs: number): string => `${(timeMs / 1000).toFixed(2)} s`;

/** It stops the clock, or the next event would be gone before it was seen. */
export function StepButton({ lab }: PanelProps): JSX.Element {
  const step = (): void => {
    lab.playing.value = false;
    lab.enter(':step');
  };
  return (
    <button
      type="button"
      class="button small"
      title={`${t('Run to the next event', '다음 이벤트까지 진행')} (:step)`}
      aria-label={t('Next event', '다음 이벤트')}
      onMouseDown={keepFocus}
      onClick={step}
    >
      <Icon name="step" />
      <span>
        {t('Next', '다음')} <span class="if-room">{t('event', '이벤트')}</span>
      </span>
    </button>
  );
}

/** The latest event and the way to the next, for where the timeline is not beside the picture. */
export function Narration({ lab }: PanelProps): JSX.Element {
  const latest = useEvents(lab).findLast((entry) => entry.source === 'node');
  return (
    <div class="narration">
      <p>
        {latest ? (
          <>
            <span class="muted">{secondsText(latest.atMs)}</span> <b>{latest.port}</b> {say(plainWords(latest))}
          </>
        ) : (
          <span class="muted">{t('Nothing has happened yet.', '아직 일어난 일이 없습니다.')}</span>
        )}
      </p>
      <StepButton lab={lab} />
    </div>
  );
}
