import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import { MAX_SCREEN_CHARACTERS, RESERVE_CHARACTERS } from '../../src/lab/screen.ts';
import { SeenReplies } from '../../src/lab/seen-replies.ts';
import { say, startLab } from './support.ts';

const BIG = `SET big ${'x'.repeat(60_000)}`;

test('a flood of replies stops being shown and says so, while its commands run and the terminal stays usable', async () => {
  const lab = await startLab();
  const flood = await say(lab, BIG, '140 GET big');
  expect(flood.length).toBeLessThan(MAX_SCREEN_CHARACTERS);
  expect(flood).toMatch(/x"\nThe rest is not shown.*$/);
  const later = await say(lab, 'GET big', '2000 INCR n');
  expect(later.length).toBeLessThan(RESERVE_CHARACTERS);
  expect(later).toMatch(/^\(integer\) 1\n[^T]*The rest is not shown.*$/);
  expect(await say(lab, 'GET n')).toBe('"2000"');
});

test('a pipe gets every reply, and gets them while the line is still running', async () => {
  const scenario = playgroundScenario(1, Date.UTC(2030, 0, 1), 'UTC');
  const lab = await Lab.start(scenario, undefined, { session: { piped: true } });
  await lab.enter(BIG);
  const batches: number[] = [];
  lab.run.screen.drain = async () => {
    const replies = lab.run.outputs.splice(0).filter((output) => output.kind === 'reply');
    batches.push(replies.filter(({ stdout }) => stdout?.length === 60_003).length);
  };
  await lab.enter('140 GET big');
  expect(batches.reduce((sum, count) => sum + count)).toBe(140);
  expect(Math.max(...batches)).toBeLessThan(30);
});

test('a history forgets the oldest large replies, and no short one for their sake', () => {
  const seen = new SeenReplies();
  const add = (reply: string) => seen.add({ client: 1, port: 6379, keys: [], writes: false, reply, waitedMs: 0 });
  for (const length of [3, 7e6, 7e6, 7e6, 3e7]) add('x'.repeat(length));
  expect(seen.all.map(({ reply }) => (typeof reply === 'string' ? reply.length : reply))).toMatchObject([
    3,
    { text: '(7,000,000 bytes, not kept)' },
    7e6,
    7e6,
    { text: '(30,000,000 bytes, not kept)' },
  ]);
  for (let count = 0; count < 250_000; count++) add('x');
  expect(seen.all.length).toBeLessThanOrEqual(200_000);
});
