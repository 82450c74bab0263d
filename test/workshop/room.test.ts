import { expect, test } from 'vitest';
import { commonestFailure, histogram } from '../../src/protocol/grid.ts';
import { MAX_MESSAGE_BYTES } from '../../src/protocol/workshop.ts';
import { handInOf, randomHex, until } from '../support/workshop.ts';
import { classroom, EXERCISE, graded, RIGHT, WRONG } from './setup.ts';

const { start } = classroom();
const room = await start('room.sqlite');
const teacher = await room.teach();

const handIn = (page, answer, rest = {}, exercise = EXERCISE) =>
  page.ask({ type: 'handIn', handIn: handInOf(exercise, answer, rest) });
const lastRoom = (page) => page.events.findLast(({ type }) => type === 'room').room;

test('a learner fails, raises a flag and passes, and no later failure takes the pass away', async () => {
  const kim = await room.join('Kim');
  await kim.ask({ type: 'presence', place: { lesson: 'expiry', exercise: EXERCISE }, readyPercent: 100 });
  const inputs = [{ atMs: 0, line: WRONG }];
  await handIn(kim, inputs);
  await kim.ask({ type: 'flag', stuck: { exercise: EXERCISE, note: 'EX?' } });
  expect(await graded(teacher, kim.id)).toMatchObject({
    status: 'failed',
    failures: [{ kind: 'mistake', id: 'minutes' }],
  });
  await until(() => teacher.learners.get(kim.id).stuck);
  expect(teacher.learners.get(kim.id)).toMatchObject({ online: true, readyPercent: 100, stuck: { note: 'EX?' } });
  const latest = await teacher.ask({ type: 'latestAttempt', learner: kim.id, exercise: EXERCISE });
  expect(latest.handIn.work).toEqual({ answer: inputs });

  await handIn(kim, RIGHT, { claimsPass: true });
  await kim.ask({ type: 'viewSolution', exercise: EXERCISE });
  await handIn(kim, WRONG);
  expect(await graded(teacher, kim.id, 3)).toMatchObject({ status: 'passed', attempts: 3 });
  kim.socket.close();
  await until(() => !teacher.learners.get(kim.id).online);
  expect(teacher.learners.get(kim.id).stuck).toBeNull();
});

test('a pass after viewing the solution is marked, even if the hand-in denies it', async () => {
  const lee = await room.join('Lee');
  await lee.ask({ type: 'viewSolution', exercise: EXERCISE });
  await handIn(lee, RIGHT);
  expect((await graded(lee, lee.id)).status).toBe('passed-after-solution');
});

test('a forged pass is disputed, and a hand-in has no place for a verdict, a scenario or another learner', async () => {
  const forger = await room.join('Forger');
  await handIn(forger, WRONG, { claimsPass: true });
  expect((await graded(teacher, forger.id)).status).toBe('disputed');
  for (const extra of [{ passed: true }, { learner: 'x' }, { work: { answer: '', scenario: { setup: [RIGHT] } } }])
    await expect(handIn(forger, '', extra)).rejects.toThrow('malformed');
  await expect(handIn(forger, '', {}, 'constructor')).rejects.toThrow('not-found');
});

test('the commonest failure counts learners, not attempts', async () => {
  const pages = await Promise.all(['A', 'B', 'C'].map((name) => room.join(name)));
  const answers = [['5', '5', '5'], ['0'], ['0', '-1']];
  for (const [at, page] of pages.entries()) {
    for (const answer of answers[at]) await handIn(page, answer, {}, 'ttl-after-set');
    await graded(teacher, page.id, answers[at].length, 'ttl-after-set');
  }
  const worst = commonestFailure([...teacher.cells.values()], 'ttl-after-set');
  expect(worst).toEqual({ value: { kind: 'answer', id: '0' }, learners: 2 });
});

test('names that look alike are told apart, and joining twice with one token makes one learner', async () => {
  const first = await room.join('박지우');
  const names = [];
  for (const name of ['박지우'.normalize('NFD'), ' 박지우\u202e\n', '박지우 (2)'])
    names.push((await room.join(name)).welcome.you.name);
  expect(names).toEqual(['박지우 (2)', '박지우 (3)', '박지우 (2) (2)']);
  expect((await room.join('박지우', first.token, ` ${room.code.toLowerCase()}`)).id).toBe(first.id);
  for (const name of ['', '\u200b\u3164', 'x'.repeat(41)]) await expect(room.join(name)).rejects.toThrow('malformed');
});

test('a rejoin code brings back results and every backed-up record on another device', async () => {
  const laptop = await room.join('Traveller');
  await handIn(laptop, RIGHT);
  const kept = ['a', 'b', 'c'].map((id) => ({ key: `draft:${id}`, value: `\0한${id.repeat(400_000)}` }));
  for (const record of [...kept, { key: 'draft:d', value: 'old' }, { key: 'draft:d', value: null }])
    await laptop.ask({ type: 'backUp', records: [record] });
  await graded(laptop, laptop.id);
  const token = randomHex();
  const phone = await room.enter({ type: 'rejoin', version: 1, rejoinCode: laptop.welcome.rejoinCode, token });
  expect(phone.welcome).toMatchObject({ you: { id: laptop.id }, cells: [{ status: 'passed' }] });
  const first = await phone.ask({ type: 'restore', after: '' });
  const second = await phone.ask({ type: 'restore', after: first.at(-1).key });
  expect([...first, ...second]).toEqual(kept);
  expect((await room.resume(token)).welcome.you.id).toBe(laptop.id);
  expect(await (await room.join('Other')).ask({ type: 'restore', after: '' })).toEqual([]);
});

