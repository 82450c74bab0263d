import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdIndex } from '../../src/engine/values/stream-index.ts';
import { streams } from '../families/streams.ts';
import { Engine } from '../support/engine.ts';
import { generateSequence } from '../support/sequences.ts';

test('an ID index agrees with a sorted list through runs of additions and removals', () => {
  const run = fc.record({
    adds: fc.boolean(),
    from: fc.nat(2000),
    count: fc.nat(700),
    step: fc.constantFrom(-3, -1, 1, 2),
  });
  const idOf = (n: number) => ({ ms: n >> 2, seq: n & 3 });
  fc.assert(
    fc.property(fc.array(run, { maxLength: 12 }), fc.nat(2500), (runs, probe) => {
      const index = new IdIndex<ReturnType<typeof idOf>>();
      const model = new Set<number>();
      for (const { adds, from, count, step } of runs) {
        for (let n = from, left = count; left > 0 && n >= 0; n += step, left--) {
          if (adds && !model.has(n)) index.add(idOf(n));
          if (!adds && model.delete(n)) index.remove(idOf(n));
          if (adds) model.add(n);
        }
      }
      const sorted = [...model].sort((a, b) => a - b);
      expect(index.size).toBe(sorted.length);
      expect(index.get(idOf(probe))).toEqual(model.has(probe) ? idOf(probe) : undefined);
      expect([...index.ascendingFrom(idOf(probe))]).toEqual(sorted.filter((n) => n >= probe).map(idOf));
      expect([...index.descendingFrom(idOf(probe))]).toEqual(
        sorted
          .filter((n) => n <= probe)
          .map(idOf)
          .reverse(),
      );
    }),
    { seed: 1 },
  );
});

/** All but the times when consumers were last seen and active, which Redis does not replicate either. */
function replicated(info: unknown): unknown {
  if (!Array.isArray(info)) return info;
  return info.map((item, at) => (['seen-time', 'active-time'].includes(info[at - 1]) ? 0 : replicated(item)));
}

test.each([1, 2, 3])('effects rebuild groups and pending lists on a follower (seed %i)', async (seed) => {
  const [leader, follower] = [new Engine({ seed }), new Engine({ seed })];
  const [writer, applier] = [leader.connect(), follower.connect()];
  const effects: (readonly string[])[] = [];
  leader.server.observers.push({ effects: (each) => effects.push(...each.map(({ args }) => args)) });
  for (const [at, args] of generateSequence([streams], seed, 3000).entries()) {
    await writer.run(args);
    if (at % 20 > 0 || leader.server.clients.values().next().value?.transaction) continue;
    await Promise.all([leader.sleep(7), follower.sleep(7)]);
    for (const effect of effects.splice(0)) await applier.run(effect);
    for (const key of leader.server.databases[0]!.table.keys) {
      const describe = ['XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'];
      expect(replicated(await applier.run(describe))).toEqual(replicated(await writer.run(describe)));
    }
  }
});

test('an automatic ID follows the clock, and idle times count simulated milliseconds', async () => {
  const engine = new Engine({ epochMs: 5000 });
  const client = engine.connect();
  await client.run('XGROUP CREATE s g $ MKSTREAM');
  expect([await client.run('XADD s * a 1'), await client.run('XADD s * a 2')]).toEqual(['5000-0', '5000-1']);
  await client.run('XREADGROUP GROUP g first COUNT 1 STREAMS s >');
  await engine.sleep(999);
  expect(await client.run('XCLAIM s g second 1000 5000-0 JUSTID')).toEqual([]);
  expect(await client.run('XPENDING s g - + 9')).toEqual([['5000-0', 'first', 999, 1]]);
  await engine.sleep(1);
  expect(await client.run('XAUTOCLAIM s g second 1000 - JUSTID')).toEqual(['0-0', ['5000-0'], []]);
  expect(await client.run('XADD s * a 3')).toBe('6000-0');
});

test('a stream gives back the memory of its entries, groups and consumers', async () => {
  const engine = new Engine();
  const client = engine.connect();
  await client.run('XADD s MAXLEN 0 1-1 a 1');
  const emptyBytes = engine.server.memory.dataBytes;
  await client.run('XGROUP CREATE s g 0');
  for (let count = 0; count < 250; count++) await client.run('XADD s * a 1');
  await client.run('XREADGROUP GROUP g c STREAMS s >');
  expect(engine.server.memory.dataBytes).toBeGreaterThan(emptyBytes + 250 * 50);
  await client.run('XGROUP DESTROY s g');
  await client.run('XADD s 9999999999999-0 a 1');
  await client.run('XDEL s 9999999999999-0');
  // The first trim leaves a node of deleted entries, and the second removes just that.
  await client.run('XTRIM s MINID 9999999999999-0');
  await client.run('XTRIM s MINID 9999999999999-1');
  expect(engine.server.memory.dataBytes).toBe(emptyBytes);
});
