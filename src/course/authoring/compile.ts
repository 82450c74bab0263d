import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type * as v from 'valibot';
import { LANGUAGES, type Language, type Localized } from '../../lab/language.ts';
import type { CourseIndex, GlossaryEntry, Lesson, LessonEntry, Step } from '../lesson.ts';
import { type CodeFolder, codeFolder } from './code-exercise.ts';
import { buildExercise } from './exercises.ts';
import { type LessonText, parseLessonText, type StepText } from './lesson-text.ts';
import { type CourseFiles, type Place, type Problem, type Report, readSource } from './problems.ts';
import { courseSchema, type ExerciseSource, glossarySchema, lessonSchema } from './schema.ts';
import { compareStructure } from './structure.ts';
import { type Parsed, type Path, parseYaml } from './yaml.ts';

/** A step with what only the checker needs: the answers that prove it, and where everything was written. */
export interface AuthoredStep extends Step {
  readonly source: ExerciseSource;
  readonly written: StepText;
  readonly folder: CodeFolder;
  /** A place inside the exercise's definition. */
  placeOf(...path: Path): Place;
}

export interface AuthoredLesson {
  readonly entry: LessonEntry;
  readonly editions: Readonly<Record<Language, Lesson>>;
  /** In the first language. The others have the same structure. */
  readonly steps: readonly AuthoredStep[];
}

export interface Course {
  readonly index: CourseIndex;
  readonly lessons: readonly AuthoredLesson[];
  readonly glossary: readonly GlossaryEntry[];
}

export const COURSE_FILE = 'course.yaml';

const fingerprint = (value: unknown): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 12);

const inEach = <T>(make: (language: Language) => T): Record<Language, T> =>
  Object.fromEntries(LANGUAGES.map((language) => [language, make(language)])) as Record<Language, T>;

/** Reads a course. A lesson with problems is left out of it. */
export function compileCourse(files: CourseFiles): { course: Course | undefined; problems: Problem[] } {
  const problems: Problem[] = [];
  const report: Report = (place, message) => problems.push({ ...place, message });
  const outline = readYaml(files, COURSE_FILE, courseSchema, report);
  if (outline === undefined) return { course: undefined, problems };

  const listed = outline.data.chapters.flatMap(({ lessons }) => lessons);
  const lessons = [...new Set(listed)].flatMap((id) => {
    const before = problems.length;
    const lesson = compileLesson(files, id, report);
    return lesson !== undefined && problems.length === before ? [lesson] : [];
  });
  reportStrays(files, listed, lessons, report);
  const glossary = files.has('glossary.yaml')
    ? (readYaml(files, 'glossary.yaml', glossarySchema, report)?.data ?? [])
    : [];
  const chapters = outline.data.chapters.map((chapter) => ({
    ...chapter,
    lessons: lessons.map(({ entry }) => entry).filter(({ id }) => chapter.lessons.includes(id)),
  }));
  const version = fingerprint([lessons.map(({ editions }) => editions), glossary]);
  return {
    course: { index: { id: outline.data.id, version, title: outline.data.title, chapters }, lessons, glossary },
    problems,
  };
}

function readYaml<T>(
  files: CourseFiles,
  file: string,
  schema: v.GenericSchema<unknown, T>,
  report: Report,
): Parsed<T> | undefined {
  const text = required(files, file, report);
  return text === undefined ? undefined : parseYaml(text, { file, line: 1 }, schema, report);
}

function required(files: CourseFiles, file: string, report: Report): string | undefined {
  if (!files.has(file)) report({ file, line: 1 }, 'this file is missing');
  return readSource(files, file);
}

function compileLesson(files: CourseFiles, id: string, report: Report): AuthoredLesson | undefined {
  const definition = readYaml(files, `${id}/lesson.yaml`, lessonSchema, report);
  const parsed = inEach((language) => {
    const source = required(files, `${id}/${language}.md`, report);
    return source === undefined ? undefined : parseLessonText(source, `${id}/${language}.md`, report);
  });
  if (definition === undefined || Object.values(parsed).includes(undefined)) return undefined;
  const texts = parsed as Record<Language, LessonText>;
  const { exercises, minutes } = definition.data;
  const [first, ...translations] = LANGUAGES;
  for (const language of translations) compareStructure(texts[first], texts[language], `${id}/${language}.md`, report);
  for (const name of Object.keys(exercises)) {
    if (texts[first].steps.some((step) => step.id === name)) continue;
    report(definition.placeOf(['exercises', name]), `add "::: exercise ${name} Its title" to ${first}.md`);
  }

  const steps = inEach((language) =>
    texts[language].steps.flatMap((written): AuthoredStep[] => {
      const source = exercises[written.id];
      if (source === undefined) {
        report(written.place, `define exercise "${written.id}" in lesson.yaml`);
        return [];
      }
      const { heading, prose, text } = written;
      const placeOf = (...path: Path): Place => definition.placeOf(['exercises', written.id, ...path]);
      const folder = codeFolder(files, `${id}/${written.id}`);
      return [
        {
          folder,
          heading,
          prose: prose.blocks,
          text,
          exercise: buildExercise(source, written, folder, report),
          source,
          written,
          placeOf,
        },
      ];
    }),
  );
  const version = fingerprint(steps[first].map(({ exercise }) => exercise));
  const editions = inEach((language): Lesson => {
    const { title, summary, closing } = texts[language];
    const shipped = steps[language].map(({ heading, prose, exercise, text }) => ({ heading, prose, exercise, text }));
    return { id, version, language, title, summary, steps: shipped, closing };
  });
  const field = (name: 'title' | 'summary'): Localized => inEach((language) => texts[language][name]);
  const entry = {
    id,
    title: field('title'),
    summary: field('summary'),
    minutes,
    exercises: steps[first].map(({ exercise }) => exercise.id),
  };
  return { entry, editions, steps: steps[first] };
}

/** Lessons that are listed twice or not at all, and exercise ids used twice. */
function reportStrays(
  files: CourseFiles,
  listed: readonly string[],
  lessons: readonly AuthoredLesson[],
  report: Report,
): void {
  for (const [at, id] of listed.entries()) {
    if (listed.indexOf(id) < at) report({ file: COURSE_FILE, line: 1 }, `lesson "${id}" is listed twice`);
  }
  for (const file of files.keys()) {
    const folder = /^([^/]+)\/lesson\.yaml$/.exec(file)?.[1];
    if (folder !== undefined && !listed.includes(folder))
      report({ file, line: 1 }, `add "${folder}" to a chapter in ${COURSE_FILE}`);
  }
  const owners = new Map<string, string>();
  for (const { entry, steps } of lessons) {
    for (const { exercise, written } of steps) {
      const owner = owners.get(exercise.id);
      if (owner !== undefined)
        report(written.place, `lesson "${owner}" already has an exercise "${exercise.id}"; ids are unique in a course`);
      owners.set(exercise.id, entry.id);
    }
  }
}
