import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Localized } from '../../catalog/localized.ts';
import { withoutLastInput } from '../../lab/log.ts';
import { harmless } from '../../repl/harmless.ts';
import { useLasting } from '../common/use-lasting.ts';
import { say, t } from '../preferences.ts';
import type { LiveLab, Pause } from './live-lab.ts';

const SHOW_AFTER_MS = 300;

const REASONS: Readonly<Record<Pause['why'], Localized>> = {
  unfinished: {
    en: 'Last time, these inputs did not run to the end.',
    ko: '지난번에 입력을 끝까지 실행하지 못했습니다.',
  },
  crashed: { en: 'The lab stopped unexpectedly.', ko: '실습 환경이 예기치 않게 중단되었습니다.' },
  hung: { en: 'The lab stopped answering, and was shut down.', ko: '실습 환경이 응답하지 않아 종료했습니다.' },
  cancelled: { en: 'You cancelled the replay.', ko: '재실행을 취소했습니다.' },
  'too-much-work': {
    en: 'These inputs need more work than a shared link is allowed.',
    ko: '공유 링크에 허용된 작업량을 넘었습니다.',
  },
};

export function Paused({ lab, pause }: { readonly lab: LiveLab; readonly pause: Pause }): JSX.Element {
  const earlier = withoutLastInput(lab.log);
  const last = earlier && lab.log.inputs[earlier.inputs.length];
  const element = useRef<HTMLDivElement>(null);
  // Not a button, which a key meant for the terminal would press.
  useLayoutEffect(() => element.current?.focus(), []);
  return (
    <div ref={element} class="paused" role="alert" tabIndex={-1}>
      <h2>{t('The lab is paused', '실습 환경을 일시 중지했습니다')}</h2>
      <p>
        {say(REASONS[pause.why])} {t('Your inputs are kept.', '입력한 내용은 그대로 남아 있습니다.')}
      </p>
      {pause.detail && <p class="muted">{pause.detail}</p>}
      {last && (
        <p>
          {t('The last input:', '마지막 입력:')} <code>{harmless(last.line.slice(0, 200))}</code>
        </p>
      )}
      <div class="actions">
        {last && (
          <button type="button" class="button primary" onClick={() => lab.dropLastInput()}>
            {t('Drop the last input', '마지막 입력 빼고 실행')}
          </button>
        )}
        <button type="button" class="button" onClick={() => lab.replay()}>
          {t('Run everything again', '전부 다시 실행')}
        </button>
        <button type="button" class="button" onClick={() => lab.startOver()}>
          {t('Start over', '처음부터 시작')}
        </button>
      </div>
    </div>
  );
}

/** The progress of an input or a replay, once it has taken long enough to notice. */
export function Working({ lab, onCancelled }: { readonly lab: LiveLab; onCancelled(): void }): JSX.Element {
  const activity = lab.activity.value;
  const busy = lab.pending.value > 0;
  const slow = useLasting(busy, SHOW_AFTER_MS);
  const replaying =
    lab.log.inputs.length > 0
      ? t('Replaying your inputs…', '입력을 다시 실행하는 중…')
      : t('Starting…', '시작하는 중…');
  const label = activity?.line === undefined ? replaying : harmless(activity.line.slice(0, 100));
  return (
    <div class="bench-activity" role="status" data-busy={busy}>
      {slow && activity && (
        <div class="working">
          <span>{label}</span>
          <progress aria-label={t('Progress', '진행률')} {...(activity.share ? { value: activity.share } : {})} />
          <button
            type="button"
            class="button small"
            onClick={() => {
              lab.cancel();
              onCancelled();
            }}
          >
            {t('Cancel', '취소')}
          </button>
        </div>
      )}
    </div>
  );
}