test('the instructor plans, calls, hides solutions, locks the room and asks it a question', async () => {
  const [ann, bob] = [await room.join('Ann'), await room.join('=1+1')];
  await teacher.ask({ type: 'plan', lessons: ['lists'], agenda: null });
  await teacher.ask({ type: 'call', place: { lesson: 'lists' } });
  await teacher.ask({ type: 'set', solutionsHidden: true, locked: true });
  await expect(room.join('Late')).rejects.toThrow('locked');
  await teacher.ask({ type: 'set', locked: false });
  await teacher.ask({ type: 'ask', text: '속도는?', options: ['@빠름', '느림'] });
  const { question } = lastRoom(teacher);
  const answer = (page, answer) => page.ask({ type: 'answer', question: question.id, answer });
  for (const [page, text] of [
    [ann, '느림'],
    [ann, '@빠름'],
    [bob, '@빠름'],
  ])
    await answer(page, text);
  await expect(answer(ann, 'neither')).rejects.toThrow('not-found');
  expect(lastRoom(ann)).toMatchObject({ lessons: ['lists'], call: { number: 1 }, solutionsHidden: true, question });
  await until(() => teacher.learners.get(bob.id)?.answers[question.id]);
  expect(histogram(question, [...teacher.learners.values()]).map(({ learners }) => learners)).toEqual([2, 0]);
  await teacher.ask({ type: 'closeQuestion' });
  await expect(answer(ann, '느림')).rejects.toThrow('question-closed');

  const csv = await teacher.ask({ type: 'export' });
  expect(csv).toMatch(/^\uFEFF"name",.*"jump-the-queue",.*"속도는\?"\r\n/);
  expect(csv).toMatch(/\r\n"'=1\+1",0,0,0,.*"'@빠름"\r\n/);
  const files = await ann.ask({ type: 'files', language: 'ko' });
  expect(files[0].path).toBe(`course/lessons/lists.ko.json?v=${ann.welcome.courseVersion}`);
  expect(files.at(-1)).toMatchObject({ path: 'assets/monaco-editor-1.js', editor: true });
});

test("a learner cannot steer, and hears nothing of another's work", async () => {
  const [curious, other] = [await room.join('Curious'), await room.join('Private')];
  await handIn(other, WRONG);
  await graded(other, other.id);
  const requests = [
    { type: 'export' },
    { type: 'deleteRoom' },
    { type: 'latestAttempt', learner: other.id, exercise: EXERCISE },
    { type: 'teach', version: 1, secret: room.code },
  ];
  for (const request of requests) await expect(curious.ask(request)).rejects.toThrow('forbidden');
  await expect(room.enter({ type: 'export' })).rejects.toThrow('forbidden');
  expect(JSON.stringify([curious.welcome, curious.events])).not.toMatch(
    new RegExp(`${other.id}|Private|${room.secret}`),
  );
});

test('a wrong token, code, secret or version is refused, and so is a removed learner', async () => {
  await expect(room.resume(randomHex())).rejects.toThrow('wrong-token');
  await expect(room.join('X', randomHex(), '111111')).rejects.toThrow('wrong-code');
  await expect(room.enter({ type: 'rejoin', version: 1, rejoinCode: room.code, token: randomHex() })).rejects.toThrow(
    'wrong-code',
  );
  await expect(room.enter({ type: 'resume', version: 2 })).rejects.toThrow('version');
  const gone = await room.join('Gone');
  await expect(room.teach(gone.token)).rejects.toThrow('wrong-secret');
  await handIn(gone, 'PING');
  await teacher.ask({ type: 'remove', learner: gone.id });
  await until(() => gone.closeCode);
  expect(gone.events.at(-1)).toEqual({ type: 'refused', reason: 'removed' });
  expect(teacher.learners.has(gone.id)).toBe(false);
  await expect(room.resume(gone.token)).rejects.toThrow('wrong-token');
});

test('an oversized message, nonsense or a flood ends that connection and no other', async () => {
  const [big, babbler, flooder] = await Promise.all(['Big', 'Babbler', 'Flooder'].map((name) => room.join(name)));
  await expect(handIn(big, 'x'.repeat(MAX_MESSAGE_BYTES))).rejects.toThrow('closed 1009');
  babbler.socket.send('['.repeat(100_000));
  await expect(babbler.ask({ type: 'ping' })).rejects.toThrow('closed 1008');
  const flood = await Promise.allSettled(Array.from({ length: 10_000 }, () => flooder.ask({ type: 'ping' })));
  expect(flood.find(({ status }) => status === 'rejected').reason.message).toBe('too-fast');
  expect(await teacher.ask({ type: 'ping' })).toBeNull();
});

test('backups stop at their limit, and a page that reads nothing is cut off', async () => {
  const hoarder = await room.join('Hoarder');
  const backUp = (key, value = 'x'.repeat(1_000_000)) => hoarder.ask({ type: 'backUp', records: [{ key, value }] });
  for (let count = 0; count < 16; count++) await backUp(`k${count}`);
  await expect(backUp('more')).rejects.toThrow('storage-full');
  await backUp('k0', null);
  await backUp('more');
  hoarder.socket.pause();
  const unread = Promise.allSettled(Array.from({ length: 40 }, () => hoarder.ask({ type: 'restore', after: '' })));
  await until(() => teacher.learners.get(hoarder.id)?.online === false, 20_000);
  hoarder.socket.resume();
  await unread;
  expect(hoarder.closeCode).toBe(1006);
});
