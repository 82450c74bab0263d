import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireSyllabus } from '../src/cli/workshop-course.ts';
import type { Exercise } from '../src/course/exercise.ts';
import { solveQuestion } from '../src/course/grading/questions.ts';
import { hasPassed } from '../src/protocol/grid.ts';
import type { HandIn } from '../src/protocol/hand-in.ts';
import { MAX_MESSAGE_BYTES, type Overview } from '../src/protocol/workshop.ts';
import { handInOf, type Page, randomHex, until, Workshop } from '../test/support/workshop.ts';
import { type Findings, markdownTable, whole } from './table.ts';

const LEARNERS = 200;
const LESSONS = ['keys-and-strings', 'expiry'];
/** A verdict on code costs as much as a hundred others, so only every tenth learner gets this far. */
const CODE_EXERCISE = 'read-nickname';
const MAX_PAUSE_MS = 1000;
const MAX_DASHBOARD_WAIT_MS = 1000;
const GRADING_LIMIT_MS = 600_000;

interface Learner {
  readonly token: string;
  readonly handIns: readonly HandIn[];
  id: string;
  acknowledged: number;
}

/** A wrong attempt and then a right one, each unlike anyone else's except for a question's right answer. */
async function attemptsAt(exercise: Exercise, number: number): Promise<HandIn[]> {
  const pair = (wrong: HandIn['work']['answer'], right: HandIn['work']['answer']): HandIn[] => [
    handInOf(exercise.id, wrong),
    handInOf(exercise.id, right, { claimsPass: true }),
  ];
  if (exercise.kind === 'code') return pair(`${exercise.starter}\n// ${number}`, `${exercise.solution}\n// ${number}`);
  if (exercise.kind !== 'terminal') return pair(`guess-${number}`, await solveQuestion(exercise));
  const own = `ECHO learner-${number}`;
  return pair([{ atMs: 0, line: own }], [own, ...exercise.solution].join('\n'));
}

async function makeLearners(): Promise<Learner[]> {
  const { syllabus } = requireSyllabus();
  const learners: Learner[] = [];
  for (let number = 0; number < LEARNERS; number++) {
    const handIns: HandIn[] = [];
    for (const id of [...syllabus.exercisesOf(LESSONS), ...(number % 10 === 0 ? [CODE_EXERCISE] : [])])
      handIns.push(...(await attemptsAt(syllabus.exercises.get(id)!, number)));
    learners.push({ token: randomHex(), handIns, id: '', acknowledged: 0 });
  }
  return learners;
}

/** Repeats what was acknowledged before, as if the replies had been lost, and goes on until done or cut off. */
async function work(workshop: Workshop, learner: Learner, waitsMs: number[]): Promise<void> {
  try {
    const page = await workshop.join('Learner', learner.token);
    learner.id = page.id;
    for (const [at, handIn] of learner.handIns.entries()) {
      if (at >= learner.acknowledged) await sleep(Math.random() * MAX_PAUSE_MS);
      await timed(() => page.ask({ type: 'handIn', handIn }), waitsMs);
      learner.acknowledged = Math.max(learner.acknowledged, at + 1);
    }
  } catch (error) {
    if (!workshop.process.killed) throw error;
  }
}

async function timed(action: () => Promise<unknown>, waitsMs: number[]): Promise<void> {
  const startMs = performance.now();
  await action();
  waitsMs.push(performance.now() - startMs);
}

/** Times how long a change by one learner takes to show on the dashboard, again and again. */
async function watch(workshop: Workshop, waitsMs: number[]): Promise<Page & { welcome: Overview }> {
  const dashboard = await workshop.teach();
  const probe = await workshop.join('Probe');
  const measure = async (readyPercent: number): Promise<void> => {
    await probe.ask({ type: 'presence', place: null, readyPercent });
    await until(() => dashboard.learners.get(probe.id)?.readyPercent === readyPercent || dashboard.closeCode);
  };
  const loop = async (): Promise<void> => {
    for (let count = 1; ; count++) await timed(() => measure(count % 100), waitsMs);
  };
  // It ends when the server does.
  loop().catch(() => {});
  return dashboard;
}

