import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { COURSE_FILE, type Course, compileCourse } from '../course/authoring/compile.ts';
import { formatProblem, type Problem } from '../course/authoring/problems.ts';
import { UsageError } from './usage-error.ts';

export function isCourseFolder(folder: string): boolean {
  return existsSync(path.join(folder, COURSE_FILE));
}

export function readCourse(folder: string): { course: Course | undefined; problems: Problem[] } {
  if (!isCourseFolder(folder)) throw new UsageError(`${folder} is not a course: it has no ${COURSE_FILE}`);
  const visible = (parent: string) =>
    readdirSync(path.join(folder, parent), { withFileTypes: true }).filter(
      ({ name }) => !name.startsWith('.') && name !== 'node_modules',
    );
  const walk = (parent: string, depth: number): string[] =>
    visible(parent).flatMap((entry) => {
      const file = path.posix.join(parent, entry.name);
      if (entry.isDirectory()) return depth > 0 ? walk(file, depth - 1) : [];
      return /\.(md|yaml|ts)$/.test(file) ? [file] : [];
    });
  return compileCourse(new Map(walk('', 2).map((file) => [file, readFileSync(path.join(folder, file), 'utf8')])));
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
