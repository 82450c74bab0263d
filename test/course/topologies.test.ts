import { expect, test } from 'vitest';
import { compileCourse } from '../../src/course/authoring/compile.ts';
import { formatProblem } from '../../src/course/authoring/problems.ts';
import { checkLesson, Tally } from '../../src/course/checking/check.ts';
import type { TerminalExercise } from '../../src/course/exercise.ts';
import { gradeLines, labAfter, TerminalGrader } from '../../src/course/grading/terminal.ts';

const step = (id: string, prose: string, checks: string[], mistake: string) =>
  `## ${id}\n\n${prose}\n\n::: exercise ${id} Title\n${checks.map((check) => `::: check ${check} Label\n`).join('')}` +
  `::: mistake ${mistake}\nNo.\n::: hint\nLook.\n::: debrief\nDone.\n::: end\n\n`;

const TRANSCRIPT = `\`\`\`redis
7001> SET k v
OK
> :connect 7002
7002> GET k
"v"
2@7001> :nodes
port state role keys as it sees things
7001 running master 1 replicas 7002 7003
…
\`\`\``;

const TEXT = `---\ntitle: T\nsummary: S\n---\n\n${step('elect', TRANSCRIPT, ['story', 'healthy', 'alone'], 'by-hand')}${step('finish', '', ['closed', 'kept', 'owner'], 'one-sided')}`;

const FILES = {
  'course.yaml': 'format: 1\nid: c\ntitle: &t { en: C, ko: C }\nchapters: [{ id: a, title: *t, summary: *t }]',
  'one/en.md': TEXT,
  'one/ko.md': TEXT,
  'one/lesson.yaml': `chapter: a
order: 1
minutes: 5
exercises:
  elect:
    topology: sentinel
    layout:
      quorum: 4
      sentinelConf: sentinel down-after-milliseconds mymaster 1000
      nodeConf: { 7002: replica-priority 0 }
    afterwards: |
      :kill 7001
      :wait 6s
    checks:
      story:
        inOrder:
          - { nodeEvent: agreed-down, about: 7001 }
          - { nodeEvent: elected }
          - { nodeEvent: became-master, on: 7003 }
      healthy:
        all:
          - { fact: port, on: master, is: 7003 }
          - { fact: followsMaster, on: replicas, is: true }
          - { nodeEvent: master-switched, atLeast: 3, atMost: 3 }
      alone: { not: { any: [{ did: failover }, { did: kill, on: 7001 }] } }
    solution: |
      :connect 7004
      SENTINEL SET mymaster quorum 2
    others:
      - |
        :connect 7005
        SENTINEL SET mymaster quorum 3
    mistakes:
      by-hand:
        when: { did: failover, on: 7004 }
        answer: |
          :connect 7004
          SENTINEL FAILOVER mymaster
  finish:
    topology: cluster
    layout: { replicas: 0 }
    setup: |
      :bulk 3 SET {foo}{n} v
      CLUSTER SETSLOT 12182 IMPORTING $(redis-cli -p 7003 cluster myid)
      :connect 7003
      CLUSTER SETSLOT 12182 MIGRATING $(redis-cli -p 7001 cluster myid)
    checks:
      closed: { all: [{ fact: openSlots, is: [] }, { fact: coveredSlots, is: 16384 }, { fact: clusterState, on: all, is: ok }] }
      kept: { all: [{ run: DBSIZE, is: 3 }, { run: 'GET {foo}1', is: v }] }
      owner: { fact: keys, on: slot 12182, is: 3 }
    solution: |
      CLUSTER SETSLOT 12182 STABLE
      :connect 7001
      CLUSTER SETSLOT 12182 STABLE
    others:
      - |
        MIGRATE 127.0.0.1 7001 "" 0 1000 KEYS {foo}1 {foo}2 {foo}3
        :connect 7001
        CLUSTER SETSLOT 12182 NODE $(redis-cli -p 7001 cluster myid)
        redis-cli -p 7003 CLUSTER SETSLOT 12182 NODE $(redis-cli -p 7001 cluster myid)
    mistakes:
      one-sided:
        when: { all: [{ fact: openSlots, includes: 12182 }, { saw: { on: 7003, is: OK } }] }
        answer: CLUSTER SETSLOT 12182 STABLE
`,
};

function compile(from = '', to = '') {
  return compileCourse(new Map(Object.entries(FILES).map(([path, text]) => [path, text.replace(from, to)])));
}

async function problemsAfter(from?: string, to?: string) {
  const { course, problems } = compile(from, to);
  for (const lesson of course?.lessons ?? []) problems.push(...(await checkLesson(lesson, new Tally())));
  return problems.map(formatProblem).join('\n');
}

const exercise = (at: number) => compile().course!.lessons[0].steps[at].exercise as TerminalExercise;

test('lessons on a failover that cannot happen and on a half-finished migration are proven from data alone', async () => {
  expect(await problemsAfter()).toBe('');
});

test.each([
  ['quorum: 4', 'masters: 4', '"masters" means nothing in the sentinel topology'],
  ['quorum: 4', 'spares: 11', 'a lab has 1 to 16 nodes, not 17'],
  ['quorum: 4', 'zones: { east: [7009] }', '"zones" names 7009'],
  ['quorum: 4', 'zones: { host: [7001] }', 'already means something'],
  ['topology: cluster', 'seed: 2', '"layout" needs a "topology"'],
  ['on: replicas', 'on: replica', 'expected a port, master'],
  ['fact: openSlots, is', 'fact: openSlots, on: 7001, is', 'about the whole lab'],
  ['on: master, is: 7003', 'on: master', 'say what the reply must be'],
])('changing "%s" to "%s" is reported', (from, to, complaint) => {
  expect(compile(from, to).problems.map(formatProblem).join()).toContain(complaint);
});

test('a wrong port in a prompt or in a condition is reported', async () => {
  const files = Object.entries(FILES).map(([path, text]): [string, string] => [
    path,
    text.replace('7002> GET', '7003> GET').replace('did: kill, on: 7001', 'did: kill, on: 7011'),
  ]);
  const [lesson] = compileCourse(new Map(files)).course!.lessons;
  const problems = await checkLesson({ ...lesson, steps: lesson.steps.slice(0, 1) }, new Tally());
  expect(problems.map(formatProblem).join()).toMatch(
    /the prompt is 7002>.*names 7011|names 7011.*the prompt is 7002>/s,
  );
});

test("the learner's SHUTDOWN counts as a kill, and the grader's own kill does not", async () => {
  const alone = async (...lines: string[]) => (await gradeLines(exercise(0), lines)).checks[2].holds;
  const waiting = await alone(':freeze 7002', 'SET k v', 'SHUTDOWN NOSAVE');
  expect([await alone('PING'), await alone('SHUTDOWN NOSAVE NOW'), waiting]).toEqual([true, false, false]);
});

test('a failed check names the node, and a grader forgets what a rewind went back over', async () => {
  const { scenario } = exercise(0);
  const checks = [{ id: 'linked', value: { fact: 'link', on: 'replicas', is: 'up' } }] as const;
  const grader = new TerminalGrader({ scenario, checks, mistakes: [] });
  const lab = await labAfter(scenario, [':partition 7001 | 7003', ':wait 70s']);
  expect((await grader.grade(lab.log)).checks[0].found.en).toBe('replicas (7003): link to its master → "down"');
  await lab.enter(':rewind 1s');
  expect((await grader.grade(lab.log)).passed).toBe(true);
});
