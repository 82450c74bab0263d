import type { Breakdown } from './breakdown.ts';
import type { Point, Schedule } from './schedule.ts';
import type { Failure, Spec, Trial } from './spec.ts';
import { BreakdownError, type Production, Stage } from './stage.ts';
import { TrialFailed, trialLab } from './trial-lab.ts';

/** Starting a run takes about as long as this many commands. */
const RUN_COST = 60;
/** Tried whatever they cost, so that no answer passes merely by being expensive. */
const MIN_FAULT_SCHEDULES = 16;
const MIN_PAUSE_SCHEDULES = 2;
const MAX_PAUSE_SCHEDULES = 40;

export interface Performance {
  readonly stage: Stage;
  readonly schedule: Schedule;
  readonly failure?: Failure;
  readonly breakdown?: Breakdown;
}

export async function perform(production: Production, spec: Spec, trial: Trial): Promise<Performance> {
  const { schedule } = production;
  const stage = await Stage.create(production, trial);
  try {
    await stage.launch(stage.fleet.names);
    const missing = spec.exports.find((name) => !stage.fleet.instances.get('A')!.exports!.includes(name));
    if (missing !== undefined) throw new BreakdownError({ kind: 'missing-export', text: missing, line: undefined });
    await trial.run(trialLab(stage, schedule.seed));
    return { stage, schedule };
  } catch (error) {
    if (error instanceof TrialFailed) return { stage, schedule, failure: error.failure };
    if (error instanceof BreakdownError) return { stage, schedule, breakdown: error.breakdown };
    throw error;
  } finally {
    stage.fleet.dispose();
  }
}

const wentWrong = ({ failure, breakdown }: Performance): boolean => failure !== undefined || breakdown !== undefined;

export const endsAlike = (a: Performance, b: Performance): boolean =>
  a.failure?.mistake === b.failure?.mistake && a.breakdown?.kind === b.breakdown?.kind;

/**
 * Plays one trial under ever stranger schedules: undisturbed, then with one interruption at each step in turn, then with
 * random pauses. So the first to go wrong, which it gives, is also among the simplest. `budget` is in commands.
 */
export async function explore(
  trial: Trial,
  budget: number,
  play: (schedule: Schedule) => Promise<Performance>,
  onSpent: (share: number) => void,
): Promise<Performance | undefined> {
  let spent = 0;
  let wrong: Performance | undefined;
  const faults: Schedule[][] = [];
  const playAll = async (schedules: readonly Schedule[], atLeast: number, limit: number): Promise<void> => {
    for (const [index, schedule] of schedules.entries()) {
      if (wrong !== undefined || (index >= atLeast && spent >= limit)) return;
      const performance = await play(schedule);
      spent += RUN_COST + performance.stage.stepCount;
      onSpent(Math.min(spent / budget, 1));
      if (wentWrong(performance)) wrong = performance;
      if (schedule.faults === undefined && schedule.pausesMs === undefined)
        faults.push(faultSchedules(trial, schedule.seed, performance.stage.director.points));
    }
  };
  const seeds = (count: number, first: number): Schedule[] =>
    Array.from({ length: count }, (_, index) => ({ seed: first + index }));
  const { pausesMs } = trial;
  await playAll(seeds(trial.seeds ?? 1, 1), Number.POSITIVE_INFINITY, budget);
  await playAll(faults.flat(), MIN_FAULT_SCHEDULES, budget);
  if (pausesMs !== undefined)
    await playAll(
      seeds(MAX_PAUSE_SCHEDULES, 100).map(({ seed }) => ({ seed, pausesMs })),
      MIN_PAUSE_SCHEDULES,
      spent + budget / 3,
    );
  return wrong && simplify(wrong, play);
}

/** Drops every interruption without which the run goes wrong in the same way, so that those left can be blamed. */
async function simplify(wrong: Performance, play: (schedule: Schedule) => Promise<Performance>): Promise<Performance> {
  const { seed, pausesMs } = wrong.schedule;
  const { director } = wrong.stage;
  let simplest = wrong;
  let faults = director.faults;
  const attempt = async (schedule: Schedule): Promise<boolean> => {
    const performance = await play(schedule);
    if (endsAlike(performance, wrong)) simplest = performance;
    return simplest === performance;
  };
  for (const fault of pausesMs === undefined ? [] : director.faults) {
    const fewer = faults.filter((each) => each !== fault);
    if (await attempt({ seed, faults: fewer })) faults = fewer;
  }
  if (director.obeyedOrders) await attempt({ seed, faults, ignoresOrders: true });
  return simplest;
}

function faultSchedules({ stallsMs = [], kills }: Trial, seed: number, points: readonly Point[]): Schedule[] {
  const stalls = stallsMs.map((stallMs) => ({ stallUs: stallMs * 1000 }));
  const at = (when: 'before' | 'after', point: Point, interruptions: typeof stalls | 'kill'[]): Schedule[] =>
    interruptions.map((interruption) => ({ seed, faults: [{ ...point, when, interruption }] }));
  // To Redis, a stall before a step is one after the step before. They differ for code that reads the clock, so they come last.
  return [
    ...points.flatMap((point) => [...at('after', point, stalls), ...at('after', point, kills ? ['kill'] : [])]),
    ...points.flatMap((point) => at('before', point, stalls)),
  ];
}
