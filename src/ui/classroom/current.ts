// All that the rest of the site knows of classes. Everything else in this folder is fetched when a class is used.
import { type ReadonlySignal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Work } from '../../protocol/hand-in.ts';
import { coalesced } from '../common/coalesced.ts';
import type { Site } from '../site.ts';

/** The room that the learner is in, or the selection of lessons that they are working through. */
export interface Classroom {
  /** Differs from that of every other room, seat and selection. */
  readonly id: string;
  readonly hasServer: boolean;
  readonly lessons: ReadonlySignal<readonly string[]>;
  readonly solutionsHidden: ReadonlySignal<boolean>;
  /** Under the header of every page. */
  bar(): JSX.Element;
  /** At `#/class`. */
  page(): JSX.Element;
  noteAttempt(exercise: string, work: Work, passed: boolean): void;
  noteSolutionViewed?(exercise: string): void;
  dispose(): void;
}

export const classroom = signal<Classroom | undefined>(undefined);

/** The exercise on screen, and its work as it stands. */
export const inView = signal<{ readonly exercise: string; work(): Work } | undefined>(undefined);

const RECORDS = ['enrolment', 'token', 'backups', 'sender'] as const;
export type RecordName = (typeof RECORDS)[number];

export const journalName = (course: string): string => `keydojo-class:${course}`;
export const recordKey = (course: string, name: RecordName): string => `${journalName(course)}:${name}`;

function isEnrolled(course: string): boolean {
  try {
    return localStorage.getItem(recordKey(course, 'enrolment')) !== null;
  } catch {
    return false;
  }
}

/** Takes up the class that this browser is in, and keeps in step when another tab joins or leaves one. */
export function followEnrolment(site: Site): Promise<void> {
  const { id } = site.course;
  const match = coalesced(async () => {
    if (classroom.peek() || isEnrolled(id)) await (await import('./enrol.ts')).matchEnrolment(site);
  });
  addEventListener('storage', ({ key }) => {
    if (key === null || key === recordKey(id, 'enrolment')) void match();
  });
  return match();
}

/** Leaves any class, and removes what this browser holds of classes. */
export function forgetClasses(course: string): void {
  classroom.peek()?.dispose();
  classroom.value = undefined;
  try {
    for (const name of RECORDS) localStorage.removeItem(recordKey(course, name));
    indexedDB.deleteDatabase(journalName(course));
  } catch {}
}
