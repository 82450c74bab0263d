import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import { Client } from './client.ts';

async function labWith(...setup: string[]) {
  const lab = await Lab.start(playgroundScenario(1, 0, 'UTC'));
  for (const line of setup) await lab.enter(line);
  /** All that the line printed, notes included. */
  const enter = async (line: string, client = 1) => {
    const seen = lab.run.outputs.length;
    await lab.enter(line, client);
    const texts = lab.run.outputs.slice(seen).map((output) => {
      if (output.kind === 'echo') return '';
      return output.kind === 'note' ? output.text.en : output.text;
    });
    return texts.filter(Boolean).join('\n');
  };
  return { lab, enter };
}

test('the lab runs its clock until --bigkeys has been through every key', async () => {
  const { lab, enter } = await labWith(':bulk 3000 SET k:{n} v', ':bulk 70 RPUSH queue {n}');
  const startMs = lab.run.nowMs;
  const printed = await enter('redis-cli --bigkeys');
  expect(printed).toContain('Sampled 3001 keys in the keyspace!');
  expect(printed).toContain('Biggest   list found "queue" has 70 items');
  expect(printed).toContain('3000 strings with 3000 bytes (99.97% of keys, avg size 1.00)');
  // 300 pages, each of three round trips.
  expect(lab.run.nowMs - startMs).toBeGreaterThan(180);
  expect(lab.run.current.session.state).toBe('ready');
});

test('a monitor sees the commands of a mode', async () => {
  const { enter } = await labWith('SET k v', ':client 2', 'MONITOR');
  const commands = [...(await enter('--memkeys-samples 0 --pattern k* --count 7')).matchAll(/:\d+\] (.*)/g)];
  expect(commands.map(([, command]) => command!.replaceAll('"', ''))).toEqual([
    'DBSIZE',
    'READONLY',
    'SCAN 0 MATCH k* COUNT 7',
    'TYPE k',
    'MEMORY USAGE k SAMPLES 0',
  ]);
});

test('a long listing is cut on screen, with its count', async () => {
  const { enter } = await labWith(':bulk 2500 SET k:{n} v');
  const lines = (await enter('--scan')).split('\n');
  expect([new Set(lines).size, lines.at(-1)]).toEqual([1001, 'Showing the first 1,000 of 2,500 lines.']);
});

test('--hotkeys needs an LFU policy, and then ranks the key that is read most first', async () => {
  const { enter } = await labWith(':bulk 40 SET k:{n} v');
  expect(await enter('--hotkeys')).toMatch(/\nError: ERR An LFU maxmemory policy is not selected[^\n]*$/);
  for (const line of ['CONFIG SET maxmemory-policy allkeys-lfu', 'FLUSHALL', ':bulk 40 SET k:{n} v', '900 GET k:7'])
    await enter(line);
  const ranking = (await enter('--hotkeys')).match(/keyname: .*/g)!;
  expect([ranking.length, ranking[0]]).toEqual([16, 'keyname: "k:7"']);
});

test('--latency samples for three seconds, and sees a stall of the server', async () => {
  const { lab, enter } = await labWith();
  expect(await enter('--latency')).toMatch(/^min: 0, max: 1, avg: 0\.2\d \(29\d samples\)$/);
  const { server } = lab.run;
  server.process.after(500_000, () => server.dispatcher.occupy(300_000, 'fork'));
  expect(await enter('--latency -i 1')).toMatch(/^min: 0, max: (29\d|30[01]),/);
});

test('a frozen server leaves a mode waiting, and Ctrl+C prints what it has', async () => {
  const { lab, enter } = await labWith(':bulk 3000 SET k:{n} v');
  const { process } = lab.run.server;
  process.after(20_000, () => process.freeze());
  expect([await enter('--bigkeys'), lab.run.current.session.state]).toEqual(['', 'waiting']);
  expect(await enter(':cancel')).toMatch(/Sampled \d{3} keys[\s\S]*Cancelled/);
  await enter(':thaw');
  expect(await enter('PING')).toBe('PONG');
});

test('a mode ends when its server dies', async () => {
  const { lab, enter } = await labWith(':bulk 3000 SET k:{n} v');
  const { process } = lab.run.server;
  process.after(20_000, () => process.kill());
  expect(await enter('--scan')).toContain('Server closed the connection');
  expect(await enter('--scan')).toContain('Connection refused');
});

test('a mode that would sleep for hours hands the clock back', async () => {
  const { lab, enter } = await labWith(':bulk 30 SET k:{n} v');
  expect(await enter('--scan -i 3600')).toContain('Still running');
  expect((await enter(':wait 4h')).match(/"k:\d+"/g)).toHaveLength(30);
  expect(lab.run.current.session.state).toBe('ready');
});

test('only the replies behind the findings count as seen, and later lines wait their turn', async () => {
  const client = new Client();
  await client.enter('RPUSH l a b c', 'SET empty ""');
  client.exchanges.length = 0;
  await client.enter('--bigkeys', 'LLEN none');
  expect(client.exchanges).toMatchObject([
    { args: ['LLEN', 'l'], reply: 3 },
    { args: ['LLEN', 'none'], reply: 0 },
  ]);
});

test.each([
  [['--scan --pattern'], '--pattern needs a value'],
  [['--scan --count many'], '--count needs a value'],
  [['--scan --bigkeys'], 'exactly one of'],
  [['redis-cli --latency-history'], '"--latency-history" is not simulated'],
  [['redis-cli --tls --scan'], '"--tls" is not simulated'],
  [['redis-cli --scan | head'], '"|" is not simulated'],
  [['MULTI', '--scan'], 'in a transaction'],
  [['--scan --count 0'], 'SCAN error: ERR syntax error'],
  [['redis-cli GET --scan'], 'already inside'],
])('%j is refused with its reason', async (lines, reason) => {
  expect(await new Client().notes(...lines)).toEqual([expect.stringContaining(reason)]);
});
