import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { requireSyllabus } from '../../src/cli/workshop-course.ts';
import { compileAgendas } from '../../src/course/authoring/agendas.ts';
import { writeHandInFile } from '../../src/protocol/hand-in-file.ts';
import { handInOf } from '../support/workshop.ts';
import { classroom, EXERCISE, keydojo, WRONG } from './setup.ts';

const { at } = classroom();
const FIXTURE = readFileSync('test/fixtures/workshop/hand-in-v1.json', 'utf8');

test('a folder of hand-ins is regraded into one grid, and a bad file spoils only itself', () => {
  const forged = [handInOf(EXERCISE, WRONG, { claimsPass: true }), handInOf('gone', '')];
  mkdirSync(at('in/late'), { recursive: true });
  for (const [name, text] of Object.entries({
    'a.json': FIXTURE,
    'late/again.JSON': `\uFEFF\r\n${FIXTURE.replaceAll('\n', '\r\n')}`,
    'namesake.json': FIXTURE.replace('"7f3a9c"', '"other"'),
    'forged.json': writeHandInFile({ course: 'keydojo', learner: { id: 'f', name: '=cmd()' }, handIns: forged }),
    'cut.json': FIXTURE.slice(0, 200),
    'newer.json': FIXTURE.replace('"version": 1', '"version": 2'),
    'foreign.json': FIXTURE.replace('"keydojo"', '"cooking"'),
    '.DS_Store': '',
  }))
    writeFileSync(at(`in/${name}`), text);
  const { status, stdout, stderr } = keydojo(
    'workshop',
    'regrade',
    at('in'),
    '--course',
    at('course'),
    '--csv',
    at('out.csv'),
  );
  expect(readFileSync(at('out.csv'), 'utf8').split('\r\n')).toEqual([
    '\uFEFF"name","passed","passed after solution","attempts","token-with-ttl","ttl-after-set"',
    `"'=cmd()",0,0,1,"disputed",""`,
    '"김하늘",2,1,3,"passed","passed-after-solution"',
    '"김하늘 (2)",2,1,3,"passed","passed-after-solution"',
    '',
  ]);
  expect(stdout).toMatch(/token-with-ttl +2\/3 +mistake "minutes" \(3\)/);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/cut\.json: .*cut short/),
    expect.stringMatching(/foreign\.json: .*another course/),
    expect.stringMatching(/forged\.json: .*no exercise gone/),
    expect.stringMatching(/newer\.json: .*format 2/),
  ]);
  expect(status).toBe(1);
});

test('the ready agendas add up, and each of their lessons has talking points in both languages', () => {
  const { agendas } = requireSyllabus().syllabus;
  expect(agendas.map(({ id, items }) => [id, items.at(-1).startMinute + items.at(-1).minutes])).toEqual([
    ['90-minutes', 90],
    ['half-day', 210],
    ['full-day', 480],
  ]);
  for (const { lesson, points } of agendas.flatMap(({ items }) => items)) {
    if (lesson !== undefined) expect(points, lesson).not.toEqual([]);
    for (const point of points)
      expect(point).toEqual({ en: expect.stringMatching(/^[ -~]+$/), ko: expect.stringMatching(/[가-힣]/) });
  }
});

test('an agenda that does not add up, or names no lesson of the course, is reported with its line', () => {
  const { index } = requireSyllabus(at('course')).course;
  const problemsOf = (items) => {
    const text = `format: 1\nagendas:\n  short:\n    title: { en: S, ko: S }\n    minutes: 20\n    items: ${items}\n`;
    return compileAgendas(new Map([['agendas.yaml', text]]), index).problems.map(
      ({ line, message }) => `${line}: ${message}`,
    );
  };
  expect(problemsOf('[lists, { title: { en: B, ko: B }, minutes: 10 }]')).toEqual([]);
  expect(problemsOf('[lists]')).toEqual([expect.stringContaining('5: the items take 10 minutes, not 20')]);
  expect(problemsOf('[lists, list]')).toEqual([expect.stringContaining('6: the course has no lesson "list"')]);
  expect(problemsOf('[lists, lists]')).toEqual([expect.stringContaining('listed twice')]);
});
