import { expect, test } from 'vitest';
import { abridges } from '../../src/course/abridged.ts';
import { playEntries } from '../../src/course/checking/transcripts.ts';
import { withLabAfter } from '../../src/course/grading/terminal.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';

test.each([
  ['timeouts …[100..900]', 'timeouts    100', true],
  ['timeouts …[100..900]', 'timeouts 0', false],
  ['timeouts …[100..900]…', 'timeouts 1,200', false],
  ['timeouts …[1000..2000]', 'timeouts 1,200', true],
  ['……[1..9] × OOM', 'errors\n125 × OOM', false],
  ['p50 …[0.1..0.3] ms\n…\nmax …[5..9] ms', 'p50 0.2 ms\np99 1 ms\nmax 7.5 ms', true],
  ['p50 …[0.1..0.3] ms\n…\nmax …[5..9] ms', 'p50 0.2 ms\np99 1 ms\nmax 9.5 ms', false],
])('whether %j abridges %j is %s', (written, actual, expected) => {
  expect(abridges(written, actual)).toBe(expected);
});

test("the output of redis-cli's modes may be abridged, but a command's reply may not", async () => {
  const entries = [
    { client: 1, line: 'redis-cli --bigkeys', output: '…Sampled …[1..1] keys…' },
    { client: 1, line: 'redis-cli GET k', output: '…' },
    { client: 1, line: 'GET k', output: '…' },
  ];
  const mismatches = await withLabAfter(playgroundScenario(1, 0, 'UTC'), ['SET k v'], (lab) =>
    playEntries(lab, entries),
  );
  expect(mismatches.map(({ entry }) => entry.line)).toEqual(['redis-cli GET k', 'GET k']);
});
