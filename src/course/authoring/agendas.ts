import * as v from 'valibot';
import type { Localized } from '../../lab/language.ts';
import type { CourseIndex } from '../lesson.ts';
import { fields, id, localized, wholeNumber } from './fields.ts';
import { type CourseFiles, type Problem, readSource } from './problems.ts';
import { parseYaml } from './yaml.ts';

export const AGENDAS_FILE = 'agendas.yaml';

type Words = ReturnType<typeof localized>;

const minutes = wholeNumber(1, 6000);
const interlude = (words: Words) => fields({ title: words, minutes, points: v.optional(v.array(words), []) });

const schemaOf = (words: Words) =>
  fields({
    format: v.literal('1', 'this version of Keydojo reads agendas of format 1'),
    agendas: v.record(
      v.pipe(v.string(), v.slug('a name is lower-case words or numbers joined by hyphens')),
      fields({
        title: words,
        minutes,
        talkMinutes: v.optional(wholeNumber(0, 600), '0'),
        items: v.array(v.lazy((item) => (typeof item === 'string' ? id : interlude(words)))),
      }),
    ),
    points: v.optional(v.record(id, v.array(words)), {}),
  });

interface AgendaItem {
  readonly lesson: string | undefined;
  readonly title: Localized;
  readonly startMinute: number;
  readonly minutes: number;
  readonly points: readonly Localized[];
}

export interface Agenda {
  readonly id: string;
  readonly title: Localized;
  readonly minutes: number;
  readonly items: readonly AgendaItem[];
}

export const lessonsOf = ({ items }: Agenda): string[] => items.flatMap(({ lesson }) => lesson ?? []);

/** A course's ready agendas, timed from its lessons' minutes. It need not have any. */
export function compileAgendas(files: CourseFiles, course: CourseIndex): { agendas: Agenda[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const text = readSource(files, AGENDAS_FILE);
  const start = { file: AGENDAS_FILE, line: 1 };
  const schema = schemaOf(localized(course.languages));
  const parsed = text && parseYaml(text, start, schema, (place, message) => problems.push({ ...place, message }));
  if (!parsed) return { agendas: [], problems };
  const report = (message: string, ...path: (string | number)[]): unknown =>
    problems.push({ ...parsed.placeOf(path), message });
  const lessons = new Map(course.chapters.flatMap(({ lessons }) => lessons).map((lesson) => [lesson.id, lesson]));
  const missing = (lesson: string): string => `the course has no lesson "${lesson}"; use the name of a lesson's folder`;
  const points = new Map(Object.entries(parsed.data.points));
  for (const lesson of points.keys()) if (!lessons.has(lesson)) report(missing(lesson), 'points', lesson);

  const agendas = Object.entries(parsed.data.agendas).map(([id, { title, minutes, talkMinutes, items: written }]) => {
    const items: AgendaItem[] = [];
    let startMinute = 0;
    const add = (item: Omit<AgendaItem, 'startMinute'>): void => {
      items.push({ ...item, startMinute });
      startMinute += item.minutes;
    };
    for (const [at, item] of written.entries()) {
      const lesson = typeof item === 'string' ? lessons.get(item) : undefined;
      if (typeof item !== 'string') add({ ...item, lesson: undefined });
      else if (lesson === undefined) report(missing(item), 'agendas', id, 'items', at);
      else if (written.indexOf(item) < at) report(`"${item}" is listed twice; keep one`, 'agendas', id, 'items', at);
      else
        add({
          lesson: item,
          title: lesson.title,
          minutes: lesson.minutes + talkMinutes,
          points: points.get(item) ?? [],
        });
    }
    if (!written.some((item) => typeof item === 'string')) report('list at least one lesson', 'agendas', id, 'items');
    if (items.length === written.length && startMinute !== minutes)
      report(
        `the items take ${startMinute} minutes, not ${minutes}; change a break or this total`,
        'agendas',
        id,
        'minutes',
      );
    return { id, title, minutes, items };
  });
  return { agendas, problems };
}
