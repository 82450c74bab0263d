import { linesOf } from '../../lab/scenario.ts';
import type { Exercise } from '../exercise.ts';
import { gradeQuestion } from './questions.ts';
import { gradeLines } from './terminal.ts';
import type { Verdict } from './verdict.ts';

/** Grades an answer as a file holds it. Throws `UngradableError` or `WorkLimitError` when there can be no verdict. */
export async function gradeText(exercise: Exercise, text: string): Promise<Verdict> {
  if (exercise.kind === 'code') return (await import('../code/grade-code.ts')).gradeCode(exercise, text);
  const lines = linesOf(text);
  return exercise.kind === 'terminal' ? gradeLines(exercise, lines) : gradeQuestion(exercise, lines.join('\n'));
}
