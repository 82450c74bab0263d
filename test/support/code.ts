import { gradeCode } from '../../src/course/code/grade-code.ts';
import type { Spec, TrialLab } from '../../src/course/code/spec.ts';
import { Stage } from '../../src/course/code/stage.ts';
import { trialLab } from '../../src/course/code/trial-lab.ts';
import type { CodeExercise } from '../../src/course/exercise.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import { compileApplication } from '../../src/sandbox/compile.ts';
import { Machine } from '../../src/sandbox/machine.ts';

export const EPOCH_MS = Date.UTC(2030, 0, 7);

const EXERCISE: CodeExercise = {
  id: 'test',
  kind: 'code',
  scenario: { ...playgroundScenario(1, EPOCH_MS, 'UTC'), latencyUs: 500 },
  instances: 2,
  database: { schema: 'CREATE TABLE t (n INTEGER)', latencyMs: 10, capacity: 2 },
  checks: ['works'],
  starter: '',
  solution: '',
  spec: '',
};

/** A module whose function `f` has this body, which starts on line 2. */
export const moduleWith = (body: string) =>
  `import Redis from 'ioredis'; import { db } from './db'; const redis = new Redis(); export async function f(x) {\n${body}\n}`;

/** The trials are passed as their source, so they may use nothing from outside themselves. */
export function gradeWith(trials: readonly Omit<Spec['trials'][number], 'check'>[], source: string) {
  const texts = trials.map(({ run, ...rest }) => `{ check: 'works', ...${JSON.stringify(rest)}, run: ${run} }`);
  return gradeCode({ ...EXERCISE, spec: `exports.spec = { exports: ['f'], trials: [${texts}] }` }, source);
}

let machines: Machine[] | undefined;

/** Two instances of `moduleWith(body)`. It ends the lab before it. */
export async function labWith(body: string, seed = 1): Promise<TrialLab> {
  machines ??= [await Machine.create(), await Machine.create()];
  const module = compileApplication(moduleWith(body));
  const stage = await Stage.create({ exercise: EXERCISE, module, machines, schedule: { seed }, traced: false });
  await stage.launch(stage.fleet.names);
  return trialLab(stage, seed);
}

export async function resultOf(body: string, seed = 1): Promise<unknown> {
  return (await (await labWith(body, seed)).call('A', 'f')).value;
}
