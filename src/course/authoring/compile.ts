import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { LANGUAGES, type Language, type Localized } from '../../lab/language.ts';
import type { CourseIndex, GlossaryEntry, Lesson, LessonEntry, Step } from '../lesson.ts';
import { type CodeFolder, codeFolder } from './code-exercise.ts';
import { buildExercise } from './exercises.ts';
import { id as idSchema } from './fields.ts';
import { type LessonText, parseLessonText, type StepText } from './lesson-text.ts';
import { type CourseFiles, type Place, type Problem, type Report, readSource } from './problems.ts';
import { courseSchema, type ExerciseSource, lessonSchema } from './schema.ts';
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
  readonly chapter: string;
  readonly order: number;
  readonly terms: readonly (GlossaryEntry & { readonly place: Place })[];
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

  const chapterIds = outline.data.chapters.map(({ id }) => id);
  const folders = [...files.keys()].flatMap((file) => /^([^/]+)\/lesson\.yaml$/.exec(file)?.[1] ?? []).sort();
  const lessons = folders
    .flatMap((id) => {
      const before = problems.length;
      const lesson = compileLesson(files, id, chapterIds, report);
      return lesson !== undefined && problems.length === before ? [lesson] : [];
    })
    .sort((a, b) => chapterIds.indexOf(a.chapter) - chapterIds.indexOf(b.chapter) || a.order - b.order);
  reportStrays(files, folders, report);
  reportRepeats(lessons, report);
  const glossary = lessons.flatMap(({ terms }) => terms.map(({ term, meaning }) => ({ term, meaning })));
  const chapters = outline.data.chapters
    .map((chapter) => ({
      ...chapter,
      lessons: lessons.filter((lesson) => lesson.chapter === chapter.id).map(({ entry }) => entry),
    }))
    .filter(({ lessons }) => lessons.length > 0);
  const version = fingerprint([lessons.map(({ editions }) => editions), glossary, chapters]);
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

function compileLesson(
  files: CourseFiles,
  id: string,
  chapterIds: readonly string[],
  report: Report,
): AuthoredLesson | undefined {
  if (!v.is(idSchema, id))
    report({ file: `${id}/lesson.yaml`, line: 1 }, "a lesson's folder is its id: lower-case words joined by hyphens");
  const definition = readYaml(files, `${id}/lesson.yaml`, lessonSchema, report);
  const parsed = inEach((language) => {
    const source = required(files, `${id}/${language}.md`, report);
    return source === undefined ? undefined : parseLessonText(source, `${id}/${language}.md`, report);
  });
  if (definition === undefined || Object.values(parsed).includes(undefined)) return undefined;
  const texts = parsed as Record<Language, LessonText>;
  const { exercises, minutes, chapter, order, glossary } = definition.data;
  if (!chapterIds.includes(chapter))
    report(definition.placeOf(['chapter']), `${COURSE_FILE} has these chapters: ${chapterIds.join(', ')}`);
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
  const terms = glossary.map((term, index) => ({ ...term, place: definition.placeOf(['glossary', index]) }));
  return { entry, chapter, order, terms, editions, steps: steps[first] };
}

/** Files that would otherwise be passed over in silence. */
function reportStrays(files: CourseFiles, folders: readonly string[], report: Report): void {
  if (files.has('glossary.yaml'))
    report({ file: 'glossary.yaml', line: 1 }, 'move each term under "glossary" in the lesson.yaml that introduces it');
  for (const file of files.keys()) {
    const folder = /^([^/]+)\/en\.md$/.exec(file)?.[1];
    if (folder !== undefined && !folders.includes(folder)) required(files, `${folder}/lesson.yaml`, report);
  }
}

function reportRepeats(lessons: readonly AuthoredLesson[], report: Report): void {
  const owners = new Map<string, string>();
  for (const { entry, steps, terms } of lessons) {
    const claim = (thing: string, place: Place, rule: string): void => {
      const owner = owners.get(thing);
      if (owner === undefined) owners.set(thing, entry.id);
      else report(place, `lesson "${owner}" already has ${thing}; ${rule}`);
    };
    for (const { exercise, written } of steps)
      claim(`an exercise "${exercise.id}"`, written.place, 'ids are unique in a course');
    for (const { term, place } of terms) claim(`the term "${term.en.toLowerCase()}"`, place, 'define it once');
  }
}
