import type { ComponentChildren, JSX } from 'preact';
import type { ThreadPicture } from '../../lab/views/dashboard.ts';
import { formatCount, formatMs } from '../common/format.ts';
import { t } from '../preferences.ts';

const MAX_DRAWN = 60;
/** Shorter work comes and goes between two looks, and would only flicker. */
const NOTICEABLE_MS = 5;

function describe({ running, waiting, longest, rate }: ThreadPicture): { name: string; queued: number; text: string } {
  const busy = running !== undefined && running.durationMs >= NOTICEABLE_MS;
  const hold = busy ? running : longest;
  if (hold === undefined) {
    const text = t(
      'No slow command has held it up. Waiting now:',
      '느린 명령에 막힌 적이 없습니다. 지금 대기 중인 연결:',
    );
    return { name: t('free', '여유'), queued: waiting, text: `${text} ${formatCount(waiting)}` };
  }
  const name = hold.command ?? t('slow command', '느린 명령');
  const time = formatMs(hold.durationMs);
  const queued = busy ? waiting : Math.round((rate * hold.durationMs) / 1000);
  const count = formatCount(queued);
  const text = busy
    ? t(
        `Busy now, for ${time}. Connections waiting: ${count}`,
        `지금 ${time}짜리 작업 중입니다. 대기 중인 연결: ${count}`,
      )
    : t(
        `Its longest command took ${time}. About ${count} requests arrived meanwhile.`,
        `가장 긴 명령은 ${time} 걸렸고, 그동안 요청이 약 ${count}개 도착했습니다.`,
      );
  return { name, queued, text };
}

/** The server's one thread and the queue behind it: now if it is held up, and else at its worst. */
export function Thread({
  thread,
  children,
}: {
  readonly thread: ThreadPicture;
  readonly children: ComponentChildren;
}): JSX.Element {
  const { name, queued, text } = describe(thread);
  return (
    <figure class="chart thread" data-held={thread.longest !== undefined || queued > 1}>
      <figcaption>
        <strong>{t('The one thread', '단일 스레드')}</strong>
        {children}
      </figcaption>
      <div class="thread-picture">
        <span class="thread-queue" aria-hidden="true">
          {Array.from({ length: Math.min(queued, MAX_DRAWN) }, (_, at) => (
            <i key={at} />
          ))}
        </span>
        <code>{name}</code>
      </div>
      <p>{text}</p>
    </figure>
  );
}
