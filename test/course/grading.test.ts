import { expect, test } from 'vitest';
import type { Condition, OptionQuestion } from '../../src/course/exercise.ts';
import { gradeQuestion, solveQuestion } from '../../src/course/grading/questions.ts';
import { gradeLines, labAfter, TerminalGrader } from '../../src/course/grading/terminal.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';

const scenario = { ...playgroundScenario(1, Date.UTC(2030, 0, 1), 'UTC'), stepMs: 100, setup: ['SET given 1'] };
const taskOf = (value: Condition) => ({ scenario, checks: [{ id: 'it', value }], mistakes: [] });

test.each<[string, Condition, string, string]>([
  ['a value', { run: 'GET k', is: '가' }, 'SET k 가', 'SET k 나'],
  ['nil', { run: 'GET given', is: null }, 'DEL given', 'SET given ""'],
  ['no error passing as a value', { run: 'GET k', matches: '.*' }, 'SET k v', 'RPUSH k v'],
  ['members', { run: 'LRANGE k 0 -1', members: ['a', 'b'] }, 'RPUSH k b a', 'RPUSH k a b b'],
  ['fields', { run: 'HGETALL k', fields: { a: '1', b: '2' } }, 'HSET k b 2 a 1', 'HSET k a 2 b 1'],
  ['an item in a nested reply', { run: 'XRANGE k - +', includes: ['hot'] }, 'XADD k * t hot', 'XADD k * t hotter'],
  [
    'scores in RESP3',
    { saw: { is: ['a', '1'] } },
    'HELLO 3;ZADD z 1 a;ZRANGE z 0 0 WITHSCORES',
    'ZADD z 1 a;ZRANGE z 0 0',
  ],
  ['a number near another', { run: 'GET k', sameAs: 'GET given', within: 2 }, 'SET k 3', 'SET k 4'],
  ['a range', { run: 'GET k', between: [0, 5] }, 'SET k 0', 'SET k ""'],
  ['a reply about a key', { saw: { keys: ['given'], is: '1' } }, 'MULTI;GET given;EXEC', 'ECHO 1'],
  ['a reply about a channel', { saw: { keys: ['news'], is: '0' } }, 'PUBLISH news hi', 'PUBLISH other hi'],
  ['a refused write', { saw: { keys: ['given'], writes: true } }, 'SET given 2 NX GET', 'GET given'],
  [
    'a reply in RESP3',
    { saw: { keys: ['z'], is: ['a', '1'] } },
    'HELLO 3;ZADD z 1 a;ZPOPMIN z',
    'ZADD z 2 a;ZPOPMIN z',
  ],
  [
    'a wait',
    { saw: { client: 2, waited: true } },
    ':client 2;BLPOP q 0;:client 1;RPUSH q a',
    'RPUSH q a;:client 2;BLPOP q 0',
  ],
  ['an event, but not of the setup', { event: ['set'], key: 'given', atLeast: 1 }, 'SET given 1', 'GET given'],
  ['an event by a client', { event: ['incrby'], key: 'n', by: 2, atLeast: 2 }, ':client 2;:bulk 2 INCR n', '2 INCR n'],
  ['an invariant', { always: { run: 'EXISTS given', is: '1' } }, 'DEL given;:undo;PING', 'DEL given;SET given 1'],
  ['a moment', { once: { run: 'EXISTS k', is: '1' } }, 'SET k v;DEL k', 'SET k v;:reset'],
])('a check on %s tells right from wrong', async (_, condition, right, wrong) => {
  expect((await gradeLines(taskOf(condition), right.split(';'))).passed).toBe(true);
  expect((await gradeLines(taskOf(condition), wrong.split(';'))).passed).toBe(false);
});

test('a failure says what was expected and what was found', async () => {
  const { checks } = await gradeLines(taskOf({ run: 'TTL given', between: [50, 60] }), []);
  expect([checks[0].expected.en, checks[0].found.en]).toEqual(['TTL given → a number from 50 to 60', 'TTL given → -1']);
});

