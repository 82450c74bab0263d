import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { COURSE_FILE, type Course, compileCourse } from '../course/authoring/compile.ts';
import { formatProblem, type Problem } from '../course/authoring/problems.ts';
import { UsageError } from './usage-error.ts';

/** A course may have a README or notes of its own, which no learner sees. */
const SHOWN_FILE = /(^|\/)((en|ko)\.md|(course|lesson|agendas)\.yaml)$|\.ts$/;

export function isCourseFolder(folder: string): boolean {
  return existsSync(path.join(folder, COURSE_FILE));
}

/** The course that was named, or else the one that the user is in. */
export function findCourse(given: string | undefined): string {
  const folder = given ?? nearbyCourse();
  if (folder === undefined)
    throw new UsageError(
      `there is no ${COURSE_FILE} here; name a course's folder, or start one with "keydojo new course <folder>"`,
    );
  requireCourseFolder(folder);
  return folder;
}

export function nearbyCourse(): string | undefined {
  return ['.', 'lessons', '..', '../..'].find(isCourseFolder);
}

function requireCourseFolder(folder: string): void {
  if (!existsSync(folder)) throw new UsageError(`${folder} does not exist`);
  if (!isCourseFolder(folder)) throw new UsageError(`${folder} is not a course: it has no ${COURSE_FILE}`);
}

function sourcesOf(folder: string): string[] {
  requireCourseFolder(folder);
  const visible = (parent: string) =>
    readdirSync(path.join(folder, parent), { withFileTypes: true }).filter(
      ({ name }) => !name.startsWith('.') && name !== 'node_modules',
    );
  const walk = (parent: string, depth: number): string[] =>
    visible(parent).flatMap((entry) => {
      const file = path.posix.join(parent, entry.name);
      if (entry.isDirectory()) return depth > 0 ? walk(file, depth - 1) : [];
      return /\.(md|ya?ml|ts)$/i.test(file) ? [file] : [];
    });
  return walk('', 2);
}

/** Changes whenever one of the course's files is saved, added or removed. */
export function stampOf(folder: string): string {
  return sourcesOf(folder)
    .map((file) => {
      const { ctimeMs, size } = statSync(path.join(folder, file));
      return `${file} ${ctimeMs} ${size}`;
    })
    .join('\n');
}

export function readCourse(folder: string): { course: Course | undefined; problems: Problem[] } {
  const contents = sourcesOf(folder).map((file) => ({ file, bytes: readFileSync(path.join(folder, file)) }));
  const { course, problems } = compileCourse(new Map(contents.map(({ file, bytes }) => [file, bytes.toString()])));
  const garbled = contents.filter(({ file, bytes }) => SHOWN_FILE.test(file) && !isUtf8(bytes)).map(({ file }) => file);
  const message = 'this is not UTF-8 text; save the file again as UTF-8';
  const others = problems.filter(({ file }) => !garbled.includes(file));
  return { course, problems: [...garbled.map((file) => ({ file, line: 1, message })), ...others] };
}

export function describeProblems(folder: string, problems: readonly Problem[]): string {
  return problems
    .map((problem) => formatProblem({ ...problem, file: path.relative('.', path.join(folder, problem.file)) }))
    .join('\n');
}

/** The course, or an error that lists what is wrong with it. */
export function requireCourse(folder: string): Course {
  const { course, problems } = readCourse(folder);
  if (course === undefined || problems.length > 0) throw new UsageError(describeProblems(folder, problems));
  return course;
}
