import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { MAX_COST_PER_LAB } from '../../src/lab/traffic/budget.ts';
import { keyDraw } from '../../src/lab/traffic/keys.ts';
import { DEFAULT_WORKLOAD, type Workload } from '../../src/lab/traffic/workload.ts';
import { viewDashboard } from '../../src/lab/views/dashboard.ts';
import { viewMarkers, viewTimeline } from '../../src/lab/views/timeline.ts';
import { Random } from '../../src/world/random.ts';
import { say, startLab } from './support.ts';

const shopLab = (shop: Partial<Workload>, setup: string[] = []) =>
  startLab({
    setup,
    workloads: { shop: { ...DEFAULT_WORKLOAD, durationMs: 1000, mix: [{ weight: 1, send: ['GET k{key}'] }], ...shop } },
  });

const dashboardOf = async (lab: Lab, workload?: string) => (await viewDashboard(lab.run, { workload })).dashboard!;
const latest = async (lab: Lab) => (await dashboardOf(lab)).current.figures;

async function figuresOf(shop: Partial<Workload>, ...before: string[]) {
  const lab = await shopLab(shop);
  await say(lab, ...before, ':traffic shop');
  return latest(lab);
}

test.each([0.5, 1, 1.2])('with a skew of %d, the first key is drawn as often as Zipf says', (skew) => {
  const draw = keyDraw({ count: 100, pattern: 'zipf', skew }, new Random(1));
  const share = Array.from({ length: 50_000 }, draw).filter((key) => key === 1).length / 50_000;
  const weights = Array.from({ length: 100 }, (_, index) => (index + 1) ** -skew);
  expect(share).toBeCloseTo(1 / weights.reduce((a, b) => a + b), 2);
});

test('a run makes its rate and its bursts exactly, and its points add up to it', async () => {
  const lab = await shopLab({ bursts: [{ atMs: 550, requests: 300, overMs: 0 }] });
  await say(lab, ':traffic shop');
  const { points } = (await dashboardOf(lab)).current;
  expect(await latest(lab)).toMatchObject({ requests: 1300, timeouts: 0, errors: 0, hitRatio: 0 });
  expect(points.reduce((sum, { requests }) => sum + requests!, 0)).toBe(1300);
  expect(points.map(({ requests }) => requests! > 300).indexOf(true)).toBe(5);
});

test('a slow job makes requests time out, and SLOWLOG names its client', async () => {
  const lab = await shopLab({ timeoutMs: 3, happenings: [{ atMs: 500, do: 'KEYS *', client: 'report' }] }, [
    ':bulk 60000 SET s{n} x',
    'CONFIG SET slowlog-log-slower-than 3000',
  ]);
  expect(await say(lab, ':traffic shop', 'SLOWLOG GET 1')).toContain('"report"');
  expect((await latest(lab)).timeouts).toBeGreaterThan(0);
});

test('a cold cache overloads a small database, and the next run is compared with it', async () => {
  const lab = await shopLab({
    keys: { count: 100, pattern: 'sequential', skew: 1 },
    mix: [{ weight: 1, lookAside: 'p{key}' }],
    database: { latencyMs: 10, capacity: 2 },
  });
  expect(await say(lab, ':traffic shop', ':traffic shop')).toMatch(/this run +previous/);
  const { previous: cold, current: warm } = await dashboardOf(lab);
  expect(cold.figures.databaseQueue).toBeGreaterThan(50);
  expect(warm.figures).toMatchObject({ databaseReads: 0, hitRatio: 1 });
});

test('updates that keep the cache leave far more stale reads than updates that delete it', async () => {
  const stale = async (cache: 'keep' | 'delete') => {
    const mix = [
      { weight: 20, lookAside: 'p{key}' },
      { weight: 1, update: 'p{key}', cache },
    ];
    return (await figuresOf({ keys: { count: 20, pattern: 'uniform', skew: 1 }, mix })).staleReads!;
  };
  expect(await stale('keep')).toBeGreaterThan(3 * (await stale('delete')));
});

test('a crash refuses connections and loses the acknowledged writes', async () => {
  const happenings = [
    { atMs: 500, do: ':kill' },
    { atMs: 700, do: ':restart' },
  ];
  const { lostWrites, errorsByCode } = await figuresOf({
    mix: [{ weight: 1, send: ['INCR n'] }],
    kept: 'GET n',
    happenings,
  });
  expect(lostWrites).toBeCloseTo(500, -1);
  expect(errorsByCode.ECONNREFUSED).toBeCloseTo(200, -1);
});

