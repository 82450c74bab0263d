import { isControl } from '../../lab/run.ts';
import type { Scenario } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import type { AuthoredStep } from '../authoring/compile.ts';
import type { Report } from '../authoring/problems.ts';
import type { TerminalExercise } from '../exercise.ts';
import { flatten } from '../grading/conditions.ts';
import { readFact } from '../grading/lab-facts.ts';
import { withLabAfter } from '../grading/terminal.ts';

const firstProblem = (outputs: readonly LabOutput[]): string | undefined =>
  outputs.flatMap((output) => (output.kind === 'note' && output.tone === 'problem' ? output.text.en : []))[0];

export function failureIn(outputs: readonly LabOutput[]): string | undefined {
  return (
    outputs.flatMap((output) => (output.kind === 'reply' && output.error ? output.text : []))[0] ??
    firstProblem(outputs)
  );
}

/** Why a control among `lines` is refused after `before`. A command may fail, as it should after a kill. */
function problemWith(
  scenario: Scenario,
  before: readonly string[],
  lines: readonly string[],
): Promise<string | undefined> {
  return withLabAfter(scenario, before, async (lab) => {
    for (const line of lines) {
      const seen = lab.run.outputs.length;
      await lab.enter(line);
      const problem = isControl(line) ? firstProblem(lab.run.outputs.slice(seen)) : undefined;
      if (problem !== undefined) return problem;
    }
    return undefined;
  });
}

/** A workload that cannot start is another problem, with a report of its own. */
function countsKept(scenario: Scenario, name: string): Promise<boolean> {
  return withLabAfter(scenario, [`:traffic start ${name}`], ({ run }) => {
    const started = run.traffic?.latest(name);
    return started === undefined || started.keptBefore !== undefined;
  });
}

export async function checkWorkloads({ exercise: { scenario }, placeOf }: AuthoredStep, report: Report): Promise<void> {
  for (const [name, { locked, kept }] of Object.entries(scenario.workloads ?? {})) {
    if (kept !== undefined && !(await countsKept(scenario, name)))
      report(placeOf('workloads', name, 'kept'), `"${kept}" must give a number, or lost writes cannot be counted`);
    if (locked && scenario.setup.some((line) => line.trim() === `:traffic start ${name}`)) continue;
    const problem = await problemWith(scenario, [], [`:traffic start ${name}`]);
    if (problem !== undefined) report(placeOf('workloads', name), `this workload cannot run: ${problem}`);
  }
}

/** A condition that names something unknown never holds, which under `not` would pass unnoticed. */
export async function checkConditions(
  { placeOf }: AuthoredStep,
  exercise: TerminalExercise,
  report: Report,
): Promise<void> {
  const { scenario, checks, mistakes, solution, afterwards } = exercise;
  const complain = (message: string): void => report(placeOf('checks'), message);
  for (const condition of [...checks, ...mistakes].flatMap(({ value }) => flatten(value))) {
    const workload = 'metric' in condition ? condition.of : 'running' in condition ? condition.running : undefined;
    if (workload !== undefined && !Object.hasOwn(scenario.workloads ?? {}, workload))
      complain(`define the workload "${workload}" under "workloads"`);
    if ('answer' in condition && !scenario.answers?.includes(condition.answer))
      complain(`add "::: option ${condition.answer} Its text" to the exercise's text`);
    if (!('setting' in condition || 'sql' in condition)) continue;
    const [label, { error, value }] = await withLabAfter(scenario, solution, ({ run }) => readFact(run, condition));
    if (error) complain(`"${label}" cannot work: ${value}`);
  }
  const problem = afterwards && (await problemWith(scenario, solution, afterwards));
  if (problem !== undefined) report(placeOf('afterwards'), `these lines fail after the solution: ${problem}`);
}
