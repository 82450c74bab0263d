import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { gridOfFiles, type NamedFile } from '../protocol/hand-in-file.ts';
import { harmless } from '../repl/harmless.ts';
import type { GradingLimits } from '../workshop/grader-process.ts';
import { Graders } from '../workshop/graders.ts';
import { UsageError } from './usage-error.ts';
import { planOf, requireSyllabus } from './workshop-course.ts';
import { printGrid } from './workshop-grid.ts';

interface RegradeOptions extends GradingLimits {
  readonly agenda?: string;
  readonly course?: string;
  readonly csv?: string;
}

/** Also in the folders within, as a learning platform exports them, but not what unzipping on a Mac leaves behind. */
function filesIn(folder: string): NamedFile[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${folder} is not a folder`);
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.split(path.sep).some((part) => part.startsWith('.')))
    .sort()
    .flatMap((relative) => {
      const name = path.join(folder, relative);
      const stats = statSync(name, { throwIfNoEntry: false });
      return stats?.isFile() ? [{ name, size: stats.size, text: () => readFile(name, 'utf8') }] : [];
    });
}

/** Gives the exit code. */
export async function regrade(folder: string, { agenda, course, csv, ...limits }: RegradeOptions): Promise<number> {
  const files = filesIn(folder).filter(({ name }) => csv === undefined || path.resolve(name) !== path.resolve(csv));
  if (files.length === 0) throw new UsageError(`${folder} holds no files`);
  const { syllabus } = requireSyllabus(course);
  const graders = new Graders(limits);
  const { grid, problems } = await gridOfFiles(files, {
    course: syllabus.id,
    exercises: [...syllabus.exercises.keys()],
    chosen: agenda === undefined ? undefined : syllabus.exercisesOf(planOf(syllabus, agenda).lessons),
    grade: ({ exercise, work }, learner) => graders.grade(learner, syllabus.exercises.get(exercise)!, work),
  }).finally(() => graders.stop());
  if (grid.learners.length > 0) printGrid(grid, csv);
  for (const { file, problem } of problems) console.error(harmless(`${file}: ${problem.en}`));
  return problems.length === 0 ? 0 : 1;
}
