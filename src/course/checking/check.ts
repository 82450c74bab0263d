import type { Lab } from '../../lab/lab.ts';
import { probe } from '../../lab/views/probe.ts';
import type { AuthoredLesson, AuthoredStep } from '../authoring/compile.ts';
import type { Problem, Report } from '../authoring/problems.ts';
import type { Condition, OptionQuestion, Question, TerminalExercise } from '../exercise.ts';
import { flatten } from '../grading/conditions.ts';
import { gradeQuestion, solveQuestion } from '../grading/questions.ts';
import { gradeLines, gradeLog, withLabAfter } from '../grading/terminal.ts';
import type { Verdict } from '../grading/verdict.ts';
import { checkConditions, checkWorkloads, failureIn } from './lab.ts';
import { entriesOf, playEntries } from './transcripts.ts';

/** What a check proved, by kind. */
export class Tally {
  transcripts = 0;
  starters = 0;
  solutions = 0;
  otherRightAnswers = 0;
  wrongAnswers = 0;
  questions = 0;
}

/** Runs every transcript and answer of a lesson, and reports each that does not behave as its author says. */
export async function checkLesson({ steps }: AuthoredLesson, tally: Tally): Promise<Problem[]> {
  const problems: Problem[] = [];
  const report: Report = (place, message) => problems.push({ ...place, message });
  for (const step of steps) {
    const { exercise, text, written } = step;
    if (text.hints.length === 0) report(written.place, `give exercise "${exercise.id}" at least one "::: hint"`);
    if (text.debrief === '') report(written.place, `give exercise "${exercise.id}" a "::: debrief"`);
    await checkStep(step, tally, report);
    for (const variant of otherVariants(step)) {
      const { seed } = variant.exercise.scenario;
      await checkStep(variant, tally, (place, message) => report(place, `with seed ${seed}, ${message}`));
    }
  }
  return problems;
}

function otherVariants(step: AuthoredStep): AuthoredStep[] {
  const { exercise, source } = step;
  if (exercise.kind !== 'terminal' || source.kind !== 'terminal') return [];
  return (exercise.variants ?? []).map((each, at) => ({ ...step, exercise: each, source: source.variants![at]! }));
}

async function checkStep(step: AuthoredStep, tally: Tally, report: Report): Promise<void> {
  const { exercise } = step;
  await withLabAfter(exercise.scenario, [], (lab) => checkProse(lab, step, tally, report));
  await checkWorkloads(step, report);
  if (exercise.kind === 'terminal') {
    await checkConditions(step, exercise, report);
    await checkAnswers(step, exercise, tally, report);
  } else if (exercise.kind === 'code') await (await import('./code.ts')).checkCode(step, exercise, tally, report);
  else await checkQuestion(step, exercise, tally, report);
}

/** The read-only commands that an exercise's conditions run. */
export function probesOf(conditions: readonly Condition[]): string[] {
  return conditions.flatMap(flatten).flatMap((each) => {
    if ('saw' in each) return each.saw.sameAs ?? [];
    return 'run' in each ? [each.run, each.sameAs ?? []].flat() : [];
  });
}

export function whyNot({ checks, breakdown }: Verdict): string {
  if (breakdown !== undefined) return `\n  ${breakdown.message.en}`;
  return checks
    .filter(({ holds }) => !holds)
    .map(({ id, expected, found }) => `\n  ${id}: expected ${expected.en}; found ${found.en}`)
    .join('');
}

/** A learner may click through the text before the task, so that must neither solve it nor spoil it. */
async function checkProse(
  lab: Lab,
  { exercise, prose, written, placeOf }: AuthoredStep,
  tally: Tally,
  report: Report,
): Promise<void> {
  const failure = failureIn(lab.run.setupOutputs);
  if (failure !== undefined) report(placeOf('setup'), `the setup fails: ${failure.trim()}; correct that line`);
  const entries = entriesOf(prose);
  for (const { entry, actual } of await playEntries(lab, entries)) {
    report(
      written.prose.places.get(entry)!,
      `the transcript says:\n${(entry.ranged ?? entry.output) || '(nothing)'}\nbut the lab prints:\n${actual || '(nothing)'}\nCorrect the command, or copy that output. Each command starts with "> ".`,
    );
  }
  tally.transcripts += prose.filter(({ kind }) => kind === 'transcript').length;
  if (exercise.kind !== 'terminal') return;

  for (const line of probesOf([...exercise.checks, ...exercise.mistakes].map(({ value }) => value))) {
    const { error, value } = await probe(lab.run, line);
    if (error && /^ERR (unknown|wrong number|syntax|'.*' is not a plain read)/.test(String(value)))
      report(placeOf('checks'), `"${line}" cannot work: ${String(value).trim()}; write a read-only command`);
  }
  if (entries.length === 0) return;
  if ((await gradeLog(exercise, lab.log)).passed)
    report(written.place, 'running the text above already passes this exercise; ask for something more');
  for (const line of [':client 1', ...exercise.solution]) await lab.enter(line);
  const verdict = await gradeLog(exercise, lab.log);
  if (!verdict.passed && (await gradeLines(exercise, exercise.solution)).passed)
    report(
      placeOf('solution'),
      `the solution fails once the text's commands have been run; let them use other keys${whyNot(verdict)}`,
    );
}

