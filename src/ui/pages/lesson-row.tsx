import type { JSX } from 'preact';
import type { LessonEntry } from '../../course/lesson.ts';
import { Icon } from '../common/icon.tsx';
import { say, t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';

export function LessonRow({
  lesson,
  label,
  isNext,
}: {
  readonly lesson: LessonEntry;
  readonly label: string;
  readonly isNext: boolean;
}): JSX.Element {
  const { progress } = useSite();
  const passes = lesson.exercises.map((id) => progress.hasPassed(id));
  const passed = passes.filter(Boolean).length;
  const done = passed === passes.length;
  return (
    <li>
      <a class="lesson-row" href={lessonLink(lesson.id)} data-next={isNext}>
        <span class={done ? 'seal' : 'lesson-number'}>{done ? <Icon name="check" /> : label}</span>
        <span>
          <strong>{say(lesson.title)}</strong>
          <span class="muted">{say(lesson.summary)}</span>
        </span>
        <span class="lesson-meta">
          <span
            class="pips"
            role="img"
            aria-label={t(`${passed} of ${passes.length} passed`, `${passes.length}개 중 ${passed}개 통과`)}
          >
            {passes.map((pass, at) => (
              <i key={at} data-passed={pass} />
            ))}
          </span>
          {t(`${lesson.minutes} min`, `${lesson.minutes}분`)}
        </span>
      </a>
    </li>
  );
}
