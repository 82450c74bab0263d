import { CodeError, compileModule } from '../../lab/apps/compile.ts';
import type { Scenario } from '../../lab/scenario.ts';
import type { CodeExercise } from '../exercise.ts';
import type { StepText } from './lesson-text.ts';
import { type CourseFiles, type Report, readSource } from './problems.ts';
import type { ExerciseSource } from './schema.ts';

/** A round trip of a millisecond, as between hosts in a data centre. */
const LATENCY_US = 500;

/** The TypeScript files of one code exercise, by name. */
export interface CodeFolder {
  readonly path: string;
  readonly files: ReadonlyMap<string, string>;
}

export function codeFolder(files: CourseFiles, path: string): CodeFolder {
  const inside = [...files.keys()].filter((file) => file.startsWith(`${path}/`)).sort();
  return { path, files: new Map(inside.map((file) => [file.slice(path.length + 1), readSource(files, file)!])) };
}

export function buildCodeExercise(
  { instances, database }: Extract<ExerciseSource, { kind: 'code' }>,
  scenario: Scenario,
  { id, text }: StepText,
  { path, files }: CodeFolder,
  report: Report,
): CodeExercise {
  const read = (name: string): string => {
    if (!files.has(name)) report({ file: `${path}/${name}`, line: 1 }, 'this file is missing');
    return files.get(name) ?? '';
  };
  let spec = '';
  try {
    spec = compileModule(read('spec.ts'));
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    report({ file: `${path}/spec.ts`, line: error.failure.line ?? 1 }, error.message);
  }
  const [starter, solution] = [read('starter.ts'), read('solution.ts')];
  return {
    id,
    kind: 'code',
    scenario: { ...scenario, latencyUs: LATENCY_US },
    instances,
    database,
    checks: Object.keys(text.checks),
    starter,
    solution,
    spec,
  };
}
