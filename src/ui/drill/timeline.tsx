import type { JSX } from 'preact';
import type { TimelineEntry } from '../../lab/views/timeline.ts';
import { harmless } from '../../repl/harmless.ts';
import { counted, formatCount, formatMs } from '../common/format.ts';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { useLiveView } from '../workbench/use-live-view.ts';

const MAX_ENTRIES = 60;

/** What went on behind the scenes, when requests failed, and what the learner did. Time 0 is the alert. */
export function Timeline({ lab }: { readonly lab: LiveLab }): JSX.Element | null {
  const all = useLiveView(lab, 'timeline', undefined);
  if (all === undefined) return null;
  const early = all.slice(0, -MAX_ENTRIES).filter(({ kind }) => kind !== 'input');
  const entries = [...early.slice(0, MAX_ENTRIES), ...all.slice(-MAX_ENTRIES)];
  return (
    <section class="timeline" aria-labelledby="timeline-title">
      <h3 id="timeline-title">{t('What happened, counted from the alert', '경보 시점을 기준으로 본 경과')}</h3>
      <ol>
        {entries.map((entry, at) => (
          <li key={at} data-kind={entry.kind}>
            <span class="timeline-time">
              {entry.atMs < 0 ? '−' : '+'}
              {(Math.abs(entry.atMs) / 1000).toFixed(1)} s
            </span>
            <Entry entry={entry} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function Entry({ entry }: { readonly entry: TimelineEntry }): JSX.Element {
  const span = formatMs(entry.untilMs - entry.atMs);
  if (entry.kind === 'trouble') {
    const { timeouts, errors } = entry;
    return (
      <p>
        {t(
          `Requests fail for ${span}: ${counted(timeouts, 'timeout')}, ${counted(errors, 'error')}`,
          `${span} 동안 요청 실패: 타임아웃 ${formatCount(timeouts)}건, 오류 ${formatCount(errors)}건`,
        )}
      </p>
    );
  }
  return (
    <p>
      {entry.kind === 'input' ? t('You: ', '내 입력: ') : t('Behind the scenes: ', '보이지 않던 일: ')}
      <code>{harmless(entry.text)}</code>
      {entry.times > 1 && t(`, ${entry.times} times in ${span}`, `, ${span} 동안 ${entry.times}번`)}
    </p>
  );
}
