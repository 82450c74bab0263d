import type { Scenario } from '../../lab/scenario.ts';
import type { Exercise, Named, TerminalExercise } from '../exercise.ts';
import { APP_LATENCY_US, buildCodeExercise, type CodeFolder } from './code-exercise.ts';
import type { StepText } from './lesson-text.ts';
import type { Report } from './problems.ts';
import type { ExerciseSource, TerminalSource } from './schema.ts';
import { layoutProblem } from './topology-schema.ts';

/** Every lesson begins on a Monday, at nine in the morning in Seoul. */
const LESSON_TIME = { epochMs: Date.UTC(2030, 0, 7), timeZone: 'Asia/Seoul', stepMs: 100 };
/** Solving tries every order. */
const MAX_ORDERED_BY_LAB = 6;

const named = <T>(record: Readonly<Record<string, T>>): Named<T>[] =>
  Object.entries(record).map(([id, value]) => ({ id, value }));

const MB = 1024 * 1024;

function scenarioOf(source: ExerciseSource, { place, text }: StepText, folder: CodeFolder, report: Report): Scenario {
  const { kind, seed, clients, setup, background, host, diskMb, conf, workloads, app, instances, database } = source;
  const { topology, layout, followRedirects, panel } = source;
  const problem = layoutProblem(source);
  if (problem !== undefined) report(place, problem);
  const code = app === undefined ? folder.files.get('app.ts') : folder.lessonFile(app);
  if (app !== undefined && code === undefined)
    report(place, `"app" names ${app}, which is not in the lesson's folder; add the file, or correct the name`);
  const answers = kind === 'terminal' ? Object.keys(text.options) : [];
  return {
    seed,
    clients,
    setup,
    background,
    ...LESSON_TIME,
    ...(host && { host: { ramBytes: host.ramMb * MB, swapBytes: host.swapMb * MB } }),
    ...(diskMb !== undefined && { diskBytes: diskMb * MB }),
    ...(conf !== undefined && { conf }),
    ...(topology && { topology }),
    ...(layout && { layout }),
    ...(followRedirects && { followRedirects }),
    ...(panel && { panel }),
    ...(workloads && { workloads }),
    ...(answers.length > 0 && { answers }),
    ...((code ?? database) !== undefined && {
      latencyUs: APP_LATENCY_US,
      app: { instances: code === undefined ? 0 : instances, database, code: code ?? '', fixed: true },
    }),
  };
}

function terminalExercise(source: TerminalSource, id: string, scenario: Scenario): TerminalExercise {
  const { kind, checks, solution, afterwards } = source;
  const mistakes = named(source.mistakes).map(({ id, value }) => ({ id, value: value.when }));
  return { id, scenario, kind, checks: named(checks), mistakes, solution, ...(afterwards && { afterwards }) };
}

/** Joins an exercise's definition with its text, and reports any id that only one of them has. */
export function buildExercise(source: ExerciseSource, step: StepText, folder: CodeFolder, report: Report): Exercise {
  const { id, text, place } = step;
  const scenario = scenarioOf(source, step, folder, report);
  if (source.kind === 'code') return buildCodeExercise(source, scenario, step, folder, report);
  const pair = (part: string, defined: object, written: object): void => {
    for (const name of Object.keys(defined))
      if (!(name in written)) report(place, `add "::: ${part} ${name}" to exercise "${id}"`);
    for (const name of Object.keys(written))
      if (!(name in defined))
        report(
          step.placeOfPart(part, name),
          `"::: ${part} ${name}" has no match in lesson.yaml; define it there, or ${Object.keys(defined).length > 0 ? `write one of: ${Object.keys(defined).join(', ')}` : 'remove it'}`,
        );
  };
  pair('check', source.kind === 'terminal' ? source.checks : {}, text.checks);
  pair('mistake', source.kind === 'terminal' ? source.mistakes : {}, text.mistakes);
  if (source.kind === 'terminal') {
    pair('why', text.options, text.reasons);
    const variants = source.variants?.map((each) => terminalExercise(each, id, scenarioOf(each, step, folder, report)));
    return { ...terminalExercise(source, id, scenario), ...(variants && { variants }) };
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
    if (!(option in text.options))
      report(
        place,
        `"right" names "${option}", which is not an option; write one of: ${Object.keys(text.options).join(', ')}`,
      );
  const key = checks ? { checks: named(checks) } : run === undefined ? { right } : { run };
  return { id, scenario, kind, multiple, options, key };
}
