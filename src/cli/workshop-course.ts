import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Language } from '../catalog/localized.ts';
import { AGENDAS_FILE, type Agenda, compileAgendas, lessonsOf } from '../course/authoring/agendas.ts';
import type { Course } from '../course/authoring/compile.ts';
import { harmless } from '../repl/harmless.ts';
import type { Plan } from '../workshop/store.ts';
import { Syllabus } from '../workshop/syllabus.ts';
import { describeProblems, requireCourse } from './course-folder.ts';
import { BUILT_IN_COURSE } from './paths.ts';
import { UsageError } from './usage-error.ts';

export function readAgendas(folder: string, { index }: Course): ReturnType<typeof compileAgendas> {
  const file = path.join(folder, AGENDAS_FILE);
  return compileAgendas(new Map(existsSync(file) ? [[AGENDAS_FILE, readFileSync(file, 'utf8')]] : []), index);
}

export function requireSyllabus(folder = BUILT_IN_COURSE): { course: Course; syllabus: Syllabus } {
  const course = requireCourse(folder);
  const { agendas, problems } = readAgendas(folder, course);
  if (problems.length > 0) throw new UsageError(describeProblems(folder, problems));
  return { course, syllabus: new Syllabus(course, agendas) };
}

const namesOf = (agendas: readonly Agenda[]): string => agendas.map(({ id }) => id).join(', ') || 'none';

/** What `--agenda` asks for. */
export function planOf({ agendas, lessons: known }: Syllabus, text: string): Plan {
  const agenda = agendas.find(({ id }) => id === text.toLowerCase());
  if (agenda !== undefined) return { lessons: lessonsOf(agenda), agenda: agenda.id };
  const lessons = [...new Set(text.toLowerCase().match(/[^\s,]+/g) ?? [''])];
  const unknown = lessons.find((lesson) => !known.has(lesson));
  if (unknown === undefined) return { lessons, agenda: null };
  throw new UsageError(
    `there is no agenda or lesson "${unknown}"\nAgendas: ${namesOf(agendas)}\nLessons: ${[...known.keys()].join(', ')}`,
  );
}

const clock = (minutes: number): string => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;

export function printAgendas(name: string | undefined, { course, lang }: { course?: string; lang: Language }): void {
  const { agendas } = requireSyllabus(course).syllabus;
  const chosen = agendas.filter(({ id }) => name === undefined || id === name.toLowerCase());
  if (chosen.length === 0)
    throw new UsageError(
      name ? `there is no agenda "${name}"; there are: ${namesOf(agendas)}` : `the course has no ${AGENDAS_FILE}`,
    );
  const lines = chosen.flatMap(({ id, title, minutes, items }) => [
    `${id}: ${title[lang]} (${clock(minutes)})`,
    ...(name === undefined ? [] : items).flatMap(({ startMinute, title, lesson, points }) => [
      `\n${clock(startMinute)}  ${title[lang]}${lesson === undefined ? '' : ` [${lesson}]`}`,
      ...points.map((point) => `      - ${point[lang]}`),
    ]),
  ]);
  console.log(harmless(lines.join('\n')));
}