async function refusals(workshop: Workshop): Promise<Record<string, [string, string]>> {
  const reasonOf = (request: Promise<unknown>): Promise<string> =>
    request.then(
      () => 'accepted',
      ({ message }) => message,
    );
  const forger = await workshop.join('Forger');
  await forger.ask({ type: 'handIn', handIn: handInOf('token-with-ttl', 'PING', { claimsPass: true }) });
  await until(() => forger.cells.size > 0);
  const oversized = handInOf('token-with-ttl', 'x'.repeat(MAX_MESSAGE_BYTES));
  return {
    'A forged pass': [[...forger.cells.values()][0]!.status, 'disputed'],
    'A wrong token': [await reasonOf(workshop.resume(randomHex())), 'wrong-token'],
    'An oversized message': [await reasonOf(forger.ask({ type: 'handIn', handIn: oversized })), 'closed 1009'],
  };
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

function spread(waitsMs: readonly number[]): string {
  const sorted = waitsMs.toSorted((a, b) => a - b);
  return [0.5, 0.99, 1].map((share) => whole(sorted[Math.ceil(sorted.length * share) - 1]!)).join(' / ');
}

async function runClass(start: () => Promise<Workshop>): Promise<Findings> {
  const learners = await makeLearners();
  const total = sum(learners.map(({ handIns }) => handIns.length));
  const acknowledged = (): number => sum(learners.map((learner) => learner.acknowledged));
  const [replyMs, dashboardMs]: [number[], number[]] = [[], []];

  const first = await start();
  const startMs = performance.now();
  await watch(first, dashboardMs);
  const working = Promise.all(learners.map((learner) => work(first, learner, replyMs)));
  await until(() => acknowledged() > total / 2);
  await first.stop('SIGKILL');
  await working;
  const atKill = acknowledged();

  const second = await start();
  const dashboard = await watch(second, dashboardMs);
  const found = dashboard.welcome.cells;
  const storedOf = (id: string): number => sum(found.map((cell) => (cell.learner === id ? cell.attempts : 0)));
  const lost = sum(learners.map(({ id, acknowledged }) => Math.max(acknowledged - storedOf(id), 0)));
  await Promise.all(learners.map((learner) => work(second, learner, replyMs)));
  const cells = () => [...dashboard.cells.values()];
  await until(() => sum(cells().map(({ attempts, waiting }) => attempts - waiting)) >= total, GRADING_LIMIT_MS);
  const seconds = (performance.now() - startMs) / 1000;
  const stored = (await second.teach()).welcome.cells;

  const checks: Record<string, [string | number, string | number]> = {
    'Acknowledged, but lost by the kill': [lost, 0],
    'Counted twice': [sum(stored.map(({ attempts }) => attempts)) - total, 0],
    'Passes on the dashboard': [cells().filter(hasPassed).length, total / 2],
    ...(await refusals(second)),
  };
  const rows = [
    [`Hand-ins by ${LEARNERS} learners`, whole(total)],
    ['Acknowledged at the kill', whole(atKill)],
    ['Of those, graded after the restart', whole(sum(found.map(({ waiting }) => waiting)))],
    ['Seconds until all were graded, with the restart', seconds.toFixed(1)],
    ['Acknowledgement, ms (median / p99 / worst)', spread(replyMs)],
    ['A change reaches the dashboard, ms', spread(dashboardMs)],
    ...Object.entries(checks).map(([name, [value]]) => [name, String(value)]),
  ];
  const misses = Object.entries(checks).flatMap(([name, [value, due]]) =>
    value === due ? [] : `${name}: ${value}, not ${due}`,
  );
  if (Math.max(...dashboardMs) > MAX_DASHBOARD_WAIT_MS)
    misses.push(`the dashboard lagged over ${MAX_DASHBOARD_WAIT_MS} ms`);
  return { table: markdownTable(['Workshop', 'Measured'], rows), misses };
}

/** A large class hands in work over loopback, and its server is killed halfway. */
export async function workshop(): Promise<Findings> {
  const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-bench-'));
  const started: Workshop[] = [];
  try {
    return await runClass(async () => {
      started.push(await Workshop.start('--data', path.join(folder, 'room.sqlite')));
      return started.at(-1)!;
    });
  } finally {
    await Promise.all(started.map((each) => each.stop()));
    rmSync(folder, { recursive: true });
  }
}
