import { expect, test } from 'vitest';
import { compileCourse } from '../../src/course/authoring/compile.ts';
import { formatProblem } from '../../src/course/authoring/problems.ts';
import { checkLesson, Tally } from '../../src/course/checking/check.ts';
import type { TerminalExercise } from '../../src/course/exercise.ts';
import { gradeLines } from '../../src/course/grading/terminal.ts';
import { seedsOf, withSeed } from '../../src/course/variants.ts';

const TEXT = `---
title: T
summary: S
---

## Drill

::: exercise drill Writes fail
::: check healthy Healthy
::: check limit Limit
::: check intact Intact
::: check cause Cause
::: option full Memory is full
::: why full
Yes.
::: option slow A slow command
::: why slow
No.
::: mistake flushed
Gone.
::: hint
Look.
::: debrief
Done.
::: end

## Watch

\`\`\`redis
> :call price(1)
A  SELECT price FROM products → [[100]]
A  price(1) ⇒ 100 (… ms)
> :traffic reads
reads this run
requests 10
…
\`\`\`

::: exercise watch Change the price
::: check price Price
::: check measured Measured
::: mistake unmeasured
Run it.
::: hint
Look.
::: debrief
Done.
::: end
`;

const FILES = {
  'course.yaml': 'format: 1\nid: c\ntitle: &t { en: C, ko: C }\nchapters: [{ id: a, title: *t, summary: *t }]',
  'one/en.md': TEXT,
  'one/ko.md': TEXT,
  'one/watch/app.ts': `import { db } from './db';
export const price = async () => (await db.query('SELECT price FROM products'))[0].price;`,
  'one/lesson.yaml': `chapter: a
order: 1
minutes: 5
exercises:
  drill:
    vary: { junk: [debug, trace], megabytes: [2, 3] }
    setup: |
      SET orders 5
      :bulk 40 RPUSH <junk> {bytes:100000}
      CONFIG SET maxmemory <megabytes>mb
      :traffic start shop
      :wait 1s
    workloads:
      shop: { rate: 50, locked: true, mix: [{ send: INCR views }] }
    afterwards: ':wait 1s'
    checks:
      healthy:
        all:
          - { running: shop }
          - { metric: errors, code: OOM, of: shop, lastMs: 500, between: [0, 0] }
          - { info: evicted_keys, is: 0 }
      limit: { setting: maxmemory, between: [1, <megabytes>200000] }
      intact: { not: { any: [{ happened: flush }, { happened: restart }] } }
      cause: { answer: full }
    solution: |
      DEL <junk>
      :answer full
    others: [":answer slow\\nLTRIM <junk> 0 0\\n:answer FULL"]
    mistakes:
      flushed: { when: { happened: flush }, answer: "FLUSHALL\\n:answer full" }
  watch:
    instances: 1
    database: { schema: CREATE TABLE products (price); INSERT INTO products VALUES (100) }
    workloads:
      reads: { rate: 10, durationMs: 1000, mix: [{ call: price(1) }] }
    afterwards: ':restart'
    checks:
      price: { all: [{ sql: SELECT price FROM products, is: 7 }, { not: { happened: restart } }, { before: { run: GET k, is: 1 } }] }
      measured: { metric: timeouts, of: reads, between: [0, 0] }
    solution: ":sql UPDATE products SET price = 7\\nSET k 1\\n:traffic reads"
    others: [":traffic start reads\\n:wait 2s\\nINCR k\\n:sql UPDATE products SET price = 7"]
    mistakes:
      unmeasured:
        when: { sql: SELECT price FROM products, is: 7 }
        answer: ":sql UPDATE products SET price = 7\\nSET k 1\\n:traffic start reads\\n:wait 500ms\\n:traffic stop"
`,
};

const compiled = (from = '', to = '') =>
  compileCourse(new Map(Object.entries(FILES).map(([file, text]) => [file, text.replace(from, to)])));

