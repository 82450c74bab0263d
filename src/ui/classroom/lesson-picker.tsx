import type { JSX } from 'preact';
import { counted } from '../common/format.ts';
import { say, t } from '../preferences.ts';
import { useSite } from '../site.ts';
import { hoursAndMinutes, lessonsNamed } from './syllabus.ts';

interface Props {
  readonly chosen: readonly string[];
  onChange(chosen: string[]): void;
}

/** A lesson that is added goes where the course has it, and the others keep their order. */
export function LessonPicker({ chosen, onChange }: Props): JSX.Element {
  const site = useSite();
  const order = site.lessons.map(({ id }) => id);
  const added = (list: readonly string[], id: string): string[] => {
    if (list.includes(id)) return [...list];
    return list.toSpliced(list.findLastIndex((other) => order.indexOf(other) < order.indexOf(id)) + 1, 0, id);
  };
  const set = (ids: readonly string[], on: boolean): void =>
    onChange(on ? ids.reduce(added, [...chosen]) : chosen.filter((id) => !ids.includes(id)));
  const choice = (ids: readonly string[], label: JSX.Element): JSX.Element => {
    const count = ids.filter((id) => chosen.includes(id)).length;
    const all = count === ids.length;
    return (
      <label key={ids.join()}>
        <input type="checkbox" checked={all} indeterminate={count > 0 && !all} onChange={() => set(ids, !all)} />
        {label}
      </label>
    );
  };
  return (
    <div class="picker">
      {site.course.chapters.map(({ id, title, lessons }) => (
        <fieldset key={id}>
          <legend>
            {choice(
              lessons.map((lesson) => lesson.id),
              <span>{say(title)}</span>,
            )}
          </legend>
          {lessons.map((lesson) =>
            choice(
              [lesson.id],
              <>
                <span>{say(lesson.title)}</span>
                <small class="muted">{t(`${lesson.minutes} min`, `${lesson.minutes}분`)}</small>
              </>,
            ),
          )}
        </fieldset>
      ))}
    </div>
  );
}

export function Total({ chosen }: Pick<Props, 'chosen'>): JSX.Element {
  const lessons = lessonsNamed(useSite(), chosen);
  const length = hoursAndMinutes(lessons.reduce((sum, { minutes }) => sum + minutes, 0));
  return (
    <span class="muted" role="status">
      {t(
        `${counted(lessons.length, 'lesson')}, about ${length} of work`,
        `레슨 ${lessons.length}개, 실습 약 ${length}`,
      )}
    </span>
  );
}
