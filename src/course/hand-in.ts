import { WorkLimitError } from '../lab/run.ts';
import type { Input } from '../lab/scenario.ts';
import type { Exercise } from './exercise.ts';
import { gradeText } from './grading/grade.ts';
import { gradeLog } from './grading/terminal.ts';
import { UngradableError, type Verdict } from './grading/verdict.ts';
import { withSeed } from './variants.ts';

export interface Work {
  readonly answer: string | readonly Input[];
  readonly seed?: number | undefined;
}

export type Grading =
  | { readonly verdict: Verdict }
  | { readonly ungradable: 'invalid' | 'work' | 'time' | 'memory' | 'crash'; readonly message: string };

/** It sets no limit on time or memory, so run it in a worker that can be ended. */
export async function gradeWork(original: Exercise, { answer, seed }: Work): Promise<Grading> {
  const exercise = seed === undefined ? original : withSeed(original, seed);
  try {
    if (typeof answer === 'string') return { verdict: await gradeText(exercise, answer) };
    if (exercise.kind !== 'terminal') return { ungradable: 'invalid', message: 'This exercise takes text, not inputs' };
    return { verdict: await gradeLog(exercise, { inputs: answer, endMs: 0 }) };
  } catch (error) {
    const { message } = error as Error;
    if (error instanceof UngradableError) return { ungradable: 'invalid', message };
    return { ungradable: error instanceof WorkLimitError ? 'work' : 'crash', message };
  }
}
