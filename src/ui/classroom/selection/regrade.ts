import { outcomeOf } from '../../../course/hand-in-outcome.ts';
import type { Grid } from '../../../protocol/grid.ts';
import type { HandIn, Outcome } from '../../../protocol/hand-in.ts';
import { type FileProblem, gridOfFiles } from '../../../protocol/hand-in-file.ts';
import type { Site } from '../../site.ts';
import { digestOf } from '../ids.ts';
import { Regrader } from '../results/regrader.ts';
import { fetchStep } from '../results/steps.ts';

export interface Regraded {
  readonly grid: Grid;
  readonly problems: readonly FileProblem[];
  latest(learner: string, exercise: string): { handIn: HandIn; outcome: Outcome } | null;
}

/** Without what unzipping on a Mac leaves behind. */
export const visibleFiles = (files: Iterable<File>): File[] =>
  [...files].filter((file) => !/(^|\/)\./.test(file.webkitRelativePath || file.name));

export async function regrade(
  site: Site,
  files: readonly File[],
  chosen: readonly string[] | undefined,
  onGraded: (count: number) => void,
  cancelled: AbortSignal,
): Promise<Regraded> {
  const regrader = new Regrader();
  cancelled.addEventListener('abort', () => regrader.dispose());
  const outcomes = new Map<string, Promise<Outcome>>();
  const latest = new Map<string, { handIn: HandIn; outcome: Outcome }>();
  let count = 0;
  const judge = async ({ exercise: id, work }: HandIn): Promise<Outcome> => {
    const { exercise } = await fetchStep(site, id);
    return outcomeOf(exercise, await regrader.grade(exercise, work));
  };
  const grade = async (handIn: HandIn, learner: string): Promise<Outcome> => {
    // Grading is deterministic, so identical answers share one outcome.
    const key = digestOf([handIn.exercise, handIn.work]);
    if (!outcomes.has(key)) outcomes.set(key, judge(handIn));
    const outcome = await outcomes.get(key)!;
    latest.set(`${learner} ${handIn.exercise}`, { handIn, outcome });
    onGraded(++count);
    return outcome;
  };
  const named = files.map((file) => ({
    name: file.webkitRelativePath || file.name,
    size: file.size,
    text: () => file.text(),
  }));
  const exercises = site.lessons.flatMap((lesson) => lesson.exercises);
  const graded = await gridOfFiles(named, { course: site.course.id, exercises, chosen, grade }).finally(() =>
    regrader.dispose(),
  );
  return { ...graded, latest: (learner, exercise) => latest.get(`${learner} ${exercise}`) ?? null };
}
