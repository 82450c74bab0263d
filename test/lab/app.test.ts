import { expect, test } from 'vitest';
import { parseCalls } from '../../src/lab/apps/call-syntax.ts';
import { codeLine } from '../../src/lab/apps/code-line.ts';
import { Lab } from '../../src/lab/lab.ts';
import { DEFAULT_WORKLOAD } from '../../src/lab/traffic/workload.ts';
import { viewDashboard } from '../../src/lab/views/dashboard.ts';
import { listKeys } from '../../src/lab/views/keys.ts';
import { statusOf } from '../../src/lab/views/status.ts';
import { say, startLab } from './support.ts';

const CODE = `import Redis from 'ioredis';
import { db } from './db';
const redis = new Redis();
export async function add(id: string) {
  const list = JSON.parse((await redis.get('list')) ?? '[]');
  await redis.set('list', JSON.stringify([...list, id]));
}
export async function price(id: number) {
  const cached = await redis.get('price:' + id);
  if (cached) return Number(cached);
  const [row] = await db.query('SELECT price FROM products WHERE id = ?', [id]);
  console.log('missed', id);
  await redis.set('price:' + id, row.price);
  return row.price;
}
export const pop = () => redis.brpop('jobs', 0);
export function fail() { throw new Error('no'); }
export async function spin() { for (;;); }
export function tick() { setInterval(() => {}, 10); }
`;

const database = {
  schema: 'CREATE TABLE products (id, price); INSERT INTO products VALUES (1, 100)',
  latencyMs: 10,
  capacity: 5,
};
const app = { instances: 2, database, code: CODE, fixed: false };
const appLab = (more = {}) => startLab({ app, latencyUs: 500, ...more });

test('arguments are JSON, with any quotes or none', () => {
  expect(parseCalls(`b f("a\\n", 'b', “c”, user:1, 007, -1.5, [null, true], {x: 1, "y": two words}); g &`)).toEqual([
    {
      instance: 'B',
      name: 'f',
      args: ['a\n', 'b', 'c', 'user:1', '007', -1.5, [null, true], { x: 1, y: 'two words' }],
    },
    { instance: undefined, name: 'g', args: [] },
  ]);
  for (const text of ['', 'f(1', 'f("a)', 'f(1) g', `f(${'['.repeat(99_999)}`])
    expect(() => parseCalls(text)).toThrow('Cannot read');
});

test('a call prints its steps, console output, result and time, on the server that the terminal sees', async () => {
  const lab = await appLab();
  expect(lab.run.app).toBeUndefined();
  expect(await say(lab, ':call price(1)')).toMatch(
    /^A {2}GET price:1 → \(nil\)\nA {2}SELECT .* id = 1 → \[\[100\]\]\nA {2}console.log: missed 1\nA {2}SET price:1 100 → OK\nA {2}price\(1\) ⇒ 100 \(13\.\d ms\)$/,
  );
  expect(await say(lab, 'GET price:1')).toBe('"100"');
});

test('calls joined by & race', async () => {
  expect(await say(await appLab(), ':call add(a) & add(b)', 'GET list')).toBe('"[\\"b\\"]"');
});

test('a waiting call frees the terminal, and its result or its loss is told later', async () => {
  const lab = await appLab();
  expect(await say(lab, ':call pop()')).toContain('Still running');
  expect(await say(lab, 'LPUSH jobs x')).toContain('pop() ⇒ ["jobs","x"]');
  expect(await say(lab, ':call B pop() &', ':kill b')).toContain('pop() was lost with instance B');
});

