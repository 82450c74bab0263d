import type { AuthoredStep } from '../authoring/compile.ts';
import type { Report } from '../authoring/problems.ts';
import { gradeCode } from '../code/grade-code.ts';
import { loadSpec } from '../code/load-spec.ts';
import type { CodeExercise } from '../exercise.ts';
import type { Verdict } from '../grading/verdict.ts';
import { type Tally, whyNot } from './check.ts';

const RIGHT = /^right-.+\.ts$/;
/** `wrong-lost.ts` and `wrong-lost.by-pipeline.ts` must both fail with the mistake `lost`. */
const WRONG = /^wrong-([^.]+)(\..+)?\.ts$/;

export async function checkCode(
  { folder, text }: AuthoredStep,
  exercise: CodeExercise,
  tally: Tally,
  report: Report,
): Promise<void> {
  const complain = (name: string, message: string, line = 1): void =>
    report({ file: `${folder.path}/${name}`, line }, message);
  const specLines = folder.files.get('spec.ts')!.split('\n');
  const lineNaming = (id: string): number =>
    Math.max(
      0,
      specLines.findIndex((line) => line.split(/['"]/).includes(id)),
    ) + 1;
  const names = [...folder.files.keys()];
  if (!names.some((name) => RIGHT.test(name)))
    complain('solution.ts', 'add a right answer that works differently, as right-<name>.ts');
  if (names.filter((name) => WRONG.test(name)).length < 2)
    complain('solution.ts', 'add at least two wrong answers, as wrong-<mistake>.ts');
  const named = Array.from(exercise.spec.matchAll(/mistake: *['"]([^'"]+)['"]/g), ([, id]) => id!);
  for (const id of new Set(named))
    if (!(id in text.mistakes)) complain('spec.ts', `add "::: mistake ${id}" to the exercise's text`, lineNaming(id));

  try {
    const tried = new Set(loadSpec(exercise).trials.map(({ check }) => check));
    const untried = exercise.checks.filter((id) => !tried.delete(id));
    for (const id of untried) complain('spec.ts', `add a trial for the check "${id}"`);
    for (const id of tried) complain('spec.ts', `add "::: check ${id}" to the exercise's text`, lineNaming(id));
    if (untried.length > 0) return;
    for (const [name, source] of folder.files) {
      if (name === 'spec.ts') continue;
      const verdict = await gradeCode(exercise, source, { untilFirstFailure: true });
      const problem = judge(name, verdict, tally);
      if (verdict.mistake !== undefined && !(verdict.mistake in text.mistakes) && !named.includes(verdict.mistake))
        complain(name, `add "::: mistake ${verdict.mistake}" to the exercise's text`);
      if (problem !== undefined) complain(name, problem, verdict.breakdown?.line);
    }
  } catch (error) {
    // Imported files are written into the spec, and would shift its lines.
    const line = exercise.spec.split('\n').length === specLines.length ? lineOfThrow(error) : undefined;
    complain('spec.ts', `the spec threw ${String(error)}`, line);
  }
}

/** A spec runs as the body of a function, whose head takes two lines. */
function lineOfThrow(error: unknown): number | undefined {
  const line = /<anonymous>:(\d+):\d+/.exec((error instanceof Error && error.stack) || '')?.[1];
  return line === undefined ? undefined : Number(line) - 2;
}

function judge(name: string, verdict: Verdict, tally: Tally): string | undefined {
  if (name === 'starter.ts') {
    tally.starters++;
    if (verdict.passed) return 'the starter passes; leave the learner something to do';
    return ['syntax', 'missing-export'].includes(verdict.breakdown?.kind ?? '')
      ? `the starter does not run${whyNot(verdict)}`
      : undefined;
  }
  if (name === 'solution.ts' || RIGHT.test(name)) {
    tally[name === 'solution.ts' ? 'solutions' : 'otherRightAnswers']++;
    return verdict.passed ? undefined : `this right answer fails${whyNot(verdict)}`;
  }
  const wanted = WRONG.exec(name)?.[1];
  if (wanted === undefined)
    return 'name this file starter.ts, solution.ts, spec.ts, right-<name>.ts or wrong-<mistake>.ts';
  tally.wrongAnswers++;
  const reason = verdict.mistake ?? verdict.breakdown?.kind;
  if (verdict.passed) return 'this wrong answer passes; tighten the spec';
  return reason === wanted ? undefined : `this wrong answer fails as "${reason}", not as "${wanted}"${whyNot(verdict)}`;
}
