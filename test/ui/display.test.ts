import { expect, test } from 'vitest';
import { formatDuration } from '../../src/ui/common/format.ts';
import { PageMemory } from '../../src/ui/keys/changes.ts';
import { makeSearch } from '../../src/ui/search/search-index.ts';

test.each([
  [-5, '0ms'],
  [999, '999ms'],
  [59_499, '59s'],
  [59_900, '1m'],
  [90_000, '1m 30s'],
  [3_600_000, '1h'],
  [90_000_000, '1d 1h'],
])('%d ms left reads as %s', (durationMs, text) => {
  expect(formatDuration(durationMs)).toBe(text);
});

test.each([
  ['abc', 'xabc', [0]],
  ['aba', 'abaa', [3]],
  ['abc', 'axc', [1]],
  ['abc', 'bc', []],
  ['abc', 'bcd', [2]],
])('a list that goes from %s to %s highlights %j, until it changes again', (before, after, changed) => {
  const memory = new PageMemory();
  const show = (items: string) => [...memory.compare('key', { kind: 'list', items: [...items] })];
  expect([show(before), show(after), show(after)]).toEqual([[], changed, changed]);
});

const step = (exercise: string, text: string) => ({ lesson: 'l', exercise, title: '', heading: '', text });
const search = makeSearch(
  [step('ttl', '토큰의 만료시간을 TTL로 확인합니다'), step('rank', '순위표는 leaderboard입니다')],
  'ko',
);

test.each([
  ['만료', 'ttl'],
  ['만료 시간', 'ttl'],
  ['토큰은', 'ttl'],
  ['ttl', 'ttl'],
  ['순위', 'rank'],
  ['순위'.normalize('NFD'), 'rank'],
  ['leaderbord', 'rank'],
])('searching for %s finds its step, whatever particle is attached', (query, exercise) => {
  expect(search(query).steps.map((found) => found.exercise)).toEqual([exercise]);
});

test('the command that is named comes before those that only start alike', () => {
  expect(search('set').commands[0]?.command.name).toBe('set');
  expect(search('config get').commands[0]?.command.name).toBe('config|get');
});
