import type { Scenario } from '../../lab/scenario.ts';
import type { CodeExercise } from '../exercise.ts';
import type { StepText } from './lesson-text.ts';
import { linkSpec } from './link-spec.ts';
import { type CourseFiles, type Report, readSource } from './problems.ts';
import type { ExerciseSource } from './schema.ts';

/** A round trip of a millisecond, as between hosts in a data centre. */
export const APP_LATENCY_US = 500;

/** The TypeScript files of one code exercise, by name. */
export interface CodeFolder {
  readonly path: string;
  readonly files: ReadonlyMap<string, string>;
  /** Any file of the lesson, by its path in the lesson's folder. */
  lessonFile(name: string): string | undefined;
  courseFile(path: string): string | undefined;
}

export function codeFolder(files: CourseFiles, path: string): CodeFolder {
  const inside = [...files.keys()].filter((file) => file.startsWith(`${path}/`)).sort();
  return {
    path,
    lessonFile: (name) => readSource(files, `${path.split('/')[0]}/${name}`),
    courseFile: (file) => readSource(files, file),
    files: new Map(inside.map((file) => [file.slice(path.length + 1), readSource(files, file)!])),
  };
}

export function buildCodeExercise(
  { instances, database, app, setup }: Extract<ExerciseSource, { kind: 'code' }>,
  scenario: Scenario,
  { id, text, place }: StepText,
  { path, files, courseFile }: CodeFolder,
  report: Report,
): CodeExercise {
  const read = (name: string): string => {
    if (!files.has(name))
      report(
        { file: `${path}/${name}`, line: 1 },
        `this file is missing; a code exercise keeps spec.ts, starter.ts and solution.ts in a folder named after its id`,
      );
    return files.get(name) ?? '';
  };
  if (app !== undefined) report(place, 'the application of a code exercise is its starter.ts; remove "app"');
  // The grader runs the setup too, and brings its own instances and database.
  if (setup.some((line) => /^\s*:(call|code|sql|traffic\s+start|(kill|restart|freeze|thaw)\s+[a-z]\b)/i.test(line)))
    report(place, 'the setup of a code exercise cannot use the application or leave traffic running');
  const spec = linkSpec(`${path}/spec.ts`, read('spec.ts'), courseFile, report);
  const [starter, solution] = [read('starter.ts'), read('solution.ts')];
  return {
    id,
    kind: 'code',
    scenario: { ...scenario, latencyUs: APP_LATENCY_US, app: { instances, database, code: starter, fixed: false } },
    instances,
    database,
    checks: Object.keys(text.checks),
    starter,
    solution,
    spec,
  };
}
