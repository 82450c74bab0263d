import type { Page } from '@playwright/test';
import type { TerminalExercise } from '../../src/course/exercise.ts';
import { COURSE_FILES, type Step } from '../../src/course/lesson.ts';
import { DEFAULT_WORKLOAD } from '../../src/lab/traffic/workload.ts';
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

function drill(seed: number, job: string): TerminalExercise {
  const happenings = [{ atMs: 0, everyMs: 1000, do: 'KEYS none*', client: job, auth: `${job} x` }];
  const mix = [{ weight: 1, send: ['GET session:{key}'] }];
  const setup = [':bulk 150000 SET session:{n} x', `ACL SETUSER ${job} on nopass ~* +@all`];
  return {
    kind: 'terminal',
    id,
    scenario: {
      ...scenario,
      seed,
      setup: [...setup, ':traffic start shop', ':wait 3s'],
      workloads: { shop: { ...DEFAULT_WORKLOAD, locked: true, timeoutMs: 5, mix, happenings } },
      answers: ['slow', 'memory'],
    },
    checks: [
      { id: 'healthy', value: { metric: 'timeouts', of: 'shop', lastMs: 2000, between: [0, 0] } },
      { id: 'cause', value: { answer: 'slow' } },
    ],
    mistakes: [],
    solution: [],
  };
}

export const DRILL_STEP: Step = {
  ...model,
  exercise: { ...drill(1, 'report'), variants: [drill(2, 'export')] },
  text: {
    ...model.text,
    checks: { healthy: 'No timeouts', cause: 'The cause is named' },
    options: { slow: 'A slow command', memory: 'No memory' },
    reasons: { slow: '<p>See the slow log.</p>', memory: '<p>Memory is flat.</p>' },
  },
};

export const CONF_STEP: Step = {
  ...model,
  exercise: {
    kind: 'terminal',
    id,
    scenario: { ...scenario, conf: '# The cache\nmaxmemory 100mb\n' },
    checks: [{ id: 'aof', value: { setting: 'appendonly', is: 'yes' } }],
    mistakes: [],
    solution: [':conf "appendonly yes\\n"', ':restart'],
  },
  text: { ...model.text, checks: { aof: 'The AOF is on' } },
};

export async function openSample(page: Page, step: Step) {
  await page.route(`**/${COURSE_FILES.lesson(lesson.id, 'en')}*`, (route) =>
    route.fulfill({ json: { ...lesson, steps: [step] } }),
  );
  await page.goto('about:blank');
  await open(page, TOKEN_TASK);
}
