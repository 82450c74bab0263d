import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { NOTICES } from './course-site.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';

/** Lists what a copy consists of, so that the next one removes those files and no others. */
const LIST = 'keydojo-files.json';
const ListSchema = v.object({
  version: v.literal(1),
  files: v.array(v.pipe(v.string(), v.regex(/^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/))),
});
/** The task card and editors, and what runs a learner's application. */
const ONLY_FOR_EXERCISES = /^(?:exercise|grader-host|fleet)-.*\.js$/;

/** Copies what a sandbox needs from the built site into a folder. */
export function copyAssets(folder: string, { exercises = false }, site = BUILT_SITE): void {
  if (!existsSync(path.join(site, 'embed.html'))) throw new UsageError('the site is not built; run "npm run build"');
  const files = [
    'embed.js',
    'embed.d.ts',
    'embed.html',
    NOTICES,
    ...assetsOf(site, exercises),
    ...(exercises ? courseOf(site) : []),
  ];
  try {
    const earlier = earlierCopy(folder);
    const foreign = files.find((file) => !earlier.includes(file) && existsSync(path.join(folder, file)));
    if (foreign !== undefined)
      throw new UsageError(
        `${path.join(folder, foreign)} exists and is not from an earlier copy; choose another folder`,
      );
    for (const file of files) cpSync(path.join(site, file), path.join(folder, file));
    for (const file of earlier) if (!files.includes(file)) rmSync(path.join(folder, file), { force: true });
    writeFileSync(path.join(folder, LIST), `${JSON.stringify({ version: 1, files }, undefined, 2)}\n`);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot copy to ${folder}: ${(error as Error).message}`);
  }
  const bytes = files.reduce((sum, file) => sum + statSync(path.join(site, file)).size, 0);
  console.log(
    `Copied ${files.length} files (${(bytes / 1e6).toFixed(1)} MB) to ${folder}. Load its embed.js in your pages.`,
  );
}

function earlierCopy(folder: string): string[] {
  const list = path.join(folder, LIST);
  if (!existsSync(list)) return [];
  const parsed = v.safeParse(ListSchema, JSON.parse(readFileSync(list, 'utf8')));
  if (!parsed.success) throw new UsageError(`${list} is damaged, or from a newer Keydojo; copy to an empty folder`);
  return parsed.output.files;
}

/** Follows the names of files from the frame's page. The bundler keeps no list that covers the worker's too. */
function assetsOf(site: string, exercises: boolean): string[] {
  const known = new Set(readdirSync(path.join(site, 'assets')));
  const reached = new Set(['embed.html']);
  for (const file of reached) {
    if (!/\.(?:html|js|css)$/.test(file)) continue;
    for (const name of namesIn(readFileSync(path.join(site, file), 'utf8')))
      if (known.has(name) && (exercises || !ONLY_FOR_EXERCISES.test(name))) reached.add(`assets/${name}`);
  }
  return [...reached].slice(1).sort();
}

/** A chunk begins with what to preload for each of its lazy imports. The scripts among them are imported elsewhere. */
function namesIn(text: string): string[] {
  const imports = text.replace(/^const __vite__mapDeps=.*/, (preloads) => preloads.replaceAll('.js', ''));
  return imports.split(/[^\w.-]+/);
}

function courseOf(site: string): string[] {
  const lessons = readdirSync(path.join(site, 'course/lessons'));
  return ['course/index.json', ...lessons.map((name) => `course/lessons/${name}`)];
}
