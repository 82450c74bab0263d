import { expect, test } from 'vitest';
import { compileCourse } from '../../src/course/authoring/compile.ts';
import { formatProblem } from '../../src/course/authoring/problems.ts';
import { checkLesson, Tally } from '../../src/course/checking/check.ts';

const TEXT = `---
title: T
summary: S
---

## Step

**캐시(cache)**는 1~2초, 3~4초 <script>

\`\`\`redis
> SET demo 007
OK
\`\`\`

::: exercise store Store it
Do it.
::: check stored It is stored
::: mistake number
Keep the zeros.
::: hint
SET
::: debrief
Done.
::: end
`;

const FILES = {
  'course.yaml': `format: 1
id: c
title: { en: C, ko: C }
chapters:
  - { id: a, title: { en: A, ko: A }, summary: { en: A, ko: A } }
  - { id: b, title: { en: B, ko: B }, summary: { en: B, ko: B } }
`,
  'one/lesson.yaml': `minutes: 5
exercises:
  store:
    checks:
      stored: { run: GET k, is: 007 }
    solution: SET k 007
    others: [APPEND k 007]
    mistakes:
      number:
        when: { run: GET k, is: 7 }
        answer: SET k 7
chapter: a
order: 10
glossary:
  - { term: { en: key, ko: 키 }, meaning: { en: A name, ko: 이름 } }
`,
  'one/en.md': TEXT,
  'one/ko.md': TEXT,
};

const edited = (edit: (file: string, text: string) => string) =>
  compileCourse(new Map(Object.entries(FILES).map(([file, text]) => [file, edit(file, text)])));

async function problemsAfter(files: RegExp, from: string, to: string) {
  const { course, problems } = edited((file, text) => (files.test(file) ? text.replace(from, to) : text));
  for (const lesson of course?.lessons ?? []) problems.push(...(await checkLesson(lesson, new Tally())));
  return problems.map(formatProblem).join('\n');
}

test('a sound lesson has no problems', async () => {
  expect(await problemsAfter(/none/, '', '')).toBe('');
});

test('a BOM and CRLF make no difference', () => {
  const [clean, saved] = [edited((_, text) => text), edited((_, text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)];
  expect(saved.problems).toEqual([]);
  expect(saved.course?.index).toEqual(clean.course?.index);
});

test('a ::: line that a formatter has indented under a list still counts', async () => {
  expect(await problemsAfter(/md/, 'Do it.\n::: check', '- Do it.\n  ::: check')).toBe('');
});

test('Korean emphasis renders, ranges stay whole, and raw HTML stays text', () => {
  expect(edited((_, text) => text).course?.lessons[0].editions.ko.steps[0].prose[0]).toEqual({
    kind: 'html',
    html: '<p><strong>캐시(cache)</strong>는 1~2초, 3~4초 &lt;script&gt;</p>',
  });
});

test.each([
  [/md/, 'OK', '"OK"', 'one/en.md:11: the transcript says'],
  [/md/, 'SET demo', 'SET k', 'one/en.md:15: running the text above already passes'],
  [/ko/, 'SET demo', 'SET other', 'one/ko.md:15: step "store" differs from one/en.md in its transcripts'],
  [/ko/, '::: hint\nSET\n', '', 'in its number of hints'],
  [/ko/, 'Done.', '- Done.', 'in its debrief'],
  [/ko/, 'check stored', 'check stroed', 'add "::: check stored"'],
  [/md/, '::: end', '', 'one/en.md:15: an exercise starts with'],
  [/md/, '## Step', 'Step', 'one/en.md:6: start each step with'],
  [/md/, '::: debrief\nDone.\n', '', 'a "::: debrief"'],
  [
    /lesson/,
    'solution: SET k 007',
    'solution: SET k 8',
    'one/lesson.yaml:6: the solution fails\n  stored: expected GET k → 007; found GET k → 8',
  ],
  [/lesson/, 'APPEND k', 'APPEND j', 'one/lesson.yaml:7: this right answer fails'],
  [/lesson/, 'answer: SET k 7', 'answer: SET k 007', 'one/lesson.yaml:11: this wrong answer passes'],
  [/lesson/, 'answer: SET k 7', 'answer: SET k 8', 'does not meet its own "when"'],
  [/lesson/, 'is: 007', 'is: null', 'passes before anything is typed'],
  [/lesson/, 'run: GET k, is: 7', 'run: DEL k, is: 7', '"DEL k" cannot work'],
  [
    /lesson/,
    'is: 007',
    'equals: 007',
    'one/lesson.yaml:5: exercises.store.checks.stored.equals: there is no such field',
  ],
  [/lesson/, '    checks:', '    setup: NOSUCH\n    checks:', 'one/lesson.yaml:4: the setup fails'],
  [/lesson/, 'minutes: 5', 'minutes: [5', 'one/lesson.yaml:2:'],
  [/lesson/, 'chapter: a', 'chapter: z', 'one/lesson.yaml:12: course.yaml has these chapters: a, b'],
  [/course/, 'format: 1', 'format: 2', 'reads courses of format 1'],
])('in %s, changing %j to %j is reported', async (files, from, to, problem) => {
  expect(await problemsAfter(files, from, to)).toContain(problem);
});

function withSecondLesson(edit: (text: string) => string) {
  const copies = Object.entries(FILES)
    .filter(([file]) => file.startsWith('one/'))
    .map(([file, text]) => [file.replace('one', 'two'), edit(text.replace(/\bstore\b/g, 'keep'))] as const);
  return compileCourse(new Map([...Object.entries(FILES), ...copies]));
}

test('lessons place themselves, their terms are merged, and an empty chapter is not shown', () => {
  const { course, problems } = withSecondLesson((text) =>
    text.replace('order: 10', 'order: 5').replace('en: key', 'en: value'),
  );
  expect(problems).toEqual([]);
  expect(course?.index.chapters.map(({ id, lessons }) => [id, lessons.map(({ id }) => id)])).toEqual([
    ['a', ['two', 'one']],
  ]);
  expect(course?.glossary.map(({ term }) => term.en)).toEqual(['value', 'key']);
});

test('a term that two lessons define is reported', () => {
  expect(withSecondLesson((text) => text.replace('en: key', 'en: Key')).problems.map(formatProblem)).toEqual([
    'two/lesson.yaml:15: lesson "one" already has the term "key"; define it once',
  ]);
});

test('a folder with text and no lesson.yaml is reported', () => {
  const { problems } = compileCourse(new Map([...Object.entries(FILES), ['two/en.md', TEXT]]));
  expect(problems.map(formatProblem)).toEqual([
    'two/lesson.yaml:1: this file is missing; copy one from "keydojo new lesson", and edit it',
  ]);
});
