import type { Language, Localized } from '../lab/language.ts';
import type { Exercise } from './exercise.ts';

/** HTML made from the author's Markdown, in which raw HTML is escaped. */
export type Html = string;

/** A line for one client and what it prints, or without `line`, what a client prints later. */
export interface TranscriptEntry {
  readonly client: number;
  /** The port that the prompt shows, where the text gives it. The client must be on that node by then. */
  readonly port?: number;
  readonly line: string | undefined;
  readonly output: string;
  /** The output with its ranges, such as `…[1..9]`, if it has any. Readers see only their `…`. */
  readonly ranged?: string;
}

export interface Transcript {
  readonly kind: 'transcript';
  readonly entries: readonly TranscriptEntry[];
  /** Why real Redis cannot confirm it. */
  readonly modelOnly: string | undefined;
}

export type Block = { readonly kind: 'html'; readonly html: Html } | Transcript;

export interface ExerciseText {
  readonly title: string;
  readonly task: Html;
  /** By id, as are `mistakes`, `options` and `reasons`. */
  readonly checks: Readonly<Record<string, Html>>;
  readonly mistakes: Readonly<Record<string, Html>>;
  readonly options: Readonly<Record<string, Html>>;
  /** Why an option is right or wrong. */
  readonly reasons: Readonly<Record<string, Html>>;
  readonly hints: readonly Html[];
  readonly debrief: Html;
}

/** Some prose and the exercise it leads to. They share one lab, which starts from the exercise's scenario. */
export interface Step {
  readonly heading: string;
  readonly prose: readonly Block[];
  readonly exercise: Exercise;
  readonly text: ExerciseText;
}

/** One lesson in one language, as the site fetches it. */
export interface Lesson {
  readonly id: string;
  /** Changes whenever an exercise's definition does. */
  readonly version: string;
  readonly language: Language;
  readonly title: string;
  readonly summary: string;
  readonly steps: readonly Step[];
  /** What follows the last exercise. */
  readonly closing: Html;
}

export interface LessonEntry {
  readonly id: string;
  readonly title: Localized;
  readonly summary: Localized;
  readonly minutes: number;
  readonly exercises: readonly string[];
}

export interface Chapter {
  readonly id: string;
  readonly title: Localized;
  readonly summary: Localized;
  readonly lessons: readonly LessonEntry[];
}

export interface CourseIndex {
  /** Keeps one course's progress apart from another's. */
  readonly id: string;
  /** Changes with any of the course's files. Add it to their URLs, so that no cache serves a stale one. */
  readonly version: string;
  /** Only these have lesson and search files. With one, every `Localized` of the course holds the same text twice. */
  readonly languages: readonly Language[];
  readonly title: Localized;
  /** For the header and the tab. */
  readonly name: Localized;
  /** The first page's heading, and the paragraph under it. */
  readonly headline: Localized;
  readonly summary?: Localized;
  readonly chapters: readonly Chapter[];
}

export interface GlossaryEntry {
  readonly term: Localized;
  readonly meaning: Localized;
}

/** One step of a lesson, as plain text. */
export interface SearchDocument {
  readonly lesson: string;
  readonly exercise: string;
  readonly title: string;
  readonly heading: string;
  readonly text: string;
}

/** Where a built site keeps the course, relative to its page. */
export const COURSE_FILES = {
  index: 'course/index.json',
  glossary: 'course/glossary.json',
  lesson: (id: string, language: Language): string => `course/lessons/${id}.${language}.json`,
  search: (language: Language): string => `course/search.${language}.json`,
};
