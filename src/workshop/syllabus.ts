import type { Agenda } from '../course/authoring/agendas.ts';
import type { Course } from '../course/authoring/compile.ts';
import type { Exercise } from '../course/exercise.ts';
import type { Place } from '../protocol/workshop.ts';

/** What a room teaches: the course as the server compiled it, which is the only one that grading trusts. */
export class Syllabus {
  readonly id: string;
  readonly version: string;
  readonly agendas: readonly Agenda[];
  /** The ids of each lesson's exercises. Both maps are in the course's order. */
  readonly lessons: ReadonlyMap<string, readonly string[]>;
  readonly exercises: ReadonlyMap<string, Exercise>;

  constructor({ index, lessons }: Course, agendas: readonly Agenda[]) {
    this.id = index.id;
    this.version = index.version;
    this.agendas = agendas;
    this.lessons = new Map(lessons.map(({ entry }) => [entry.id, entry.exercises]));
    this.exercises = new Map(lessons.flatMap(({ steps }) => steps).map(({ exercise }) => [exercise.id, exercise]));
  }

  exercisesOf(lessons: readonly string[]): string[] {
    return lessons.flatMap((lesson) => this.lessons.get(lesson) ?? []);
  }

  has({ lesson, exercise }: Place): boolean {
    const exercises = this.lessons.get(lesson);
    return exercises !== undefined && (exercise === undefined || exercises.includes(exercise));
  }
}
