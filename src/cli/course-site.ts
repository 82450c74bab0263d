import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Course } from '../course/authoring/compile.ts';
import { escapeHtml } from '../course/authoring/markdown.ts';
import { siteFiles } from '../course/authoring/site-files.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';

export const PAGE = 'index.html';
export const NOTICES = 'third-party-notices.txt';
/** Where a course is built by default, inside its own folder. No lesson can have this name. */
export const SITE_FOLDER = '_site';

export function requireBuilt(file = path.join(BUILT_SITE, PAGE)): void {
  if (!existsSync(file)) throw new UsageError('the site is not built; run "npm run build"');
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .map((name) => name.replaceAll(path.sep, '/'));
}

/** Whether a file of the built site belongs to the course that it was built with. */
export const isCourseFile = (name: string): boolean => name === PAGE || name.startsWith('course/');

/** What takes the place of those files for another course. The page names it for search engines and link previews. */
export function courseFiles(course: Course): Map<string, string> {
  requireBuilt();
  const { languages, title, summary = title } = course.index;
  const language = languages[0]!;
  const page = readFileSync(path.join(BUILT_SITE, PAGE), 'utf8')
    .replace(/(?<=<html lang=")[^"]*/, language)
    .replace(/(?<=name="description" content=")[^"]*/, () => escapeHtml(summary[language]))
    .replace(/(?<=<title>)[^<]*/, () => escapeHtml(title[language]));
  return siteFiles(course).set(PAGE, page);
}
