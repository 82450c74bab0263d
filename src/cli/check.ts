import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { imageLines } from '../course/authoring/markdown.ts';
import type { Problem } from '../course/authoring/problems.ts';
import { checkLesson, Tally } from '../course/checking/check.ts';
import { checkDocs, type DocsOptions, isPage, markdownUnder } from './check-docs.ts';
import { describeProblems, isCourseFolder, nearbyCourse, readCourse } from './course-folder.ts';
import { BUILT_IN_COURSE } from './paths.ts';
import { UsageError } from './usage-error.ts';
import { readAgendas } from './workshop-course.ts';

interface CoursePart {
  readonly target: string;
  readonly folder: string;
  readonly lessonId: string | undefined;
}

/** Checks courses, single lessons of them, and the transcripts in any other Markdown. Gives the exit code. */
export async function check(targets: readonly string[], options: DocsOptions = {}): Promise<number> {
  const fallback = nearbyCourse() ?? BUILT_IN_COURSE;
  const parts: CoursePart[] = [];
  const pages: string[] = [];
  for (const target of targets.length > 0 ? targets : [fallback]) {
    const part = locate(target);
    if (part) parts.push(part);
    else pages.push(...pagesAt(target));
  }
  const [option] = Object.keys(options);
  if (option !== undefined && pages.length === 0) throw new UsageError(`--${option} is for Markdown outside a course`);
  const inCourses = parts.length > 0 ? await checkCourses(parts) : 0;
  const inPages = pages.length > 0 ? await checkDocs(pages, options) : 0;
  return inCourses + inPages === 0 ? 0 : 1;
}

/** Gives the number of problems. */
async function checkCourses(parts: readonly CoursePart[]): Promise<number> {
  const tally = new Tally();
  let lessonCount = 0;
  let problemCount = 0;
  for (const { target, folder, lessonId } of parts) {
    const { course, problems: all } = readCourse(folder);
    const problems = all.filter(
      ({ file }) => lessonId === undefined || !file.includes('/') || file.startsWith(`${lessonId}/`),
    );
    const lessons = (course?.lessons ?? []).filter(({ entry }) => lessonId === undefined || entry.id === lessonId);
    if (lessons.length === 0 && problems.length === 0) throw new UsageError(`${target} holds no lesson`);
    if (course !== undefined && lessonId === undefined && all.length === 0)
      problems.push(...readAgendas(folder, course).problems);
    for (const lesson of lessons) problems.push(...(await checkLesson(lesson, tally)));
    const texts = lessons.flatMap(({ entry }) => course!.index.languages.map((each) => `${entry.id}/${each}.md`));
    const findings = [...problems, ...texts.flatMap((file) => imageWarnings(folder, file))];
    if (findings.length > 0) console.log(describeProblems(folder, findings));
    lessonCount += lessons.length;
    problemCount += problems.length;
  }
  console.log(
    `Checked ${lessonCount} lessons: ${tally.transcripts} transcripts, ${tally.starters} starters, ${tally.solutions} solutions, ` +
      `${tally.otherRightAnswers} other right answers, ${tally.wrongAnswers} wrong answers, ${tally.questions} questions. Problems: ${problemCount}.`,
  );
  return problemCount;
}

/** The lesson works all the same, so these do not fail the check. */
function imageWarnings(folder: string, file: string): Problem[] {
  const message = 'warning: images are not rendered, so learners see "!" and a link; use a table or a text block';
  const source = readFileSync(path.join(folder, file), 'utf8').replace(/\r\n?/g, '\n');
  return imageLines(source).map((index) => ({ file, line: index + 1, message }));
}

/** A course's folder, or a lesson's folder or file inside one. A course may have a README or docs of its own. */
function locate(target: string): CoursePart | undefined {
  if (!existsSync(target)) throw new UsageError(`${target} does not exist`);
  const whole = path.resolve(target);
  const folder = [whole, path.dirname(whole), path.dirname(path.dirname(whole))].find(isCourseFolder);
  if (folder === undefined) return undefined;
  const first = path.relative(folder, whole).split(path.sep)[0]!;
  const isLesson = ['lesson.yaml', 'en.md', 'ko.md'].some((file) => existsSync(path.join(folder, first, file)));
  if (first !== '' && !isLesson && markdownAt(target).length > 0) return undefined;
  return { target, folder, lessonId: first === '' || first.includes('.') ? undefined : first };
}

function markdownAt(target: string): string[] {
  return statSync(target).isDirectory() ? markdownUnder(target) : [target].filter(isPage);
}

function pagesAt(target: string): string[] {
  const pages = markdownAt(target);
  if (pages.length > 0) return pages;
  throw new UsageError(
    `${target} holds no Markdown, and is not part of a course: there is no course.yaml beside or above it`,
  );
}
