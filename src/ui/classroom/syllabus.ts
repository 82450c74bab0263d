import type { LessonEntry } from '../../course/lesson.ts';
import type { Place } from '../../protocol/workshop.ts';
import { say, t } from '../preferences.ts';
import type { Site } from '../site.ts';

/** In the order given. Ids that the course does not have are passed over. */
export function lessonsNamed({ lessons }: Site, ids: readonly string[]): LessonEntry[] {
  return ids.flatMap((id) => lessons.find((lesson) => lesson.id === id) ?? []);
}

export function exercisesIn(site: Site, lessons: readonly string[]): string[] {
  return lessonsNamed(site, lessons).flatMap(({ exercises }) => exercises);
}

export function placeOf({ lessons }: Site, exercise: string): Place {
  return { lesson: lessons.find(({ exercises }) => exercises.includes(exercise))?.id ?? exercise, exercise };
}

/** `Expiry, step 2`. */
export function placeName(site: Site, { lesson, exercise }: Place): string {
  const [entry] = lessonsNamed(site, [lesson]);
  if (entry === undefined) return lesson;
  const step = entry.exercises.indexOf(exercise ?? '') + 1;
  return step === 0 ? say(entry.title) : `${say(entry.title)}${t(`, step ${step}`, ` ${step}단계`)}`;
}

/** `1:05`. */
export const hoursAndMinutes = (minutes: number): string =>
  `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;

/** `ABCDE-FGHJK`. */
export const spacedCode = (code: string): string => `${code.slice(0, code.length / 2)}-${code.slice(code.length / 2)}`;
