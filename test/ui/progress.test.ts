import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { whereToResume } from '../../src/ui/pages/resume.ts';
import { Progress } from '../../src/ui/storage/progress.ts';
import { readProgressFile, writeProgressFile } from '../../src/ui/storage/progress-file.ts';
import { Work } from '../../src/ui/storage/work.ts';

const FIXTURE = readFileSync(new URL('../fixtures/progress-v1.json', import.meta.url), 'utf8');
const PLACE = { place: 'task', lessonVersion: 'a' };

let courses = 0;
async function twoTabs() {
  const course = `course-${courses++}`;
  return [await Progress.open(course), await Progress.open(course)] as const;
}

const logOf = (...lines: string[]) => ({ inputs: lines.map((line, atMs) => ({ atMs, line })), endMs: lines.length });
const openWork = async (progress: Progress) => new Work(progress, PLACE, (await progress.draftsAt('task'))[0]);
const savedLines = async (progress: Progress) =>
  (await progress.draftsAt('task')).map(({ log }) => log.inputs.map(({ line }) => line).join()).sort();
const read = (text: string) => readProgressFile('keydojo', new Blob([text]));

test('many quick saves leave one draft, the last', async () => {
  const [progress] = await twoTabs();
  const work = await openWork(progress);
  await work.save({ log: logOf('a') });
  await Promise.all(['b', 'c', 'd'].map((line) => work.save({ log: logOf('a', line) })));
  expect(await savedLines(progress)).toEqual(['a,d']);
});

test('two tabs that take one draft different ways keep both', async () => {
  const [one, two] = await twoTabs();
  await (await openWork(one)).save({ log: logOf('a') });
  const [first, second] = [await openWork(one), await openWork(two)];
  await Promise.all([first.save({ log: logOf('a', 'b') }), second.save({ log: logOf('a', 'c') })]);
  await first.save({ log: logOf('a', 'b', 'd') });
  expect(await savedLines(two)).toEqual(['a,b,d', 'a,c']);
});

test('an idle tab’s clock neither overwrites work nor brings back what was erased', async () => {
  const [one, two] = await twoTabs();
  await (await openWork(one)).save({ log: logOf('a') });
  const [busy, idle] = [await openWork(one), await openWork(two)];
  await busy.save({ log: logOf('a', 'b') });
  await idle.amend({ log: { ...logOf('a'), endMs: 9000 } });
  expect(await savedLines(one)).toEqual(['a,b']);
  await two.erase();
  await busy.amend({ unfinished: false });
  expect(await savedLines(one)).toEqual([]);
});

test('marks from two tabs add up, and the first pass stands', async () => {
  const [one, two] = await twoTabs();
  await Promise.all([one.mark('task', { pass: { atMs: 1, answer: 'first' } }), two.mark('task', { hintsShown: 2 })]);
  await two.mark('task', { pass: { atMs: 2, answer: 'second' }, solutionViewed: true });
  expect((await one.everything()).marks).toMatchObject([
    { hintsShown: 2, solutionViewed: true, pass: { answer: 'first' } },
  ]);
});

test('one course does not see another’s progress', async () => {
  const [[one], [other]] = [await twoTabs(), await twoTabs()];
  await one.mark('task', { pass: { atMs: 1, answer: '' } });
  expect(await other.everything()).toEqual({ marks: [], drafts: [] });
});

test('a version 1 file merges with what is there, and importing it twice adds nothing', async () => {
  const [progress] = await twoTabs();
  await progress.mark('mine', { pass: { atMs: 1, answer: '' } });
  await progress.merge(await read(FIXTURE));
  const once = await progress.everything();
  await progress.merge(await read(writeProgressFile('keydojo', once)));
  expect(await progress.everything()).toEqual(once);
  expect(once.marks.map(({ exercise }) => exercise)).toEqual(['mine', 'no-longer-in-the-course', 'token-with-ttl']);
  expect(once.drafts).toEqual(JSON.parse(FIXTURE).drafts);
});

test('a BOM and CRLF make no difference to a file', async () => {
  expect(await read(`\uFEFF${FIXTURE.replaceAll('\n', '\r\n')}`)).toEqual(await read(FIXTURE));
});

test.each([
  ['cut short', FIXTURE.slice(0, 300), 'not valid JSON'],
  ['empty', '', 'not valid JSON'],
  ['some other JSON', '[1]', 'not a Keydojo progress file'],
  ['newer', FIXTURE.replace('"version": 1', '"version": 2'), 'newer Keydojo'],
  ['from another course', FIXTURE.replace('"course": "keydojo"', '"course": "other"'), 'another course, “other”'],
  ['wrong in one field', FIXTURE.replace('"atMs": 4200', '"atMs": -1'), 'drafts.1.log.inputs.0.atMs'],
  ['in an unknown time zone', FIXTURE.replace('Asia/Seoul', 'Mars/Base'), 'drafts.1.origin.timeZone'],
  ['too large', ' '.repeat(50_000_001), 'larger than 50 MB'],
])('a file that is %s is refused with the cause', async (_, text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('continuing starts from the last visit, skips passes and wraps around', () => {
  const text = { en: '', ko: '' };
  const lessons = [{ id: 'l', title: text, summary: text, minutes: 1, exercises: ['a', 'b', 'c'] }];
  const resume = (visited: string, passed: string) => {
    const marks = [...new Set(visited + passed)].map((exercise) => ({
      exercise,
      visitedAtMs: exercise === visited ? 2 : 1,
      hintsShown: 0,
      solutionViewed: false,
      pass: passed.includes(exercise) ? { atMs: 1, answer: '' } : undefined,
    }));
    return whereToResume(lessons, new Map(marks.map((mark) => [mark.exercise, mark])))?.exercise;
  };
  expect([resume('', ''), resume('b', ''), resume('b', 'b'), resume('c', 'bc'), resume('a', 'abc')]).toEqual([
    'a',
    'b',
    'c',
    'a',
    undefined,
  ]);
});
