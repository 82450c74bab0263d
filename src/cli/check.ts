import { existsSync } from 'node:fs';
import path from 'node:path';
import { checkLesson, Tally } from '../course/checking/check.ts';
import { describeProblems, isCourseFolder, readCourse } from './course-folder.ts';
import { BUILT_IN_COURSE } from './paths.ts';
import { UsageError } from './usage-error.ts';

/** Checks courses, or single lessons of them. Gives the exit code. */
export async function check(targets: readonly string[]): Promise<number> {
  const fallback = ['.', 'lessons'].find(isCourseFolder) ?? BUILT_IN_COURSE;
  const tally = new Tally();
  let lessonCount = 0;
  let problemCount = 0;
  for (const target of targets.length > 0 ? targets : [fallback]) {
    const { folder, lessonId } = locate(target);
    const { course, problems: all } = readCourse(folder);
    const problems = all.filter(
      ({ file }) => lessonId === undefined || !file.includes('/') || file.startsWith(`${lessonId}/`),
    );
    const lessons = (course?.lessons ?? []).filter(({ entry }) => lessonId === undefined || entry.id === lessonId);
    if (lessons.length === 0 && problems.length === 0) throw new UsageError(`${target} holds no lesson`);
    for (const lesson of lessons) problems.push(...(await checkLesson(lesson, tally)));
    if (problems.length > 0) console.log(describeProblems(folder, problems));
    lessonCount += lessons.length;
    problemCount += problems.length;
  }
  console.log(
    `Checked ${lessonCount} lessons: ${tally.transcripts} transcripts, ${tally.starters} starters, ${tally.solutions} solutions, ` +
      `${tally.otherRightAnswers} other right answers, ${tally.wrongAnswers} wrong answers, ${tally.questions} questions. Problems: ${problemCount}.`,
  );
  return problemCount === 0 ? 0 : 1;
}

/** A path is a course's folder, or a lesson's folder or file inside one. */
function locate(target: string): { folder: string; lessonId: string | undefined } {
  if (!existsSync(target)) throw new UsageError(`${target} does not exist`);
  const whole = path.resolve(target);
  const folder = [whole, path.dirname(whole), path.dirname(path.dirname(whole))].find(isCourseFolder);
  if (folder === undefined)
    throw new UsageError(`${target} is not part of a course: there is no course.yaml beside or above it`);
  const first = path.relative(folder, whole).split(path.sep)[0]!;
  return { folder, lessonId: first === '' || first.includes('.') ? undefined : first };
}
