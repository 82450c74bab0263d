import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { findCourse, requireCourse } from './course-folder.ts';
import { courseFiles, filesUnder, isCourseFile, SITE_FOLDER } from './course-site.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';

/** What earlier builds wrote: each file, with the digests that it may have. Nothing else is ever replaced or removed. */
const RECORD = '.keydojo-build.json';
const RecordSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1),
    files: v.record(v.pipe(v.string(), v.regex(/^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/)), v.array(v.string())),
  }),
);

type Digests = ReadonlyMap<string, readonly string[]>;

const digestOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex').slice(0, 16);
const statusOf = (file: string) => lstatSync(file, { throwIfNoEntry: false });

export function build(given: string | undefined, options: { out?: string }): void {
  const folder = findCourse(given);
  const course = requireCourse(folder);
  const out = options.out ?? path.join(folder, SITE_FOLDER);
  const taught = courseFiles(course);
  const app = filesUnder(BUILT_SITE).filter((name) => !isCourseFile(name));
  const read = (name: string): [string, Buffer] => [name, readFileSync(path.join(BUILT_SITE, name))];
  writeSite(out, new Map<string, string | Buffer>([...app.map(read), ...taught]));
  console.log(`Built the site in ${out}. Copy that folder to any web server, under any path.`);
}

function writeSite(out: string, files: ReadonlyMap<string, string | Buffer>): void {
  const earlier = readRecord(out);
  const isOurs = (name: string): boolean => {
    const file = path.join(out, name);
    return statusOf(file)?.isFile() === true && earlier.get(name)?.includes(digestOf(readFileSync(file))) === true;
  };
  const foreign = [...files.keys()].find((name) => statusOf(path.join(out, name)) && !isOurs(name));
  if (foreign !== undefined) {
    const cause = earlier.has(foreign) ? 'was changed after the last build' : 'is not from an earlier build';
    throw new UsageError(`${path.join(out, foreign)} ${cause}; move it, or choose another folder with --out`);
  }
  for (const name of earlier.keys()) if (!files.has(name) && isOurs(name)) rmSync(path.join(out, name));
  const digests = [...files].map(([name, content]): [string, string[]] => [name, [digestOf(content)]]);
  // A build that is cut short leaves old files beside new ones, and the next must know both.
  writeRecord(out, new Map(digests.map(([name, fresh]) => [name, [...fresh, ...(earlier.get(name) ?? [])]])));
  for (const [name, content] of files) write(path.join(out, name), content);
  writeRecord(out, new Map(digests));
}

function write(file: string, content: string | Buffer): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function writeRecord(out: string, digests: Digests): void {
  write(path.join(out, RECORD), `${JSON.stringify({ version: 1, files: Object.fromEntries(digests) })}\n`);
}

function readRecord(out: string): Digests {
  const file = path.join(out, RECORD);
  if (statusOf(file) === undefined) return new Map();
  const record = v.safeParse(RecordSchema, readFileSync(file, 'utf8'));
  if (!record.success) throw new UsageError(`${file} is damaged, or from a newer Keydojo; build into an empty folder`);
  return new Map(Object.entries(record.output.files));
}