test.each([
  [[':call fail()'], '✗ Error: no at app.ts:17'],
  [[':call spin()'], 'Instance A stopped. Line 18'],
  [[':call nope()'], 'exports no function named nope'],
  [[':call C add(1)'], 'There is no instance C'],
  [[':call tick()', ':wait 1d'], 'The clock stopped after'],
  [[codeLine('export const = 1'), ':call add(1)'], 'Line 1: The code does not parse'],
  [[':code nonsense'], 'one JSON string'],
  [[':sql SELECT nope'], 'SQL error: no such column'],
  [[':kill 7000'], 'Write :kill or'],
  [[':freeze soon'], 'Write :freeze 5s'],
])('%j ends in a note, and the lab goes on', async (lines, note) => {
  const lab = await appLab();
  expect(await say(lab, ...lines)).toContain(note);
  expect(await say(lab, codeLine(CODE), ':call price(1)')).toContain('⇒ 100');
  lab.run.dispose();
});

test('SQL prints a table, and counts changed rows', async () => {
  const lab = await appLab();
  expect(await say(lab, ':sql UPDATE products SET price = 5')).toBe('(1 row changed)');
  expect(await say(lab, ':sql SELECT * FROM products')).toBe('id  price\n1   5');
});

test('the log holds unchanged code once and an edit as an edit, and undo takes a call with its code', async () => {
  const lab = await appLab();
  const edited = codeLine(CODE.replace('return row.price', 'return row.price * 2'));
  expect(await say(lab, codeLine(CODE), codeLine(CODE), edited, ':call price(1)')).toContain('⇒ 200');
  expect(lab.log.inputs.map(({ line }) => line.length < 30)).toEqual([false, true, true]);
  expect((await Lab.start(lab.run.scenario, lab.log)).run.outputs).toEqual(lab.run.outputs);
  expect(await say(lab, ':undo', ':call price(1)')).toContain('⇒ 100');
});

test('a fixed application runs from the start and keeps its code', async () => {
  const lab = await appLab({ app: { ...app, fixed: true, code: `${CODE}redis.incr('starts');` } });
  expect(await say(lab, 'GET starts')).toBe('"2"');
  expect(await say(lab, codeLine(''))).toContain('fixed');
});

test('panels, terminals and instances outlive a killed server', async () => {
  const lab = await appLab();
  await say(lab, ':call add(a)', ':kill');
  expect(statusOf(lab.run)).toMatchObject({ server: 'dead', keyCounts: Array(16).fill(0) });
  expect(listKeys(lab.run, { db: 0, filter: '', cursor: 0, limit: 9 }).rows).toEqual([]);
  expect(await say(lab, ':restart', 'DBSIZE')).toBe('(integer) 0');
  await say(lab, ':call add(b)');
  expect(statusOf(lab.run).changes).toEqual([{ db: 0, key: 'list', event: 'set' }]);
});

test("a freeze holds replies back, and an earlier freeze's time does not end a later one", async () => {
  const lab = await startLab();
  expect(await say(lab, ':freeze 1s', ':freeze', 'PING', ':wait 2s')).not.toContain('PONG');
  expect(await say(lab, ':thaw')).toContain('PONG');
});

test('traffic calls the code, and counts the reads that an update left stale', async () => {
  const shop = {
    ...DEFAULT_WORKLOAD,
    rate: 20,
    durationMs: 2000,
    mix: [{ weight: 1, call: 'price(1)', fresh: 'SELECT price FROM products' }],
    happenings: [{ atMs: 1000, do: ':sql UPDATE products SET price = 7' }],
  };
  const lab = await appLab({ workloads: { shop } });
  await say(lab, ':call price(1)', ':traffic shop');
  expect((await viewDashboard(lab.run, {})).dashboard?.current.figures).toMatchObject({
    requests: 40,
    staleReads: 20,
    hitRatio: 1,
  });
});

test(':thaw all wakes whatever is frozen, and nothing that is dead', async () => {
  const lab = await appLab();
  expect(await say(lab, ':thaw all')).toBe('Nothing is frozen.');
  const said = await say(lab, ':freeze A', ':freeze B', ':kill B', ':freeze', ':thaw ALL');
  expect(said).toMatch(/^[^\n]*Redis[^\n]* runs again\.\nInstance A runs again\.$/);
});
