import { batch } from '@preact/signals';
import type { CodeExercise } from '../../course/exercise.ts';
import type { Attempt } from '../lesson/attempt.ts';

/** Grades the file as it is now. The learner may go on typing meanwhile. */
export async function checkCode(attempt: Attempt, exercise: CodeExercise): Promise<void> {
  if (attempt.grading.peek() > 0) return;
  const source = attempt.file!.text.peek();
  attempt.front.value = 'lesson';
  attempt.verdict.value = undefined;
  await attempt.ask(async (grader) => {
    const verdict = await grader.call('gradeCode', exercise, source);
    if (verdict.passed) await attempt.pass(source);
    batch(() => {
      attempt.gradedText = source;
      attempt.verdict.value = verdict;
    });
  });
}
