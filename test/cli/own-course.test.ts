import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { build } from '../../src/cli/build.ts';
import { check } from '../../src/cli/check.ts';
import { readCourse, requireCourse } from '../../src/cli/course-folder.ts';
import { courseFiles, filesUnder } from '../../src/cli/course-site.ts';
import { newCourse, newLesson } from '../../src/cli/new.ts';
import { readAgendas } from '../../src/cli/workshop-course.ts';
import { compileCourse } from '../../src/course/authoring/compile.ts';

let folder: string;
const at = (file: string) => path.join(folder, file);
const read = (file: string) => readFileSync(at(file), 'utf8');

beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'keydojo-own-'));
  vi.spyOn(console, 'log').mockImplementation(() => {});
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a new course in both languages is sound, with a second lesson that has code', async () => {
  newCourse(folder, { lang: 'both' });
  newLesson('hot-keys', { course: folder, code: true });
  expect(await check([folder])).toBe(0);
  expect(requireCourse(folder).lessons.map(({ entry, steps }) => [entry.id, steps.length])).toEqual([
    ['first-lesson', 2],
    ['hot-keys', 3],
  ]);
});

test('an added lesson is titled after its id', () => {
  newCourse(folder, { lang: 'en' });
  for (const id of ['hot-keys', 'null']) newLesson(id, { course: folder });
  const titles = requireCourse(folder).lessons.map(({ editions }) => editions.en.title);
  expect(titles).toEqual(['Keys that expire', 'Hot keys', 'Null']);
});

test('an image gets a warning with its line, outside code, and the check still passes', async () => {
  newCourse(folder, { lang: 'en' });
  const before = read('first-lesson/en.md').split('\n').length - 1;
  const added = [
    '',
    'See',
    '![a](a.png)',
    '',
    '`![b](b.png)`',
    '',
    '```text',
    '![c](c.png)',
    '```',
    '',
    '| x |',
    '|---|',
    '| ![d](d.png) |',
  ];
  writeFileSync(at('first-lesson/en.md'), added.join('\r\n'), { flag: 'a' });
  vi.mocked(console.log).mockClear();
  expect(await check([folder])).toBe(0);
  const warned = vi
    .mocked(console.log)
    .mock.calls.join('\n')
    .matchAll(/en\.md:(\d+): warning: images/g);
  expect([...warned].map(([, line]) => line - before)).toEqual([3, 13]);
});

test('scaffolding overwrites nothing', () => {
  for (const file of ['.gitignore', 'tsconfig.json']) writeFileSync(at(file), 'mine');
  newCourse(folder, { lang: 'en', code: true });
  writeFileSync(at('first-lesson/en.md'), 'mine');
  expect(() => newCourse(folder, { lang: 'ko' })).toThrow('course.yaml already exists');
  expect(() => newLesson('first-lesson', { course: folder })).toThrow('first-lesson already exists');
  expect(() => newLesson('../out', { course: folder })).toThrow('lower-case words');
  expect(() => newLesson('more', { course: folder, chapter: 'nosuch' })).toThrow('basics');
  expect(['.gitignore', 'tsconfig.json', 'first-lesson/en.md'].map(read)).toEqual(['mine', 'mine', 'mine']);
});

test('two courses in folders of the same name get different ids', () => {
  const ids = ['a/코스', 'b/코스'].map((name) => {
    newCourse(at(name), { lang: 'ko' });
    return requireCourse(at(name)).index.id;
  });
  expect(new Set(ids).size).toBe(2);
});

test('a course in Korean alone has Korean for every text, and files for Korean only', () => {
  newCourse(folder, { lang: 'ko', title: '캐시: <b> & "$&"' });
  writeFileSync(at('first-lesson/lesson.yaml'), 'glossary:\n  - { term: 수명, meaning: 남은 시간 }\n', { flag: 'a' });
  writeFileSync(
    at('agendas.yaml'),
    'format: 1\nagendas: { short: { title: 짧게, minutes: 5, items: [first-lesson] } }',
  );
  const course = requireCourse(folder);
  expect(course.glossary).toEqual([
    { term: { en: '수명', ko: '수명' }, meaning: { en: '남은 시간', ko: '남은 시간' } },
  ]);
  expect(course.lessons[0].editions.en.title).toBe('만료되는 키');
  expect(readAgendas(folder, course).agendas[0].title.en).toBe('짧게');
  const files = courseFiles(course);
  expect([...files.keys()].filter((name) => /\.(en|ko)\./.test(name))).toEqual([
    'course/lessons/first-lesson.ko.json',
    'course/search.ko.json',
  ]);
  expect(files.get('index.html')).toMatch(
    /<html lang="ko".*<title>캐시: &lt;b&gt; &amp; &quot;\$&amp;&quot;<\/title>/s,
  );
});

test('a course.yaml that names no language is in both, and is called by its title', () => {
  const { course } = compileCourse(
    new Map([['course.yaml', 'format: 1\nid: c\ntitle: { en: A, ko: 가 }\nchapters: []']]),
  );
  const title = { en: 'A', ko: '가' };
  expect(course?.index).toMatchObject({ languages: ['en', 'ko'], name: title, headline: title });
});

test("a course's version changes with its title", () => {
  newCourse(folder, { lang: 'en', title: 'Before' });
  const { version } = requireCourse(folder).index;
  writeFileSync(at('course.yaml'), read('course.yaml').replace('Before', 'After'));
  expect(requireCourse(folder).index.version).not.toBe(version);
});

test('decomposed Hangul gives the same course', () => {
  newCourse(folder, { lang: 'ko' });
  const { index } = requireCourse(folder);
  for (const file of ['course.yaml', 'first-lesson/ko.md']) writeFileSync(at(file), read(file).normalize('NFD'));
  expect(requireCourse(folder).index).toEqual(index);
});

test('a file in another encoding is reported, and not shown garbled', () => {
  newCourse(folder, { lang: 'ko' });
  writeFileSync(at('first-lesson/ko.md'), `\uFEFF${read('first-lesson/ko.md')}`, 'utf16le');
  expect(readCourse(folder).problems).toEqual([
    { file: 'first-lesson/ko.md', line: 1, message: expect.stringContaining('as UTF-8') },
  ]);
});

test('a build replaces and removes only what the last one wrote', () => {
  newCourse(folder, { lang: 'en' });
  newLesson('edited', { course: folder });
  build(folder, {});
  writeFileSync(at('_site/CNAME'), 'mine');
  writeFileSync(at('_site/course/lessons/edited.en.json'), 'mine');
  rmSync(at('edited'), { recursive: true });
  renameSync(at('first-lesson'), at('renamed'));
  build(folder, {});
  expect(filesUnder(at('_site/course/lessons')).sort()).toEqual(['edited.en.json', 'renamed.en.json']);
  expect(read('_site/CNAME')).toBe('mine');

  writeFileSync(at('_site/index.html'), 'mine');
  expect(() => build(folder, {})).toThrow('index.html was changed after the last build');
  expect(read('_site/index.html')).toBe('mine');
});

test("a build into someone's site, or of a broken course, writes nothing", () => {
  newCourse(folder, { lang: 'en' });
  mkdirSync(at('www'));
  writeFileSync(at('www/index.html'), 'mine');
  expect(() => build(folder, { out: at('www') })).toThrow('is not from an earlier build');
  expect(filesUnder(at('www'))).toEqual(['index.html']);
  rmSync(at('first-lesson/en.md'));
  expect(() => build(folder, {})).toThrow('en.md:1: this file is missing');
  expect(existsSync(at('_site'))).toBe(false);
});
