import type { Page } from '@playwright/test';
import { COURSE_FILES, type Step } from '../../src/course/lesson.ts';
import { open, TOKEN_TASK } from './app.ts';
import { builtCourse } from './site.ts';

const lesson = builtCourse().lessons.find(({ id }) => id === 'expiry')!;
const model = lesson.steps[0]!;
const { id, scenario } = model.exercise;

const options = [
  { id: 'read', value: ['GET n'] },
  { id: 'add', value: ['INCR n'] },
  { id: 'start', value: ['SET n 5'] },
];
const text = {
  ...model.text,
  options: { read: 'Read it', add: '', start: '' },
  reasons: { read: '<p>Only reads.</p>', add: '<p>Adds one.</p>', start: '<p>Overwrites.</p>' },
};
const question = (kind: 'choose' | 'order', multiple: boolean, right: string[]): Step => ({
  ...model,
  exercise: { kind, id, scenario, options, multiple, key: { right } },
  text,
});

/** One step of each shape that the page can show, whether or not the course has one. */
export const SAMPLE_STEPS = {
  one: question('choose', false, ['add']),
  several: question('choose', true, ['add', 'start']),
  order: question('order', false, ['start', 'add', 'read']),
  predict: { ...model, exercise: { kind: 'predict', id, scenario, lines: ['SET n 5', 'INCR n'] } },
  twoClients: {
    ...model,
    prose: [
      {
        kind: 'transcript',
        modelOnly: undefined,
        entries: [
          { client: 2, line: 'BLPOP jobs 0', output: '' },
          { client: 1, line: 'RPUSH jobs a', output: '(integer) 1' },
          { client: 2, line: undefined, output: '1) "jobs"\n2) "a"' },
        ],
      },
    ],
  },
} satisfies Record<string, Step>;

export async function openSample(page: Page, step: Step) {
  await page.route(`**/${COURSE_FILES.lesson(lesson.id, 'en')}*`, (route) =>
    route.fulfill({ json: { ...lesson, steps: [step] } }),
  );
  await page.goto('about:blank');
  await open(page, TOKEN_TASK);
}
