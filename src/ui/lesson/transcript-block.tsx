import type { JSX } from 'preact';
import type { Transcript, TranscriptEntry } from '../../course/lesson.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

/** Commands in a lesson's text. Each runs on a click, in its own client. */
export function TranscriptBlock({
  lab,
  transcript,
}: {
  readonly lab: LiveLab;
  readonly transcript: Transcript;
}): JSX.Element {
  const { entries } = transcript;
  const severalClients = entries.some(({ client }) => client > 1);
  const run = ({ line, client, port }: TranscriptEntry): void => {
    if (line !== undefined) lab.enter(line, client, lab.hasSeveralNodes.peek() ? port : undefined);
  };
  return (
    <div class="transcript">
      {entries.map((entry, at) => (
        <div key={at}>
          {severalClients && entry.client !== entries[at - 1]?.client && (
            <div class="transcript-client">
              {t('Client', '클라이언트')} {entry.client}
            </div>
          )}
          {entry.line !== undefined && (
            <button type="button" class="transcript-line" onClick={() => run(entry)}>
              <Icon name="play" />
              <span class="unseen">{t('Run', '실행')} </span>
              {entry.port !== undefined && lab.hasSeveralNodes.value && <code class="muted">{entry.port}&gt;</code>}
              <code>{entry.line}</code>
            </button>
          )}
          {entry.output !== '' && <pre class="transcript-output">{entry.output}</pre>}
        </div>
      ))}
      {entries.filter(({ line }) => line !== undefined).length > 1 && (
        <button type="button" class="button small quiet transcript-all" onClick={() => entries.forEach(run)}>
          {t('Run all', '모두 실행')}
        </button>
      )}
    </div>
  );
}
