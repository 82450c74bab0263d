import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { WorkLimitError } from '../../src/lab/run.ts';
import { EMPTY_LOG, playgroundScenario } from '../../src/lab/scenario.ts';
import { completeKeys, listKeys } from '../../src/lab/views/keys.ts';
import { probe } from '../../src/lab/views/probe.ts';
import { viewValue } from '../../src/lab/views/value.ts';

const SCENARIO = { ...playgroundScenario(7, Date.UTC(2030, 0, 1), 'UTC'), stepMs: 100 };

async function labWith(...lines: string[]) {
  const lab = await Lab.start(SCENARIO);
  for (const line of lines) await lab.enter(line);
  return lab;
}

const read = async (lab: Lab, line: string) => (await probe(lab.run, line)).value;
const lastNote = (lab: Lab) => lab.run.outputs.findLast((output) => output.kind === 'note')?.text.en;

const BUSY_SESSION = [
  ':bulk 500 SADD s {random:1000}',
  'SPOP s 3',
  'SET t v PX 250',
  'XADD x * a 1',
  ':client 2',
  'BLPOP q 2',
  'RANDOMKEY',
  ':client 1',
  'HSET h a 1 b 2',
  'HPEXPIRE h 150 FIELDS 1 a',
  ':wait 3s',
  'OBJECT IDLETIME s',
  'SRANDMEMBER s 5',
  'INFO stats',
];

test('a log replays to the same output, whether or not panels looked on', async () => {
  const watched = await Lab.start(SCENARIO);
  for (const line of BUSY_SESSION) {
    await watched.enter(line);
    await watched.advance(37);
    for (const { key } of listKeys(watched.run, { db: 0, filter: '', cursor: 0, limit: 50 }).rows)
      await viewValue(watched.run, { db: 0, key });
  }
  const replayed = await Lab.start(SCENARIO, JSON.parse(JSON.stringify(watched.log)));
  expect(replayed.run.outputs).toEqual(watched.run.outputs);
  expect(replayed.run.outputs.length).toBeGreaterThan(20);
});

test('undo takes back one input and the time it took, in whichever client', async () => {
  const lab = await labWith('SET k v EX 10', ':wait 1m');
  await lab.enter('SET other 1', 2);
  await lab.enter(':undo');
  expect(await read(lab, 'DBSIZE')).toBe('0');
  await lab.enter(':UNDO');
  expect(await read(lab, 'TTL k')).toBe('10');
  expect(lab.log.inputs.map(({ line }) => line)).toEqual(['SET k v EX 10']);
});

test('a reset can be undone, even a double one and after a reload', async () => {
  const lab = await Lab.start(SCENARIO, (await labWith('SET k v', ':reset', ':reset')).log);
  expect(await read(lab, 'GET k')).toBe(null);
  await lab.enter(':undo');
  expect(await read(lab, 'GET k')).toBe('v');
});

test('waiting a year in an idle world runs next to no events, yet keys expire', async () => {
  const lab = await labWith('SET k v EX 100');
  const before = lab.run.world.clock.eventsRun;
  await lab.enter(':wait 365d');
  // The expiry and the end of its cycle, and for the one snapshot its rule's timer, the fork's pause and the child's end.
  expect(lab.run.world.clock.eventsRun - before).toBe(5);
  expect(lab.run.server.databases[0].table.size).toBe(0);
});

test('a repeated line finishes before the next input', async () => {
  expect(await read(await labWith('1000 INCR n'), 'GET n')).toBe('1000');
});

test('bulk data is the same whatever came before, and goes to the selected database', async () => {
  const line = ':bulk 3,000 RPUSH l {n}:{random:50}';
  const [plain, later] = [await labWith(line), await labWith('SADD s a b', 'SPOP s', line)];
  expect(await read(plain, 'LLEN l')).toBe('3000');
  expect(await read(later, 'LRANGE l 0 -1')).toEqual(await read(plain, 'LRANGE l 0 -1'));
  expect((await labWith('SELECT 3', ':bulk 10 SET k{n} v')).run.server.databases[3].table.size).toBe(10);
});

test.each([
  [':wait 10', 'with its unit'],
  [':wait -1s', 'with its unit'],
  [':wait 99999d', '100 years'],
  [':client 9', 'from 1 to 4'],
  [':bulk SET k v', 'a count and a command'],
  [':bulk 9999999 SET k v', 'at most 2,000,000'],
  [':bulk 5 BLPOP l 0', 'never block'],
  [':bulk 5 SET k', 'wrong number of arguments'],
  [':undo 2', 'takes nothing'],
  [':constructor', 'No such control'],
])('%s is refused with its cause', async (line, cause) => {
  expect(lastNote(await labWith(line))).toContain(cause);
});

test('a lab with a work limit stops in the middle of a bulk input', async () => {
  const lab = await Lab.start(SCENARIO, EMPTY_LOG, { maxWork: 10_000 });
  await expect(lab.enter(':bulk 2000000 SET k{n} v')).rejects.toThrow(WorkLimitError);
  expect(lab.run.server.databases[0].table.size).toBeLessThan(50_000);
});

test.each([30, 5000])('paging through %i keys shows each once', async (count) => {
  const { run } = await labWith(`:bulk ${count} SET user:{n} v`);
  const names: string[] = [];
  for (let cursor: number | undefined = 0; cursor !== undefined; ) {
    const page = listKeys(run, { db: 0, filter: 'user', cursor, limit: count / 10 });
    names.push(...page.rows.map(({ name }) => name));
    cursor = page.next;
  }
  expect([names.length, new Set(names).size]).toEqual([count, count]);
  expect(completeKeys(run, 0, 'user:2').every((key) => key.startsWith('user:2'))).toBe(true);
});

test.each([
  ['SET k "한글 \\x1b"', { kind: 'text', text: '\\xed\\x95\\x9c\\xea\\xb8\\x80 \\x1b' }],
  ['SET k 한글', { kind: 'text', text: '한글' }],
  ['SETBIT k 9 1', { kind: 'bitmap', bytes: Uint8Array.of(0, 64), setBits: 1 }],
  ['PFADD k a b', { kind: 'hyperloglog', estimate: 2, dense: false }],
  ['RPUSH k a b', { kind: 'list', items: ['a', 'b'] }],
  ['SADD k a', { kind: 'set', items: ['a'] }],
  [
    'HSETEX k PXAT 4102444800000 FIELDS 1 f v',
    { kind: 'hash', fields: [{ field: 'f', value: 'v', expiresAtMs: 4102444800000 }] },
  ],
  ['ZADD k 1.5 a', { kind: 'zset', members: [{ member: 'a', score: '1.5' }] }],
  [
    'GEOADD k 127 37.5 a',
    { kind: 'geo', places: [{ member: 'a', longitude: expect.closeTo(127), latitude: expect.closeTo(37.5) }] },
  ],
  ['XADD k 1-1 f v', { kind: 'stream', entries: [{ id: '1-1', fields: [['f', 'v']] }] }],
])('after %s the key has a fitting picture', async (line, picture) => {
  expect((await viewValue((await labWith(line)).run, { db: 0, key: 'k' }))?.picture).toMatchObject(picture);
});
