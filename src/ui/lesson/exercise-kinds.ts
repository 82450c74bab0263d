import type { ComponentChildren, ComponentType } from 'preact';
import type { Exercise } from '../../course/exercise.ts';
import type { ExerciseText } from '../../course/lesson.ts';
import { lazy } from '../common/loading.tsx';
import type { Attempt } from './attempt.ts';
import { TerminalAnswer } from './terminal-answer.tsx';

export interface AnswerProps<E extends Exercise = Exercise> {
  readonly attempt: Attempt;
  readonly exercise: E;
  readonly text: ExerciseText;
  readonly passed: boolean;
  readonly showSolution: boolean;
  /** The buttons for hints and the solution, to go beside the one that checks. */
  readonly helpButtons: ComponentChildren;
}

type AnswerViews = { readonly [K in Exercise['kind']]: ComponentType<AnswerProps<Exercise & { readonly kind: K }>> };

const questions = () => import('./questions.tsx');

/** How each kind of exercise takes an answer, shows its verdict and shows its solution. The task card does the rest. */
const ANSWER_VIEWS: AnswerViews = {
  terminal: TerminalAnswer,
  code: lazy(async () => (await import('../code/code-answer.tsx')).CodeAnswer),
  predict: lazy(async () => (await questions()).Predict),
  choose: lazy(async () => (await questions()).Choose),
  order: lazy(async () => (await questions()).Order),
};

const DrillAnswer = lazy(async () => (await import('../drill/drill-answer.tsx')).DrillAnswer);

export const isDrill = ({ scenario }: Exercise): boolean => (scenario.answers?.length ?? 0) > 0;

export function answerViewOf({ exercise, variation }: Attempt): ComponentType<AnswerProps> {
  const view = isDrill(exercise) || variation ? DrillAnswer : ANSWER_VIEWS[exercise.kind];
  return view as ComponentType<AnswerProps>;
}