/** A mistyped line is the likeliest reason that a right answer fails, and the checks alone do not show it. */
function remedyFor({ scenario }: TerminalExercise, lines: readonly string[]): Promise<string> {
  return withLabAfter(scenario, [], async (lab) => {
    for (const line of lines) {
      const seen = lab.run.outputs.length;
      await lab.enter(line);
      const failure = failureIn(lab.run.outputs.slice(seen));
      if (failure !== undefined)
        return `\n  Its line "${line}" gets ${failure.trim()}\n  Write one command a line, with no prompt, in a block that starts with "|".`;
    }
    return '\n  Correct the answer, or the check.';
  });
}

async function checkAnswers(
  { source, placeOf }: AuthoredStep,
  exercise: TerminalExercise,
  tally: Tally,
  report: Report,
): Promise<void> {
  if (source.kind !== 'terminal') return;
  const starter = await gradeLines(exercise, []);
  if (starter.passed)
    report(placeOf('checks'), 'the exercise passes before anything is typed; add a check that only an answer meets');
  if (starter.mistake !== undefined)
    report(
      placeOf('mistakes', starter.mistake),
      'this mistake is diagnosed before anything is typed; narrow its "when"',
    );
  tally.starters++;

  const solved = await gradeLines(exercise, exercise.solution);
  if (!solved.passed)
    report(placeOf('solution'), `the solution fails${whyNot(solved)}${await remedyFor(exercise, exercise.solution)}`);
  tally.solutions++;

  if (source.others.length === 0) report(placeOf(), 'add a right answer that works differently, under "others"');
  for (const [at, lines] of source.others.entries()) {
    const verdict = await gradeLines(exercise, lines);
    if (!verdict.passed)
      report(placeOf('others', at), `this right answer fails${whyNot(verdict)}${await remedyFor(exercise, lines)}`);
    if (lines.join() === exercise.solution.join())
      report(placeOf('others', at), 'this is the solution again; write another way');
    tally.otherRightAnswers++;
  }

  if (exercise.mistakes.length === 0) report(placeOf(), 'add a wrong answer that people really give, under "mistakes"');
  for (const [id, { answer }] of Object.entries(source.mistakes)) {
    const { passed, mistake } = await gradeLines(exercise, answer);
    const outcome = passed
      ? 'passes; tighten the checks'
      : mistake === undefined
        ? 'does not meet its own "when"; correct one or the other'
        : `is diagnosed as "${mistake}"; narrow that mistake's "when", or put this one first`;
    if (passed || mistake !== id) report(placeOf('mistakes', id, 'answer'), `this wrong answer ${outcome}`);
    tally.wrongAnswers++;
  }
}

async function checkQuestion(
  { placeOf }: AuthoredStep,
  question: Question,
  tally: Tally,
  report: Report,
): Promise<void> {
  try {
    const answer = await solveQuestion(question);
    if (answer === '' || !(await gradeQuestion(question, answer)).passed)
      report(placeOf(), 'no answer passes this question; correct its lines, checks or "right"');
    else if (question.kind !== 'predict')
      await checkOptions(question, answer.split(', '), (message) => report(placeOf(), message));
  } catch (error) {
    report(placeOf(), (error as Error).message);
  }
  tally.questions++;
}

async function checkOptions(
  question: OptionQuestion,
  right: readonly string[],
  complain: (message: string) => void,
): Promise<void> {
  if (question.kind === 'choose' && !question.multiple && right.length > 1)
    complain(`${right.join(' and ')} are all right; set "multiple: true"`);
  const asShown = question.options.map(({ id }) => id).join(', ');
  if ((await gradeQuestion(question, asShown)).passed)
    complain(
      question.kind === 'order'
        ? 'the options are already in a right order; shuffle them'
        : 'every option is right; add a wrong one',
    );
}
