import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';

const SCENARIO = { ...playgroundScenario(7, Date.UTC(2030, 0, 1), 'UTC'), stepMs: 1 };

test('a slow line lets the clock run until it is answered, a blocked one does not, and a replay agrees', async () => {
  const lab = await Lab.start(SCENARIO);
  const elapsedMs = async (line: string) => {
    const startMs = lab.run.nowMs;
    await lab.enter(line);
    return lab.run.nowMs - startMs;
  };
  expect(await elapsedMs(':bulk 60000 SET key:{n} v')).toBeGreaterThan(50);
  expect(lab.run.server.databases[0]!.table.size).toBe(60_000);
  expect(await elapsedMs('3 KEYS none*')).toBeGreaterThan(8);
  expect(lab.run.current.session.state).toBe('ready');
  expect(await elapsedMs('BLPOP queue 0')).toBeLessThan(3);
  expect(lab.run.current.session.state).toBe('waiting');
  expect((await Lab.start(SCENARIO, lab.log)).run.outputs).toEqual(lab.run.outputs);
});
