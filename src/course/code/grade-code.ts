import { CodeError, compileApplication } from '../../lab/apps/compile.ts';
import { Machine } from '../../lab/apps/sandbox.ts';
import { unwrapped } from '../../lab/apps/show-value.ts';
import type { Localized } from '../../lab/language.ts';
import type { CodeExercise } from '../exercise.ts';
import { type CheckResult, inBoth, type Verdict } from '../grading/verdict.ts';
import { type Breakdown, explainBreakdown } from './breakdown.ts';
import { endsAlike, explore, type Performance, perform } from './explore.ts';
import { loadSpec } from './load-spec.ts';
import type { Schedule } from './schedule.ts';
import type { Spec, Trial, Words } from './spec.ts';
import { tellStory } from './tell-story.ts';

/** Sandboxed commands for all trials together. It limits how many schedules are explored, and never decides a verdict. */
const BUDGET = 12_000;

/** Left by earlier gradings. A machine takes 100 ms to make, and is wiped before each run. */
const spareMachines: Machine[] = [];

const NOTHING = inBoth('');
const NOT_REACHED: Localized = { en: 'not reached', ko: '확인하지 못했습니다' };

const localized = (words: Words): Localized => (typeof words === 'string' ? inBoth(unwrapped(words)) : words);

export interface GradeCodeOptions {
  onProgress?(share: number): void;
  /** Leave the remaining checks unreached. */
  readonly untilFirstFailure?: boolean;
}

/** Runs an answer under many schedules. The same answer always gets the same verdict. */
export async function gradeCode(
  exercise: CodeExercise,
  source: string,
  { onProgress, untilFirstFailure }: GradeCodeOptions = {},
): Promise<Verdict> {
  const spec = loadSpec(exercise);
  const results = new Map<string, CheckResult>(
    exercise.checks.map((id) => [id, { id, holds: false, expected: NOTHING, found: NOT_REACHED }]),
  );
  const verdict = (rest: Partial<Verdict>): Verdict => {
    const checks = [...results.values()];
    return { passed: checks.every(({ holds }) => holds), checks, mistake: undefined, wrongOptions: [], ...rest };
  };
  let player: Player;
  try {
    player = new Player(exercise, spec, compileApplication(source));
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    return verdict({ breakdown: describeBreakdown(error.failure) });
  }

  let first: Performance | undefined;
  const failed = new Set<string>();
  for (const [index, trial] of spec.trials.entries()) {
    const { check } = trial;
    if (failed.has(check)) continue;
    const progress = (share: number): void => onProgress?.((index + share) / spec.trials.length);
    const wrong = await explore(
      trial,
      budgetOf(trial, spec),
      (schedule) => player.play(trial, schedule, false),
      progress,
    );
    if (wrong === undefined) {
      const proven = !spec.trials.slice(index + 1).some((later) => later.check === check);
      if (proven) results.set(check, { id: check, holds: true, expected: NOTHING, found: NOTHING });
      continue;
    }
    failed.add(check);
    results.set(check, { id: check, holds: false, ...findings(wrong) });
    first ??= await player.retrace(trial, wrong);
    // Code that breaks down would only break down again, and slowly.
    if (wrong.breakdown !== undefined || untilFirstFailure) break;
  }
  player.retire();
  return verdict(first === undefined ? { logs: player.firstLogs } : explain(first));
}

/** Trials with nothing to explore take none of the budget. */
function budgetOf(trial: Trial, { trials }: Spec): number {
  const explores = ({ stallsMs, kills, pausesMs }: Trial): boolean => Boolean(stallsMs || kills || pausesMs);
  return explores(trial) ? BUDGET / trials.filter(explores).length : BUDGET;
}

class Player {
  firstLogs: Verdict['logs'];
  private readonly exercise: CodeExercise;
  private readonly spec: Spec;
  private readonly module: string;
  private readonly machines: Machine[] = [];

  constructor(exercise: CodeExercise, spec: Spec, module: string) {
    this.exercise = exercise;
    this.spec = spec;
    this.module = module;
  }

  async play(trial: Trial, schedule: Schedule, traced: boolean, module = this.module): Promise<Performance> {
    const { exercise, machines } = this;
    for (let index = 0; index < exercise.instances; index++) {
      while (machines[index]?.broken !== false) machines[index] = spareMachines.pop() ?? (await Machine.create());
    }
    const performance = await perform({ exercise, module, machines, schedule, traced }, this.spec, trial);
    this.firstLogs ??= performance.stage.logs;
    return performance;
  }

  retire(): void {
    spareMachines.push(...this.machines.splice(0));
  }

  /** The same run again, now with the learner's line on every step. */
  async retrace(trial: Trial, wrong: Performance): Promise<Performance> {
    if (wrong.breakdown?.kind === 'memory') return wrong;
    const module = wrong.breakdown?.kind === 'endless-loop' ? withCallsInLoops(this.module) : this.module;
    const again = await this.play(trial, wrong.schedule, true, module);
    // Tracing costs fuel and memory, so at a limit it can end another way.
    return endsAlike(again, wrong) ? again : wrong;
  }
}

/** QuickJS notes its line only at a call, so a loop that makes none is given one. */
function withCallsInLoops(module: string): string {
  return module
    .replace(/\bwhile *\(/g, '$&Number(),')
    .replace(/(\bfor *\([^;{}\n]*;[^;{}\n]*;)( *\))?/g, (_, head, end) => `${head}Number()${end ?? ','}`);
}

function findings({ failure, breakdown }: Performance): Pick<CheckResult, 'expected' | 'found'> {
  if (failure !== undefined) return { expected: localized(failure.expected), found: localized(failure.found) };
  return {
    expected: { en: 'every call returns', ko: '모든 호출이 정상적으로 반환' },
    found: explainBreakdown(breakdown!),
  };
}

function describeBreakdown(breakdown: Breakdown): NonNullable<Verdict['breakdown']> {
  return { kind: breakdown.kind, message: explainBreakdown(breakdown), line: breakdown.line };
}

/** For a run whose trial has no words for it. */
function consequenceOf(performance: Performance): Localized {
  const { breakdown } = performance;
  if (breakdown?.kind === 'throw')
    return { en: `the code threw ${breakdown.text}`, ko: `예외가 발생했습니다(${breakdown.text}).` };
  if (breakdown !== undefined) return { en: 'a call never returned', ko: '호출이 끝나지 않았습니다.' };
  const { expected, found } = findings(performance);
  return {
    en: `the result was ${found.en} instead of ${expected.en}`,
    ko: `기대한 결과는 ${expected.ko}, 실제 결과는 ${found.ko}입니다.`,
  };
}

function explain(performance: Performance): Partial<Verdict> {
  const { stage, failure, breakdown } = performance;
  const consequence = localized(failure?.consequence ?? consequenceOf(performance));
  const hasSteps = stage.journal.some(({ kind }) => kind === 'call');
  return {
    mistake: failure?.mistake,
    logs: stage.logs,
    ...(breakdown && { breakdown: describeBreakdown(breakdown) }),
    ...(hasSteps && {
      story: tellStory(stage.journal, { ...failure, consequence, brokeDown: breakdown !== undefined }),
    }),
  };
}
