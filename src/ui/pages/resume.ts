import type { LessonEntry } from '../../course/lesson.ts';
import type { Mark } from '../storage/records.ts';

export interface Resumption {
  readonly lesson: LessonEntry;
  readonly exercise: string;
}

/** The first exercise not yet passed, counting from the one visited last. None once all are passed. */
export function whereToResume(
  lessons: readonly LessonEntry[],
  marks: ReadonlyMap<string, Mark>,
): Resumption | undefined {
  const all = lessons.flatMap((lesson) => lesson.exercises.map((exercise) => ({ lesson, exercise })));
  const visits = all.map(({ exercise }) => marks.get(exercise)?.visitedAtMs ?? 0);
  const last = visits.indexOf(Math.max(...visits));
  return [...all.slice(last), ...all.slice(0, last)].find(({ exercise }) => marks.get(exercise)?.pass === undefined);
}