async function problemsAfter(from?: string, to?: string) {
  const { course, problems } = compiled(from, to);
  for (const lesson of course?.lessons ?? []) problems.push(...(await checkLesson(lesson, new Tally())));
  return problems.map(formatProblem).join('\n');
}

const drill = () => compiled().course!.lessons[0].steps[0].exercise as TerminalExercise;

test('a drill, and an exercise with a fixed application, are proven', async () => {
  expect(await problemsAfter()).toBe('');
});

test("each seed has its own details, and another seed's solution does not pass", async () => {
  expect(seedsOf(drill())).toEqual([1, 2]);
  expect([0, 1, 2, 3].map((seed) => withSeed(drill(), seed).solution[0])).toEqual([
    'DEL trace',
    'DEL debug',
    'DEL trace',
    'DEL debug',
  ]);
  expect((await gradeLines(withSeed(drill(), 2), drill().solution)).passed).toBe(false);
});

test.each([
  [':restart', ['limit', 'intact']],
  [':kill', ['healthy', 'limit']],
  [':wait 1m', ['healthy']],
  [':traffic stop', ['healthy']],
  ['CONFIG SET maxmemory 0', ['limit']],
])('%s does not pass the drill', async (line, failing) => {
  const { checks } = await gradeLines(drill(), [line, ':answer full']);
  expect(checks.filter(({ holds }) => !holds).map(({ id }) => id)).toEqual(failing);
});

test('a wrong cause fails without giving the right one away', async () => {
  const verdict = await gradeLines(drill(), ['DEL debug', ':answer slow']);
  expect(verdict).toMatchObject({ passed: false, wrongOptions: ['slow'] });
  expect(JSON.stringify(verdict)).not.toContain('full');
});

test.each([
  ['DEL <junk>', 'DEL debug', 'with seed 2, the solution fails'],
  ['running: shop', 'running: shoq', 'define the workload "shoq"'],
  ['setting: maxmemory', 'setting: maxmem', "unknown setting 'maxmem'"],
  ['call: price(1)', 'call: cost(1)', 'this workload cannot run: The code exports no function named cost'],
  ["':wait 1s'", "':wait 1'", 'these lines fail after the solution'],
  ['⇒ 100 (…', '⇒ 101 (…', 'the transcript says'],
  ['requests 10', 'requests …[11..20]', 'the transcript says:\nreads this run\nrequests …[11..20]'],
  ['rate: 10,', 'rate: 10, kept: LLENN orders,', '"LLENN orders" must give a number'],
  ['rate: 50,', 'rate: 50, kept: TYPE orders,', '"TYPE orders" must give a number'],
  ['rate: 10,', 'rate: fast,', 'expected a number'],
])('changing %j to %j is reported', async (from, to, problem) => {
  expect(await problemsAfter(from, to)).toContain(problem);
});

test('a range in a transcript is checked, and readers see only its ellipsis', async () => {
  const edit = ['requests 10', 'requests …[5..20]'] as const;
  expect(await problemsAfter(...edit)).toBe('');
  const [transcript] = compiled(...edit).course!.lessons[0].editions.en.steps[1].prose;
  expect(transcript).toMatchObject({ entries: [{}, { output: 'reads this run\nrequests …\n…' }] });
});

test("a locked workload's flush is not held against the learner, but any of the learner's is", async () => {
  const { course } = compiled('locked: true,', 'locked: true, happenings: [{ atMs: 1500, do: FLUSHDB }],');
  const flushing = course!.lessons[0].steps[0].exercise as TerminalExercise;
  const mistakeAfter = async (line: string) => (await gradeLines(flushing, [line])).mistake;
  expect(await mistakeAfter(':wait 2s')).toBeUndefined();
  expect(await mistakeAfter('FLUSHDB')).toBe('flushed');
  expect(await mistakeAfter(':traffic rate=10 for=1s FLUSHDB')).toBe('flushed');
});

test('a range of one number is described as that number', async () => {
  const { checks } = await gradeLines(drill(), []);
  expect(checks[0].expected.en).toBe('OOM errors of traffic shop over the last 0.5 s: 0');
});