test('one grader follows a log as it grows, is undone and grows again', async () => {
  const grader = new TerminalGrader(taskOf({ run: 'GET given', is: '3' }));
  const lab = await labAfter(scenario, []);
  const verdicts: boolean[] = [];
  for (const line of ['INCR given', 'INCR given', ':undo', 'INCRBY given 5', 'SET given 3']) {
    await lab.enter(line);
    verdicts.push((await grader.grade(lab.log)).passed);
  }
  expect(verdicts).toEqual([false, true, false, false, true]);
});

test('time that passes after the last input changes no verdict', async () => {
  const lab = await labAfter(scenario, ['SET k v EX 5']);
  await lab.advance(60_000);
  expect((await new TerminalGrader(taskOf({ run: 'GET k', is: 'v' })).grade(lab.log)).passed).toBe(true);
});

test.each([
  ['INCR given', ['2', '(integer) 2'], ['', '3', 'error', '22']],
  ['GET none', ['nil', '(nil)', 'NULL'], ['0', '""']],
  ['ECHO "a b"', ['a b', '"a b"', '“a b”'], ['A B', 'a']],
  ['LLEN given', ['error', 'wrongtype', '(error) WRONGTYPE Operation'], ['0', 'ERR', 'w', '']],
  ['MGET given none', ['1, nil', '1) "1"\n2) (nil)', '[1, null]'], ['1', 'nil 1']],
])('a prediction of %s is taken in any usual spelling', async (line, right, wrong) => {
  const question = { id: 'q', kind: 'predict', scenario, lines: [line] } as const;
  for (const answer of [...right, await solveQuestion(question)])
    expect((await gradeQuestion(question, answer)).passed, answer).toBe(true);
  for (const answer of wrong) expect((await gradeQuestion(question, answer)).passed, answer).toBe(false);
});

const OPTIONS: OptionQuestion = {
  id: 'q',
  kind: 'choose',
  scenario,
  multiple: true,
  options: [
    { id: 'add', value: ['INCR given'] },
    { id: 'append', value: ['APPEND given 0'] },
    { id: 'set', value: ['SET given 2'] },
  ],
  key: { checks: [{ id: 'it', value: { run: 'GET given', is: '2' } }] },
};

test('the lab decides which options are right', async () => {
  expect(await solveQuestion(OPTIONS)).toBe('add, set');
  expect((await gradeQuestion(OPTIONS, 'SET\nadd')).passed).toBe(true);
  expect((await gradeQuestion(OPTIONS, 'add')).passed).toBe(false);
  expect((await gradeQuestion(OPTIONS, 'add, append, set')).wrongOptions).toEqual(['append']);
  await expect(gradeQuestion(OPTIONS, 'other')).rejects.toThrow('not an option');
});

test('any order that works in the lab passes, but only with every item once', async () => {
  const passes = async (answer: string) => (await gradeQuestion({ ...OPTIONS, kind: 'order' }, answer)).passed;
  expect(
    await Promise.all(['add append set', 'append add set', 'set add append', 'set', 'add add set'].map(passes)),
  ).toEqual([true, true, false, false, false]);
});

test('a failed check does not show a secret value, and still demands it', async () => {
  const secrets: Condition[] = [
    { run: 'GET given', is: '4426', secret: true },
    { saw: { keys: ['given'], on: 6379, sameAs: 'GET other', secret: true } },
  ];
  for (const condition of secrets) {
    const failed = await gradeLines(taskOf(condition), ['SET other 4426', 'GET given']);
    expect(failed.passed).toBe(false);
    expect(JSON.stringify(failed)).not.toMatch(/4426|6379/);
    expect((await gradeLines(taskOf(condition), ['MSET other 4426 given 4426', 'GET given'])).passed).toBe(true);
  }
});