test('a leak uses up maxclients, and locks a new client out', async () => {
  const lab = await shopLab({ leakEvery: 10, durationMs: undefined });
  expect(await say(lab, 'CONFIG SET maxclients 20', ':traffic start shop', ':wait 1s', 'CLIENT LIST')).toContain(
    'name=shop',
  );
  expect(await say(lab, ':traffic report')).toContain('ERR max number of clients reached');
});

test('traffic logs in if it has the password', async () => {
  expect((await figuresOf({}, 'CONFIG SET requirepass pw')).errorsByCode).toEqual({ NOAUTH: 1000 });
  expect((await figuresOf({ auth: 'pw' }, 'CONFIG SET requirepass pw')).errors).toBe(0);
});

test('evictions and memory are measured', async () => {
  const mix = [{ weight: 1, send: ['SET k{n} {bytes:5000}'] }];
  const figures = await figuresOf({ mix }, 'CONFIG SET maxmemory 3mb maxmemory-policy allkeys-lru');
  expect(figures.evictions).toBeGreaterThan(400);
  expect(figures.maxmemoryBytes).toBe(3 * 2 ** 20);
  expect(figures.usedBytes! / figures.maxmemoryBytes!).toBeCloseTo(1, 1);
  expect(figures.rssBytes).toBeGreaterThan(figures.usedBytes!);
});

test('a typed workload mixes by weight', async () => {
  const lab = await startLab();
  expect(Number(JSON.parse(await say(lab, ':traffic rate=2000 for=1s 3x INCR a | SET b "x|y"', 'GET a')))).toBeCloseTo(
    1500,
    -2,
  );
  expect(await say(lab, 'GET b')).toBe('"x|y"');
});

test.each([
  [':traffic nope', 'Name one of these workloads'],
  [':traffic steady', 'has no end'],
  [':traffic rate=0 GET a', 'rate=0 will not do'],
  [':traffic speed=1 GET a', 'no option speed'],
  [':traffic rate=5', 'Say what to send'],
  [':traffic GTE a', 'cannot send "GTE a"'],
  [':traffic call f()', 'no application'],
  [':traffic for=1d GET a', 'too much traffic'],
  [':traffic SET a {bytes:999999}', 'too much traffic'],
  [':traffic stop', 'No such traffic'],
])('%s is refused', async (line, reason) => {
  const lab = await startLab();
  expect(await say(lab, line)).toContain(reason);
  expect(lab.run.nowMs).toBe(0);
});

test('a long wait under traffic is refused, and traffic ends when the budget does', async () => {
  const lab = await startLab();
  expect(await say(lab, ':traffic start steady', ':wait 1d')).toContain('too much traffic');
  lab.run.traffic!.spent = MAX_COST_PER_LAB - 100;
  await lab.advance(86_400_000);
  expect(lab.run.traffic!.running).toEqual([]);
});

test('locked traffic cannot be stopped, and only the debrief shows its happenings', async () => {
  const happenings = [{ atMs: 100, everyMs: 500, do: 'CLIENT PAUSE 200' }];
  const lab = await shopLab({ locked: true, durationMs: undefined, timeoutMs: 50, happenings }, [
    ':traffic start shop',
    ':wait 1s',
  ]);
  for (const line of [':traffic stop', ':traffic start shop'])
    expect(await say(lab, line)).toContain('cannot be stopped');
  expect(viewMarkers(lab.run, { cursor: 0 }).markers.map(({ kind }) => kind)).toEqual(['input', 'input']);
  expect(viewTimeline(lab.run)).toMatchObject([
    { kind: 'trouble', atMs: -1000 },
    { kind: 'happening', atMs: -900, untilMs: -400, times: 2 },
    { kind: 'input' },
    { kind: 'input' },
  ]);
});

test('traffic replays exactly, however the clock was played and whoever looked on', async () => {
  const lab = await startLab();
  for (const line of [
    ':traffic start steady',
    ':freeze 150ms',
    'DBSIZE',
    ':restart',
    ':traffic for=1s INCR a',
    ':traffic stop',
  ]) {
    await lab.enter(line);
    for (const stepMs of [7, 33, 100]) await lab.advance(stepMs);
    await dashboardOf(lab);
  }
  const replayed = await Lab.start(lab.run.scenario, lab.log);
  expect(replayed.run.outputs).toEqual(lab.run.outputs);
  expect((await dashboardOf(replayed, 'steady')).current).toEqual((await dashboardOf(lab, 'steady')).current);
});

test('a client whose login is refused sends nothing as the default user', async () => {
  const lab = await shopLab({ auth: 'gone secret', rate: 10, mix: [{ weight: 1, send: ['SET k v'] }] });
  await say(lab, ':traffic shop');
  expect((await latest(lab)).errors).toBeGreaterThan(0);
  expect(await say(lab, 'EXISTS k')).toContain('(integer) 0');
});
