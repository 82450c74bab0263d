import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { LANGUAGES, type Language, type Localized } from '../../lab/language.ts';
import type { CourseIndex, GlossaryEntry, Lesson, LessonEntry, Step } from '../lesson.ts';
import { type CodeFolder, codeFolder } from './code-exercise.ts';
import { buildExercise } from './exercises.ts';
import { id as idSchema } from './fields.ts';
import { type LessonText, parseLessonText, type StepText } from './lesson-text.ts';
import { type CourseFiles, type Place, type Problem, type Report, readSource, withHiddenCause } from './problems.ts';
import { courseSchema, type ExerciseSource, languagesOf, lessonSchema } from './schema.ts';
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
  /** Those without a lesson too, which the index leaves out. */
  readonly chapterIds: readonly string[];
  readonly lessons: readonly AuthoredLesson[];
  readonly glossary: readonly GlossaryEntry[];
}

export const COURSE_FILE = 'course.yaml';

const fingerprint = (value: unknown): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 12);

/** A language that the course is not written in gets what the course does have. */
function inEach<T>(languages: readonly Language[], make: (language: Language) => T): Record<Language, T> {
  const made = languages.map(make);
  const entries = LANGUAGES.map((language) => [language, made[Math.max(0, languages.indexOf(language))]]);
  return Object.fromEntries(entries);
}

/** Reads a course. A lesson with problems is left out of it. */
export function compileCourse(files: CourseFiles): { course: Course | undefined; problems: Problem[] } {
  const problems: Problem[] = [];
  const report: Report = (place, message) => problems.push(withHiddenCause(files, { ...place, message }));
  const outline = readYaml(files, COURSE_FILE, courseSchema, report);
  if (outline === undefined) return { course: undefined, problems };

  const { id, language, title, name = title, headline = title, summary } = outline.data;
  const languages = languagesOf(language);
  const chapterIds = outline.data.chapters.map(({ id }) => id);
  for (const [at, chapter] of chapterIds.entries())
    if (chapterIds.indexOf(chapter) < at)
      report(outline.placeOf(['chapters', at]), `there is already a chapter "${chapter}"; give this one another id`);
  const folders = [...files.keys()].flatMap((file) => /^([^/]+)\/lesson\.yaml$/.exec(file)?.[1] ?? []).sort();
  const lessons = folders
    .flatMap((id) => {
      const before = problems.length;
      const lesson = compileLesson(files, id, chapterIds, languages, report);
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
  const version = fingerprint([lessons.map(({ editions }) => editions), glossary, chapters, outline.data]);
  const index = { id, version, languages, title, name, headline, summary, chapters };
  return { course: { index, chapterIds, lessons, glossary }, problems };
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
  if (!files.has(file)) report({ file, line: 1 }, `this file is missing; ${howToSupply(files, file)}`);
  return readSource(files, file);
}

function howToSupply(files: CourseFiles, file: string): string {
  const folder = file.slice(0, file.lastIndexOf('/') + 1);
  const beside = [...files.keys()].filter((each) => each.startsWith(folder)).map((each) => each.slice(folder.length));
  const alike = beside.filter((name) => (file.endsWith('.md') ? /^[^/]+\.md$/i : /^[^/]+\.ya?ml$/i).test(name));
  const translation = LANGUAGES.find((language) => alike.includes(`${language}.md`));
  if (translation !== undefined)
    return `write it, or for a course in that one language set "language: ${translation}" in ${COURSE_FILE}`;
  return alike.length > 0 ? `rename ${alike[0]}, or write it` : 'copy one from "keydojo new lesson", and edit it';
}

function compileLesson(
  files: CourseFiles,
  id: string,
  chapterIds: readonly string[],
  languages: readonly Language[],
  report: Report,
): AuthoredLesson | undefined {
  if (!v.is(idSchema, id))
    report({ file: `${id}/lesson.yaml`, line: 1 }, "a lesson's folder is its id: lower-case words joined by hyphens");
  const definition = readYaml(files, `${id}/lesson.yaml`, lessonSchema(languages), report);
  const parsed = inEach(languages, (language) => {
    const source = required(files, `${id}/${language}.md`, report);
    return source === undefined ? undefined : parseLessonText(source, `${id}/${language}.md`, report);
  });
  if (definition === undefined || Object.values(parsed).includes(undefined)) return undefined;
  const texts = parsed as Record<Language, LessonText>;
  const { exercises, minutes, chapter, order, glossary } = definition.data;
  if (!chapterIds.includes(chapter))
    report(
      definition.placeOf(['chapter']),
      `${COURSE_FILE} has these chapters: ${chapterIds.join(', ')}; name one of them, or add this one there`,
    );
  const first = languages[0]!;
  for (const language of languages.slice(1))
    compareStructure(texts[first], texts[language], `${id}/${language}.md`, report);
  const unwritten = Object.keys(exercises).filter((name) => !texts[first].steps.some((step) => step.id === name));
  for (const name of unwritten)
    report(
      definition.placeOf(['exercises', name]),
      `add "::: exercise ${name} Its title" to ${first}.md, or remove this exercise`,
    );

  const steps = inEach(languages, (language) =>
    texts[language].steps.flatMap((written): AuthoredStep[] => {
      const source = Object.hasOwn(exercises, written.id) ? exercises[written.id] : undefined;
      if (source === undefined) {
        const choice = unwritten.length > 0 ? `, or write one of its ids here: ${unwritten.join(', ')}` : '';
        report(written.place, `define exercise "${written.id}" in lesson.yaml${choice}`);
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
  const editions = inEach(languages, (language): Lesson => {
    const { title, summary, closing } = texts[language];
    const shipped = steps[language].map(({ heading, prose, exercise, text }) => ({ heading, prose, exercise, text }));
    return { id, version, language, title, summary, steps: shipped, closing };
  });
  const field = (name: 'title' | 'summary'): Localized => inEach(languages, (language) => texts[language][name]);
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
  const begun = [...files.keys()].flatMap(
    (file) => /^([^/]+)\/(?:en\.md|ko\.md|lesson\.ya?ml)$/i.exec(file)?.[1] ?? [],
  );
  for (const folder of new Set(begun)) if (!folders.includes(folder)) required(files, `${folder}/lesson.yaml`, report);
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
