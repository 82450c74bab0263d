import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { isUp } from '../../src/lab/nodes.ts';
import { playgroundScenario, type Scenario } from '../../src/lab/scenario.ts';

const SCENARIO = { ...playgroundScenario(7, Date.UTC(2030, 0, 1), 'UTC'), stepMs: 100 };
const MB = 1024 * 1024;

/** Gives a function that types lines, and answers with what the last one printed. */
async function typist(more: Partial<Scenario> = {}) {
  const lab = await Lab.start({ ...SCENARIO, ...more });
  const type = async (...lines: string[]) => {
    let from = 0;
    for (const line of lines) {
      from = lab.run.outputs.length;
      await lab.enter(line);
    }
    const printed = lab.run.outputs.slice(from);
    return printed
      .flatMap((out) => (out.kind === 'echo' ? [] : out.kind === 'note' ? out.text.en : out.text))
      .join('\n');
  };
  return { lab, type };
}

test('a clean shutdown keeps the data, a kill loses what came after, and the log tells both', async () => {
  const { lab, type } = await typist();
  expect(await type('SET a 1', 'SHUTDOWN', ':log')).toMatch(
    /Redis is starting.*User requested shutdown.*bye bye\.\.\.$/s,
  );
  expect(await type(':restart', 'SET b 2', ':kill', ':restart', 'MGET a b')).toBe('1) "1"\n2) (nil)');
  const replayed = await Lab.start(SCENARIO, lab.log);
  expect(replayed.run.outputs).toEqual(lab.run.outputs);
});

test('a bad redis.conf stops the start, and the data waits for a good one', async () => {
  const { type } = await typist({ conf: 'appendonly yes' });
  expect(await type('SET a 1', ':conf "maxmemory lots"', ':restart')).toMatch(/did not start.*line 1.*memory value/s);
  expect(await type(':conf nonsense')).toMatch(/JSON string/);
  expect(await type(':conf')).toBe('maxmemory lots');
  expect(await type(':conf "appendonly yes"', ':restart', 'GET a')).toBe('"1"');
});

test('a torn write is cut off at the next start', async () => {
  const { type } = await typist({ conf: 'appendonly yes\nappendfsync no' });
  expect(await type('SET a 1', 'SET b 2', 'SET c 3', 'SET d 4', ':kill host torn', ':restart', ':log')).toMatch(
    /Truncating/,
  );
  expect(await type('KEYS *')).toBe('1) "a"');
});

test('a disk that is too small or read-only makes saving fail', async () => {
  const { type } = await typist({ diskBytes: 10_000 });
  expect(await type(':disk read-only', 'SAVE', ':log 1')).toMatch(/Read-only file system$/);
  expect(await type(':disk fix', 'SAVE', ':disk')).toMatch(/88B {2}\/data\/dump.rdb$/);
  expect(await type(':bulk 2000 SET key:{n} x', 'BGSAVE', 'PING')).toMatch(/MISCONF/);
});

test('an outsider meets protected mode, then the password, and with a loopback bind nobody', async () => {
  const { type } = await typist();
  expect(await type(':outside')).toMatch(/^\(error\) DENIED Redis is running in protected mode/);
  expect(await type('CONFIG SET requirepass pw', ':outside GET a ; AUTH pw ; PING')).toMatch(/NOAUTH.*\nOK\nPONG$/);
  expect(await type(':conf "bind 127.0.0.1 -::1"', ':restart', ':outside')).toMatch(/Connection refused$/);
});

test('writes during a background save can outgrow the host, and the unfinished file is lost', async () => {
  const fill = ':bulk 20000 SET key:{n} {bytes:1000}';
  const { lab, type } = await typist({ conf: 'rdb-key-save-delay 500', host: { ramBytes: 48 * MB, swapBytes: 0 } });
  await type(fill, fill);
  expect(isUp(lab.run.node)).toBe(true);
  expect(await type('BGSAVE', fill)).toMatch(/OOM killer/);
  expect(isUp(lab.run.node)).toBe(false);
  expect(await type(':wait 1m', ':restart', 'DBSIZE')).toBe('(integer) 0');
});
