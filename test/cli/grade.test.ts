import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { KEYDOJO_ARGS } from '../repl/cli.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-grade-'));
afterAll(() => rmSync(folder, { recursive: true }));

const keydojo = (...args: string[]) =>
  spawnSync(process.execPath, [...KEYDOJO_ARGS, ...args], { encoding: 'utf8', env: {} });

function grade(exercise: string, answer: string | Buffer, ...flags: string[]) {
  const file = path.join(folder, 'answer.txt');
  writeFileSync(file, answer);
  return keydojo('grade', exercise, file, ...flags);
}

test('a right answer exits with 0, however the file was saved', () => {
  expect(grade('token-with-ttl', '\uFEFF\r\nset token:9f2c user:42 ex 1800\r\n\r\n').status).toBe(0);
  expect(grade('ttl-after-set', '\uFEFF(integer) -1\r\n').status).toBe(0);
});

test('a wrong answer exits with 1, and says what was expected, what was found and why', () => {
  const { status, stdout } = grade('token-with-ttl', 'SET token:9f2c user:42 EX 30', '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    passed: false,
    mistake: 'minutes',
    message: 'EX counts seconds, not minutes.',
  });
  expect(JSON.parse(stdout).checks[1]).toMatchObject({ id: 'lifetime', passed: false, found: 'TTL token:9f2c → 30' });
});

test('what cannot be graded exits with 2 and names the cause', () => {
  const refusals = [
    [grade('no-such-exercise', ''), 'no exercise "no-such-exercise"'],
    [grade('expiry', ''), 'its exercises are: token-with-ttl'],
    [grade('token-with-ttl', Buffer.from('\uFEFFSET k v', 'utf16le')), 'not UTF-8'],
    [grade('token-with-ttl', 'x'.repeat(2 ** 20 + 1)), 'larger than 1 MB'],
    [grade('token-with-ttl', '', '--nonsense'), 'unknown option'],
    [grade('token-with-ttl', '', '--seed', 'one'), 'A seed is a whole number'],
    [keydojo('nonsense'), "there is no subcommand 'nonsense'"],
    [keydojo('grade', 'token-with-ttl', path.join(folder, 'missing.txt')), 'no such file'],
  ] as const;
  for (const [{ status, stderr }, cause] of refusals)
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
});

test('--seed picks the variant of a drill, and the default is the first', () => {
  const course = path.join(folder, 'course');
  const text =
    '---\ntitle: T\nsummary: S\n---\n## A\n\n::: exercise drill T\n::: check gone G\n::: hint\nH\n::: debrief\nD\n::: end\n';
  const drill = `vary: { junk: [a, b] }, setup: SET <junk> 1, checks: { gone: { run: DBSIZE, is: 0 } }, solution: DEL <junk>`;
  mkdirSync(path.join(course, 'one'), { recursive: true });
  for (const [file, content] of Object.entries({
    'course.yaml': 'format: 1\nid: c\ntitle: &t { en: C, ko: C }\nchapters: [{ id: a, title: *t, summary: *t }]',
    'one/lesson.yaml': `chapter: a\norder: 1\nminutes: 5\nexercises: { drill: { ${drill} } }`,
    'one/en.md': text,
    'one/ko.md': text,
  }))
    writeFileSync(path.join(course, file), content);
  const statusOf = (answer: string, ...flags: string[]) => grade('drill', answer, '--course', course, ...flags).status;
  expect([statusOf('DEL a'), statusOf('DEL a', '--seed', '2'), statusOf('DEL b', '--seed', '2')]).toEqual([0, 1, 0]);
});

test('a broken lesson does not keep another from being graded', () => {
  const course = path.join(folder, 'partly-broken');
  for (const name of ['course.yaml', 'expiry', 'lists'])
    cpSync(path.join('lessons', name), path.join(course, name), { recursive: true });
  rmSync(path.join(course, 'lists/ko.md'));
  expect(grade('token-with-ttl', 'SET token:9f2c user:42 EX 1800', '--course', course).status).toBe(0);
  expect(grade('jump-the-queue', '', '--course', course)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ko.md:1: this file is missing'),
  });
});

test('check proves one lesson, and refuses a path that is not a course', () => {
  expect(keydojo('check', 'lessons/expiry')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Problems: 0.'),
  });
  expect(keydojo('check', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not part of a course'),
  });
});
