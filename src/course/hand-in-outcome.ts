import type { Exercise } from './exercise.ts';
import type { Verdict } from './grading/verdict.ts';
import type { Grading } from './hand-in.ts';

const MAX_ANSWER_LENGTH = 80;

interface Failure {
  readonly kind: 'mistake' | 'check' | 'option' | 'breakdown' | 'answer' | 'ungradable';
  readonly id: string;
}

/** What a grid keeps of a grading: a pass, or the most telling cause, which learners who erred alike have in common. */
export function outcomeOf(
  exercise: Exercise,
  grading: Grading,
): { passed: true } | { passed: false; failure: Failure } {
  if ('ungradable' in grading) return { passed: false, failure: { kind: 'ungradable', id: grading.ungradable } };
  return grading.verdict.passed ? { passed: true } : { passed: false, failure: causeOf(exercise, grading.verdict) };
}

function causeOf({ kind }: Exercise, { mistake, breakdown, wrongOptions: [option], checks }: Verdict): Failure {
  if (mistake !== undefined) return { kind: 'mistake', id: mistake };
  if (breakdown !== undefined) return { kind: 'breakdown', id: breakdown.kind };
  if (option !== undefined) return { kind: 'option', id: option };
  const { id, found } = checks.find(({ holds }) => !holds)!;
  return kind === 'predict' ? { kind: 'answer', id: found.en.slice(0, MAX_ANSWER_LENGTH) } : { kind: 'check', id };
}
