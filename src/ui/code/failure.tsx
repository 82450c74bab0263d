import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Verdict } from '../../course/grading/verdict.ts';
import type { Html } from '../../course/lesson.ts';
import { Notice } from '../common/notice.tsx';
import { Prose } from '../common/prose.tsx';
import type { EditedFile } from '../editor/edited-file.ts';
import { say, t } from '../preferences.ts';
import { followLine } from './follow-line.ts';
import { StoryDiagram } from './story-diagram.tsx';

interface Props {
  readonly verdict: Verdict;
  readonly mistake: Html | undefined;
  readonly file: EditedFile;
  /** The code that got this verdict. */
  readonly source: string;
}

export function headlineOf({ breakdown, story }: Verdict): string {
  if (breakdown === undefined) return story ? say(story.sentence) : t('Not yet.', '아직 아닙니다.');
  const { line, message } = breakdown;
  return `${line ? t(`Line ${line}: `, `${line}번째 줄: `) : ''}${say(message)}`;
}

/** What went wrong, why, and the run that shows it. It marks the line of the chosen step, or else of the breakdown. */
export function Failure({ verdict, mistake, file, source }: Props): JSX.Element {
  const { breakdown, story } = verdict;
  const events = story?.events ?? [];
  const [current, setCurrent] = useState(() =>
    Math.max(breakdown ? events.length - 1 : events.findIndex((event) => 'blamed' in event), 0),
  );
  const event = events[current];
  const broken = breakdown?.line !== undefined && current >= events.length - 1;
  const lineThen = broken ? breakdown.line : event && 'line' in event ? event.line : undefined;
  const text = file.text.value;
  const line = lineThen && followLine(source, text, lineThen);
  const message = broken ? say(breakdown.message) : undefined;
  useLayoutEffect(() => {
    file.mark.value = line ? { line, tone: broken ? 'problem' : 'step', message } : undefined;
    return () => {
      file.mark.value = undefined;
    };
  }, [line, message, current]);
  return (
    <>
      <div class="failure">
        <h3>{headlineOf(verdict)}</h3>
        {mistake && <Prose html={mistake} />}
      </div>
      {text !== source && (
        <Notice tone="warning">
          {t(
            'Your code has changed since this run, and changed lines are not marked. Check it again.',
            '이 실행 뒤에 코드가 바뀌었습니다. 바뀐 줄은 표시하지 않습니다. 다시 채점해 보세요.',
          )}
        </Notice>
      )}
      {events.length > 1 && <StoryDiagram events={events} source={source} current={current} onStep={setCurrent} />}
    </>
  );
}
