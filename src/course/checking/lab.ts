import { readSql } from '../../lab/apps/query.ts';
import { isUp } from '../../lab/nodes.ts';
import { isControl, type Run } from '../../lab/run.ts';
import type { Scenario } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { readSetting } from '../../lab/views/facts.ts';
import type { AuthoredStep } from '../authoring/compile.ts';
import type { Report } from '../authoring/problems.ts';
import type { Condition, TerminalExercise } from '../exercise.ts';
import { flatten } from '../grading/conditions.ts';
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
    return started === undefined || started.keptWrites !== undefined;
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

/** The ports and selectors that a condition names. */
function placesIn(condition: Condition): string[] {
  const parts = 'inOrder' in condition ? condition.inOrder : ['saw' in condition ? condition.saw : condition];
  return parts.flatMap((part) =>
    Object.entries(part).flatMap(([field, value]) => (/^(on|about|port)$/.test(field) ? String(value) : [])),
  );
}

/** Why a condition cannot be judged in the lab that the solution leaves. */
function obstacleTo(run: Run, condition: Condition): string | undefined {
  const { nodes, scenario } = run;
  const unknown = placesIn(condition).find((place) =>
    /^\d+$/.test(place)
      ? nodes.at(Number(place)) === undefined
      : place.startsWith('zone ') && !Object.hasOwn(scenario.layout?.zones ?? {}, place.slice('zone '.length)),
  );
  if (unknown !== undefined) return `a condition names ${unknown}, which this lab does not have`;
  if (!('setting' in condition || 'sql' in condition)) return undefined;
  const [label, { error, value }] =
    'sql' in condition
      ? [condition.sql, readSql(run, condition.sql)]
      : [`CONFIG GET ${condition.setting}`, readSetting(nodes.data.find(isUp) ?? nodes.first, condition.setting)];
  return error ? `"${label}" cannot work: ${value}` : undefined;
}

/** A condition that names something unknown never holds, which under `not` would pass unnoticed. */
export async function checkConditions(
  { placeOf }: AuthoredStep,
  exercise: TerminalExercise,
  report: Report,
): Promise<void> {
  const { scenario, checks, mistakes, solution, afterwards } = exercise;
  const complain = (message: string): void => report(placeOf('checks'), message);
  const conditions = [...checks, ...mistakes].flatMap(({ value }) => flatten(value));
  for (const condition of conditions) {
    const workload = 'metric' in condition ? condition.of : 'running' in condition ? condition.running : undefined;
    if (workload !== undefined && !Object.hasOwn(scenario.workloads ?? {}, workload))
      complain(`define the workload "${workload}" under "workloads"`);
    if ('answer' in condition && !scenario.answers?.includes(condition.answer))
      complain(`add "::: option ${condition.answer} Its text" to the exercise's text`);
  }
  const needsLab = (each: Condition): boolean => 'setting' in each || 'sql' in each || placesIn(each).length > 0;
  if (conditions.some(needsLab))
    await withLabAfter(scenario, solution, ({ run }) => {
      for (const condition of conditions) {
        const obstacle = obstacleTo(run, condition);
        if (obstacle !== undefined) complain(obstacle);
      }
    });
  const problem = afterwards && (await problemWith(scenario, solution, afterwards));
  if (problem !== undefined) report(placeOf('afterwards'), `these lines fail after the solution: ${problem}`);
}
