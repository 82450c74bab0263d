import { Lab } from '../../lab/lab.ts';
import { liveInputs } from '../../lab/log.ts';
import { Run, type RunOptions } from '../../lab/run.ts';
import type { Input, Log, Scenario } from '../../lab/scenario.ts';
import type { TerminalExercise } from '../exercise.ts';
import { Examiner, flatten } from './conditions.ts';
import type { CheckResult, Verdict } from './verdict.ts';

/** Ten times what the heaviest lesson needs. An answer past it throws `WorkLimitError`. */
const MAX_WORK = 50_000_000;

export type Task = Pick<TerminalExercise, 'scenario' | 'checks' | 'mistakes' | 'afterwards'>;

interface Attempt {
  readonly run: Run;
  readonly examiner: Examiner;
  readonly inputs: Input[];
}

/** Grades by replaying in a lab of its own. A log that only grew since the last call costs only its new inputs. */
export class TerminalGrader {
  private readonly task: Task;
  private attempt: Attempt | undefined;

  constructor(task: Task) {
    this.task = task;
  }

  /** The verdict at the log's last input. Time that passes after it changes nothing, however slowly someone reads. */
  async grade(log: Log): Promise<Verdict> {
    const inputs = liveInputs(log.inputs);
    const reusable = this.attempt?.inputs.every(
      ({ atMs, line }, at) => inputs[at]?.atMs === atMs && inputs[at].line === line,
    );
    // A rewind may go back into the last input that was played.
    const next = inputs[this.attempt?.inputs.length ?? 0];
    if (!reusable || (next !== undefined && next.atMs < this.attempt!.run.nowMs)) this.dispose();
    const attempt = this.attempt ?? (await this.begin());
    // If an input throws, the attempt is spoiled and must not be used again.
    this.attempt = undefined;
    for (const input of inputs.slice(attempt.inputs.length)) {
      await attempt.run.play(input, inputs[attempt.inputs.length + 1]);
      await attempt.examiner.observe();
      attempt.inputs.push(input);
    }
    const { afterwards } = this.task;
    if (afterwards === undefined) {
      this.attempt = attempt;
      return this.judge(attempt);
    }
    // A run cannot go back, so after these lines the next call starts from the beginning.
    await attempt.examiner.handIn();
    attempt.run.takeOver();
    for (const line of afterwards) await attempt.run.apply(line);
    return this.judge(attempt).finally(() => attempt.run.dispose());
  }

  dispose(): void {
    this.attempt?.run.dispose();
    this.attempt = undefined;
  }

  private async begin(): Promise<Attempt> {
    const { scenario, checks, mistakes } = this.task;
    const conditions = [...checks, ...mistakes].map(({ value }) => value);
    const historyKeys = conditions.flatMap(flatten).flatMap((each) => ('event' in each ? [each.key] : []));
    const run = await Run.start(scenario, { historyKeys, maxWork: MAX_WORK });
    return { run, examiner: new Examiner(run, conditions), inputs: [] };
  }

  private async judge({ examiner, run }: Attempt): Promise<Verdict> {
    const checks: CheckResult[] = [];
    for (const { id, value } of this.task.checks) checks.push({ id, ...(await examiner.examine(value)) });
    const causes = this.task.checks
      .flatMap(({ value }) => flatten(value))
      .flatMap((each) => ('answer' in each ? each.answer : []));
    const wrongOptions = run.answer === undefined || causes.includes(run.answer) ? [] : [run.answer];
    const verdict = { passed: checks.every(({ holds }) => holds), checks, mistake: undefined, wrongOptions };
    for (const { id, value } of verdict.passed ? [] : this.task.mistakes) {
      if ((await examiner.examine(value)).holds) return { ...verdict, mistake: id };
    }
    return verdict;
  }
}

/** A lab in which these lines were typed, with no time passing between them. */
export async function labAfter(scenario: Scenario, lines: readonly string[], options: RunOptions = {}): Promise<Lab> {
  const lab = await Lab.start(scenario, undefined, { maxWork: MAX_WORK, ...options });
  for (const line of lines) await lab.enter(line);
  return lab;
}

/** Lends such a lab, and then frees its sandbox and database. */
export async function withLabAfter<T>(
  scenario: Scenario,
  lines: readonly string[],
  use: (lab: Lab) => T | Promise<T>,
  options: RunOptions = {},
): Promise<T> {
  const lab = await labAfter(scenario, lines, options);
  try {
    return await use(lab);
  } finally {
    lab.run.dispose();
  }
}

export async function gradeLog(task: Task, log: Log): Promise<Verdict> {
  const grader = new TerminalGrader(task);
  return grader.grade(log).finally(() => grader.dispose());
}

export async function gradeLines(task: Task, lines: readonly string[]): Promise<Verdict> {
  return gradeLog(task, await withLabAfter(task.scenario, lines, ({ log }) => log));
}
