import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { filesUnder } from '../../src/cli/course-site.ts';
import { newCourse } from '../../src/cli/new.ts';
import { compileCourse } from '../../src/course/authoring/compile.ts';
import { formatProblem } from '../../src/course/authoring/problems.ts';
import { checkLesson, Tally } from '../../src/course/checking/check.ts';

let scaffold: [string, string][];

beforeAll(() => {
  const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-mistakes-'));
  newCourse(folder, { lang: 'en', code: true });
  scaffold = filesUnder(folder)
    .filter((file) => !file.startsWith('.'))
    .map((file) => [file, readFileSync(path.join(folder, file), 'utf8')]);
  rmSync(folder, { recursive: true });
});

async function problemsOf(files: [string, string][], inCode = false) {
  const { course, problems } = compileCourse(new Map(files));
  for (const lesson of course?.lessons ?? []) {
    const steps = lesson.steps.filter(({ exercise }) => (exercise.kind === 'code') === inCode);
    problems.push(...(await checkLesson({ ...lesson, steps }, new Tally())));
  }
  return problems.map(formatProblem);
}

test.each<[string, string | RegExp, string, number, string]>([
  ['course.yaml', 'language: en', 'language: english', 4, 'write en or ko'],
  ['course.yaml', 'language: en\n', '', 4, 'add "language: en" or "language: ko"'],
  ['course.yaml', /title: .*/, 'title: Redis: the basics', 5, 'single quotes'],
  ['course.yaml', '    title: Basics', '\ttitle: Basics', 9, 'spaces, not tabs'],
  ['course.yaml', /$/, '  - { id: basics, title: A, summary: B }', 11, 'another id'],
  ['lesson.yaml', 'chapter: basics', 'chapter: basic', 1, 'chapters: basics; name one'],
  ['lesson.yaml', 'minutes: 5', 'minutes: 5 min', 3, 'no unit'],
  ['lesson.yaml', 'minutes: 5', 'minutes: 0', 3, 'at least 1'],
  ['lesson.yaml', '    solution:', '     solution:', 10, 'indent it exactly'],
  ['lesson.yaml', 'is: 481516', 'equals: 481516', 8, 'The fields here are: run, on, is,'],
  ['lesson.yaml', '{ run: GET code:42, is: 481516 }', 'GET code:42', 8, 'such as { run: GET k, is: 1 }'],
  ['lesson.yaml', '[50, 60]', '60', 9, 'two numbers'],
  ['lesson.yaml', '[50, 60]', '[60, 50]', 9, 'smaller number first'],
  ['lesson.yaml', 'GET code:42,', 'GET code:{42},', 8, 'single quotes'],
  ['lesson.yaml', 'is: 481516', 'is: "481516', 8, 'close the quote'],
  ['lesson.yaml', 'is: 481516', 'is: *x', 8, 'single quotes'],
  [
    'lesson.yaml',
    '|\n      SET',
    '|\n      > SET',
    10,
    'Its line "> SET code:42 481516 EX 60" gets (error) ERR unknown',
  ],
  ['lesson.yaml', '- |\n        SET', '-\n        SET', 14, 'a block that starts with "|"'],
  ['lesson.yaml', /.*kind: predict.*\n/, '', 22, 'a question needs "kind: predict"'],
  ['lesson.yaml', '      expires:', '      stored:', 9, 'rename or remove one'],
  ['lesson.yaml', '    checks:', '    topology: clustered\n    checks:', 7, 'one of: standalone, replicated,'],
  ['lesson.yaml', /exercises:.*/s, 'exercises: {}', 5, 'at least one exercise'],
  ['en.md', /summary: .*/, 'summary:', 3, 'write a value'],
  ['en.md', '## Give', '# Give', 6, 'with two #'],
  ['en.md', '## Give', '##\u00A0Give', 6, 'Column 3 holds the look-alike character U+00A0'],
  ['en.md', '::: end\n', '', 18, 'close this exercise with "::: end"'],
  ['en.md', '::: end', ':::', 28, 'write "::: end"'],
  ['en.md', '::: hint', ':: hint', 24, 'three colons'],
  ['en.md', 'lesson-store', 'lesson-stor', 18, 'one of its ids here: first-lesson-store'],
  ['en.md', 'check expires', 'check expire', 21, 'write one of: stored, expires'],
  ['en.md', ' It expires in 60 seconds', '', 21, 'and then its text'],
  ['en.md', '(nil)\n```', '(nil)', 10, 'close this block'],
  ['en.md', '> GET', '>GET', 13, 'starts with "> "'],
  ['spec.ts', 'lab.calm', 'lab.clam', 22, 'lab.clam is not a function'],
  ['spec.ts', "'together'", "'togther'", 15, 'add "::: check togther"'],
  ['spec.ts', 'await lab.call', 'lab.call', 9, 'write "await"'],
  ['spec.ts', "call('B'", "call('C'", 10, 'name one of A, B'],
  ['solution.ts', 'return', 'retrun', 6, 'does not parse'],
])('in %s, changing %s to %j is reported on its line, with the fix', async (name, from, to, line, fix) => {
  const edited = scaffold.map(([file, text]): [string, string] => [
    file,
    file.endsWith(name) ? text.replace(from, to) : text,
  ]);
  const problems = await problemsOf(edited, name.endsWith('.ts'));
  expect(problems.filter((problem) => problem.includes(`${name}:${line}: `)).join(), problems.join('\n')).toContain(
    fix,
  );
});

test.each([
  ['lesson.yaml', 'lesson.yml', 'rename lesson.yml'],
  ['en.md', 'EN.md', 'rename EN.md'],
  ['en.md', 'ko.md', 'set "language: ko"'],
])('%s saved as %s is the one problem', async (from, to, fix) => {
  const renamed = scaffold.map(([file, text]): [string, string] => [file.replace(from, to), text]);
  expect(await problemsOf(renamed)).toEqual([expect.stringContaining(fix)]);
});
