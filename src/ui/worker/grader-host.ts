import type { CodeExercise, TerminalExercise } from '../../course/exercise.ts';
import { gradeQuestion, solveQuestion } from '../../course/grading/questions.ts';
import { TerminalGrader } from '../../course/grading/terminal.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import { gradeWork } from '../../course/hand-in.ts';
import type { Input } from '../../lab/scenario.ts';
import { reportProgress } from './pulse.ts';

export interface Graded {
  /** At the last input. */
  readonly verdict: Verdict;
  /** How many of the inputs it took to meet every check, if they ever did. */
  readonly passedAfter: number | undefined;
}

let grader: TerminalGrader | undefined;
let graded: readonly Input[] = [];

/**
 * Judges after every new input, so that lines pasted at once fare the same as lines typed slowly.
 * An exercise with `afterwards` costs a whole replay for each verdict, so there only the last input is judged.
 */
async function gradeInputs(exercise: TerminalExercise, inputs: readonly Input[]): Promise<Graded> {
  grader ??= new TerminalGrader(exercise);
  const firstNew = inputs.findIndex(({ atMs, line }, at) => graded[at]?.atMs !== atMs || graded[at].line !== line);
  graded = inputs;
  let passedAfter: number | undefined;
  const lastOnly = firstNew < 0 || exercise.afterwards !== undefined;
  for (let count = lastOnly ? inputs.length : firstNew + 1; ; count++) {
    const verdict = await grader.grade({ inputs: inputs.slice(0, count), endMs: 0 });
    if (verdict.passed) passedAfter ??= count;
    if (count === inputs.length) return { verdict, passedAfter };
    reportProgress(count / inputs.length);
  }
}

async function gradeCode(exercise: CodeExercise, source: string): Promise<Verdict> {
  return (await import('../../course/code/grade-code.ts')).gradeCode(exercise, source, { onProgress: reportProgress });
}

/** Serves one exercise. */
export const graderHost = {
  gradeWork,
  gradeInputs,
  gradeCode,
  gradeQuestion,
  solveQuestion,
};
