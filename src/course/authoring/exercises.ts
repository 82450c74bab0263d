import type { Scenario } from '../../lab/scenario.ts';
import type { Exercise, Named } from '../exercise.ts';
import { buildCodeExercise, type CodeFolder } from './code-exercise.ts';
import type { StepText } from './lesson-text.ts';
import type { Report } from './problems.ts';
import type { ExerciseSource } from './schema.ts';

/** Every lesson begins on a Monday, at nine in the morning in Seoul. */
const LESSON_TIME = { epochMs: Date.UTC(2030, 0, 7), timeZone: 'Asia/Seoul', stepMs: 100 };
/** Solving tries every order. */
const MAX_ORDERED_BY_LAB = 6;

const named = <T>(record: Readonly<Record<string, T>>): Named<T>[] =>
  Object.entries(record).map(([id, value]) => ({ id, value }));

/** Joins an exercise's definition with its text, and reports any id that only one of them has. */
export function buildExercise(source: ExerciseSource, step: StepText, folder: CodeFolder, report: Report): Exercise {
  const { id, text, place } = step;
  const { seed, clients, setup, background } = source;
  const scenario: Scenario = { seed, clients, setup, background, ...LESSON_TIME };
  if (source.kind === 'code') return buildCodeExercise(source, scenario, step, folder, report);
  const pair = (part: string, defined: object, written: object): void => {
    for (const name of Object.keys(defined))
      if (!(name in written)) report(place, `add "::: ${part} ${name}" to exercise "${id}"`);
    for (const name of Object.keys(written))
      if (!(name in defined)) report(place, `"::: ${part} ${name}" has no match in lesson.yaml`);
  };
  pair('check', source.kind === 'terminal' ? source.checks : {}, text.checks);
  pair('mistake', source.kind === 'terminal' ? source.mistakes : {}, text.mistakes);
  if (source.kind === 'terminal') {
    const mistakes = named(source.mistakes).map(({ id, value }) => ({ id, value: value.when }));
    return { id, scenario, kind: source.kind, checks: named(source.checks), mistakes, solution: source.solution };
  }
  if (source.kind === 'predict') return { id, scenario, kind: source.kind, lines: source.lines };

  const { kind, multiple, checks, run, right = [] } = source;
  const options = Object.keys(text.options).map((option) => ({ id: option, value: source.options[option] ?? [] }));
  if (options.length < 2) report(place, `give question "${id}" at least two "::: option its-id Its text" lines`);
  if (checks) pair('option', source.options, text.options);
  if (checks && kind === 'order' && options.length > MAX_ORDERED_BY_LAB)
    report(place, `give at most ${MAX_ORDERED_BY_LAB} options to put in order`);
  if (kind === 'choose') pair('why', text.options, text.reasons);
  for (const option of right)
    if (!(option in text.options)) report(place, `"right" names "${option}", which is not an option`);
  const key = checks ? { checks: named(checks) } : run === undefined ? { right } : { run };
  return { id, scenario, kind, multiple, options, key };
}
