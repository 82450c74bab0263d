/** Holds the answers that questions state or explain against the lab. */
import { expect, test } from 'vitest';
import { requireCourse } from '../../src/cli/course-folder.ts';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import type { Question } from '../../src/course/exercise.ts';
import { solveQuestion } from '../../src/course/grading/questions.ts';
import { withLabAfter } from '../../src/course/grading/terminal.ts';
import { readMetric } from '../../src/lab/views/facts.ts';

const exercises = requireCourse(BUILT_IN_COURSE).lessons.flatMap(({ steps }) => steps.map(({ exercise }) => exercise));
const question = (id: string) => exercises.find((each) => each.id === id) as Question;

test('the lines said to cause timeouts on a million keys are those that do', async () => {
  const asked = question('keys-under-traffic');
  const tries = [
    ['no-match', 'KEYS nothing:*', 1],
    ['count', 'DBSIZE', 1],
    ['exists', 'EXISTS coupon:welcome', 1],
    ['other-client', 'KEYS coupon:*', 2],
  ] as const;
  const hurting: string[] = [];
  await withLabAfter(asked.scenario, [], async (lab) => {
    const timeouts = () => readMetric(lab.run, { metric: 'timeouts', of: 'shop' });
    for (const [id, line, client] of tries) {
      const before = await timeouts();
      await lab.enter(line, client);
      await lab.enter(':wait 1s');
      if ((await timeouts()) !== before) hurting.push(id);
    }
  });
  expect(hurting.join(', ')).toBe(await solveQuestion(asked));
}, 120_000);

test('the eviction policies rank as their question says', async () => {
  const asked = question('rank-policies');
  const ratios: number[] = [];
  for (const id of (await solveQuestion(asked)).split(', ')) {
    const lines = [`CONFIG SET maxmemory-policy allkeys-${id}`, ':traffic shop'];
    ratios.push(
      (await withLabAfter(asked.scenario, lines, ({ run }) => readMetric(run, { metric: 'hitRatio', of: 'shop' })))!,
    );
  }
  expect(ratios[0]).toBeGreaterThan(ratios[1]! + 0.01);
  expect(ratios[1]).toBeGreaterThan(ratios[2]! + 0.01);
}, 120_000);

test.each([
  ['one-huge-write', 'evicts'],
  ['first-to-go', 'bestseller'],
  ['size-the-pool', 'pool-10'],
  ['read-your-write', 'ask-master'],
  ['what-saves-the-data', 'slow-restart, master-aof'],
  ['quorum-or-majority', 'two-of-three, three-of-three'],
])(
  'the lab decides %s as its text explains',
  async (id, right) => {
    expect(await solveQuestion(question(id))).toBe(right);
  },
  120_000,
);

test('the leading Sentinel logs a failover in the order that its question gives', async () => {
  const asked = question('follow-the-vote');
  const events = {
    sdown: '+sdown master',
    odown: '+odown',
    elected: '+elected-leader',
    selected: '+selected-slave',
    promoted: '+promoted-slave',
    switched: '+switch-master',
  };
  const lines = [':kill 7001', ':wait 10s', ':log 7004 100', ':log 7005 100', ':log 7006 100'];
  const log = await withLabAfter(asked.scenario, lines, async ({ run }) =>
    run.outputs
      .flatMap((output) => (output.kind === 'reply' ? [output.text] : []))
      .find((text) => text.includes(events.elected)),
  );
  const logged = log!.split('\n').flatMap((line) => Object.entries(events).filter(([, text]) => line.includes(text)));
  expect(logged.map(([id]) => id).join(', ')).toBe(await solveQuestion(asked));
}, 120_000);
