import { expect, test } from 'vitest';
import type { StoryEvent } from '../../src/course/code/story.ts';
import { parseCalls } from '../../src/lab/apps/call-syntax.ts';
import { examplesIn } from '../../src/ui/code/examples.ts';
import { followLine } from '../../src/ui/code/follow-line.ts';
import { abridged, lanesOf, rowsOf } from '../../src/ui/code/story-layout.ts';

const call = (instance: string, atMs: number): StoryEvent => ({ kind: 'call', instance, atMs, text: 'f()' });
const step = (instance: string, atMs: number, kind: 'redis' | 'database' = 'redis'): StoryEvent => ({
  ...{ kind, instance, atMs, text: 'GET k', result: '(nil)' },
  ...{ line: 1, subjects: [], writes: false, times: 1 },
});

test('the servers stand between the instances that take part, and the database only if it is asked', () => {
  const ids = (events: StoryEvent[]) => lanesOf(events).map(({ id }) => id);
  expect(ids([step('B', 0)])).toEqual(['B', 'redis']);
  expect(ids([step('C', 0), step('A', 0, 'database')])).toEqual(['A', 'redis', 'database', 'C']);
  expect(lanesOf([step('A', 0), step('B', 0)]).map(({ x }) => x)).toEqual([0, 0.5, 1]);
});

test('a lane shows its call, a stall for as long as it lasts, and a death until the next call', () => {
  const events: StoryEvent[] = [
    call('B', 0),
    call('A', 0),
    { kind: 'stall', instance: 'A', atMs: 1, durationMs: 100 },
    step('B', 50),
    step('B', 101),
    { kind: 'death', instance: 'A', atMs: 102 },
    step('B', 103),
    call('A', 104),
    { kind: 'return', instance: 'A', atMs: 105, text: '1' },
    step('B', 106),
  ];
  expect(rowsOf(events, lanesOf(events)).map(({ states }) => states[0])).toEqual(
    'idle busy stalled stalled busy dead dead busy busy idle'.split(' '),
  );
});

test('tokens are abridged, and numbers and words are not', () => {
  expect(abridged('SET lock 626afb65-e1b0-4cde-9702-f580e74ebaa3 NX')).toBe('SET lock 626afb… NX');
  expect(abridged(`"${'0a1b'.repeat(8)}"`)).toBe('"0a1b0a…"');
  const plain = 'XADD s 1893974400000-0 n 123456789012345678901234 facade';
  expect(abridged(plain)).toBe(plain);
});

test('a marked line is followed through edits, and given up when it has changed or has a twin', () => {
  expect(followLine('a\nb\nc', 'a\nb\nx', 2)).toBe(2);
  expect(followLine('a\nb\nc', 'x\ny\na\nb\nc', 2)).toBe(4);
  expect(followLine('a\nb\nc', 'x\ny\n  b\nz', 2)).toBe(3);
  expect(followLine('a\nb\nc', 'a\nB\nc', 2)).toBeUndefined();
  expect(followLine('a\nb\nc\nb\nd', 'x\nb\ny', 2)).toBeUndefined();
});

test('each exported function gets arguments that :call can read', () => {
  const starter = `function hidden(a: string) {}
export async function acquire(userId: string, ttlMs: number): Promise<void> {}
export function save(
  ids: readonly number[],
  fields: Record<string, string>,
) {}
interface Draft { title: string; words: number }
export async function keep(draft: Draft) {}
export async function flush() {}`;
  const calls = examplesIn(starter).flatMap(({ name, args }) => parseCalls(`${name}(${args})`));
  expect(calls.map(({ name, args }) => [name, ...args])).toEqual([
    ['acquire', 'user1', 5000],
    ['save', [1], {}],
    ['keep', { title: 'title1', words: 1 }],
    ['flush'],
  ]);
});
