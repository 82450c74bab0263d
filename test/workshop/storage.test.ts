import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { Store } from '../../src/workshop/store.ts';
import { handInOf, until } from '../support/workshop.ts';
import { classroom, ENDLESS, EXERCISE, graded, keydojo, RIGHT, WRONG } from './setup.ts';

const { at, start } = classroom();
const FIXTURE = 'test/fixtures/workshop/room-v1.sqlite';

test('after SIGKILL the same links work, every acknowledged hand-in is graded, and none counts twice', async () => {
  const before = await start('killed.sqlite', '--agenda', 'expiry');
  const kim = await before.join('Kim');
  const handIns = Array.from({ length: 30 }, (_, count) =>
    handInOf(EXERCISE, `ECHO ${count}\n${count === 9 ? RIGHT : WRONG}`),
  );
  await Promise.all(handIns.slice(0, 10).map((handIn) => kim.ask({ type: 'handIn', handIn })));
  const inFlight = Promise.allSettled(handIns.slice(10).map((handIn) => kim.ask({ type: 'handIn', handIn })));
  await before.stop('SIGKILL');
  const acknowledged = 10 + (await inFlight).filter(({ status }) => status === 'fulfilled').length;

  const after = await start('killed.sqlite');
  expect([after.code, after.secret]).toEqual([before.code, before.secret]);
  const teacher = await after.teach();
  expect(teacher.welcome.room.lessons).toEqual(['expiry']);
  expect(teacher.welcome.cells[0].attempts).toBeGreaterThanOrEqual(acknowledged);
  expect((await graded(teacher, kim.id)).status).toBe('passed');
  const back = await after.resume(kim.token);
  await Promise.all(handIns.map((handIn) => back.ask({ type: 'handIn', handIn })));
  await graded(teacher, kim.id, 30);
  expect((await after.teach()).welcome.cells).toMatchObject([{ attempts: 30, status: 'passed' }]);
});

test('the same command resumes with the lessons chosen on the dashboard, and another agenda replaces them', async () => {
  const first = await start('replanned.sqlite', '--agenda', 'expiry');
  await (await first.teach()).ask({ type: 'plan', lessons: ['lists'], agenda: null });
  await first.stop('SIGKILL');
  const same = await start('replanned.sqlite', '--agenda', 'expiry');
  expect((await same.teach()).welcome.room.lessons).toEqual(['lists']);
  await same.stop('SIGKILL');
  const other = await start('replanned.sqlite', '--agenda', 'lists,expiry');
  expect((await other.teach()).welcome.room.lessons).toEqual(['lists', 'expiry']);
});

test('an answer that never ends is stopped, in a room and in keydojo grade', async () => {
  const room = await start('endless.sqlite', '--time-limit', '1');
  const kim = await room.join('Kim');
  await kim.ask({ type: 'handIn', handIn: handInOf(EXERCISE, ENDLESS) });
  expect((await graded(kim, kim.id)).failures).toEqual([{ kind: 'ungradable', id: 'time' }]);
  writeFileSync(at('endless.txt'), ENDLESS);
  expect(keydojo('grade', EXERCISE, at('endless.txt'), '--course', at('course'), '--time-limit', '1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('more than 1 s'),
  });
});

test('an answer that exhausts memory ends its grader, and not the room', async () => {
  const room = await start('greedy.sqlite', '--heap-limit', '64');
  const kim = await room.join('Kim');
  const greedy = ':bulk 300 SET big:{n} {bytes:999999}';
  for (const answer of [greedy, RIGHT]) await kim.ask({ type: 'handIn', handIn: handInOf(EXERCISE, answer) });
  expect(await graded(kim, kim.id, 2)).toMatchObject({
    status: 'passed',
    failures: [{ kind: 'ungradable', id: 'memory' }],
  });
});

test('removing a learner and deleting the room leave nothing of them on disk', async () => {
  const room = await start('erased.sqlite');
  const teacher = await room.teach();
  const pages = [await room.join('Zebra'), await room.join('Walrus')];
  for (const page of pages) {
    const text = `${page.welcome.you.name} `.repeat(3000);
    await page.ask({ type: 'handIn', handIn: handInOf(EXERCISE, text) });
    await page.ask({ type: 'backUp', records: [{ key: 'draft:1', value: text }] });
  }
  const onDisk = () =>
    readdirSync(at('.'))
      .filter((name) => name.startsWith('erased'))
      .map((name) => readFileSync(at(name), 'latin1'))
      .join();
  await teacher.ask({ type: 'remove', learner: pages[0].id });
  expect([/Zebra/.test(onDisk()), /Walrus/.test(onDisk())]).toEqual([false, true]);
  await teacher.ask({ type: 'deleteRoom' });
  await until(() => room.process.exitCode === 0 && pages[1].closeCode);
  expect(pages[1].events.at(-1).reason).toBe('deleted');
  expect(new RegExp(`Walrus|${room.secret}`).test(onDisk())).toBe(false);
});

test('a room of format 1 opens whole, and --new keeps it beside the new one', async () => {
  copyFileSync(FIXTURE, at('old.sqlite'));
  const old = await start('old.sqlite');
  const page = await old.resume('0123456789abcdef0123456789abcdef');
  expect(page.welcome).toMatchObject({
    room: { lessons: ['expiry'], question: { text: 'Too fast?' } },
    you: { name: '김하늘', stuck: { note: 'why -1?' } },
    cells: [{ exercise: EXERCISE, status: 'passed', attempts: 2 }],
  });
  expect(await page.ask({ type: 'restore', after: '' })).toEqual([{ key: 'draft:1', value: '{"answer":"-2"}' }]);
  await old.stop();

  const fresh = await start('old.sqlite', '--new');
  expect(fresh.secret).not.toBe(old.secret);
  expect((await fresh.teach()).welcome.learners).toEqual([]);
  const kept = /earlier room is kept in (.*)\.\n/.exec(fresh.output)[1];
  const { stdout } = keydojo('workshop', 'results', '--data', kept, '--course', at('course'), '--csv', at('old.csv'));
  expect(stdout).toMatch(/김하늘 1\/4 +✓ · · ·/);
  expect(readFileSync(at('old.csv'), 'utf8')).toContain('"김하늘",1,0,2,"passed","","","","yes"');
  expect(keydojo('workshop', 'delete', '--data', kept).status).toBe(0);
  expect(readFileSync(kept).includes('김하늘')).toBe(false);
});

test('a file that is not ours, or is newer, is refused and left as it was', () => {
  writeFileSync(at('notes.txt'), 'name,passed\n'.repeat(20));
  new Sqlite(at('foreign.sqlite')).exec('CREATE TABLE room (record)');
  copyFileSync(FIXTURE, at('newer.sqlite'));
  new Sqlite(at('newer.sqlite')).exec('PRAGMA user_version = 2');
  for (const [name, cause] of [
    ['notes.txt', 'not a Keydojo results file'],
    ['foreign.sqlite', 'not a Keydojo results file'],
    ['newer.sqlite', 'newer Keydojo (format 2'],
  ]) {
    const bytes = readFileSync(at(name));
    expect(() => new Store(at(name))).toThrow(cause);
    expect(readFileSync(at(name)).equals(bytes)).toBe(true);
  }
  expect(() => new Store(at('missing/room.sqlite'))).toThrow('its folder does not exist');
});
