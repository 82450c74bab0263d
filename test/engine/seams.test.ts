import { expect, test } from 'vitest';
import { inspect } from '../../src/engine/inspect.ts';
import { expiryTableBytes, keyBytes, keyTableBytes } from '../../src/engine/keyspace/footprints.ts';
import { hasVanished, isSharedInteger, memoryOf } from '../../src/engine/values/value.ts';
import { chosenFamilies } from '../families/index.ts';
import { readBack } from '../support/dataset.ts';
import { Engine } from '../support/engine.ts';
import { Judge } from '../support/judge.ts';
import { generateSequence } from '../support/sequences.ts';

const SEEDS = [1, 2, 3];
const LENGTH = 4000;

const sum = <T>(items: readonly T[], count: (item: T) => number) => items.reduce((all, item) => all + count(item), 0);

test.each(SEEDS)(
  'the effects of a run rebuild its data on a server with other luck and a later clock (seed %i)',
  async (seed) => {
    const [leader, follower] = [new Engine({ seed }), new Engine({ seed: seed + 100 })];
    const [writer, applier] = [leader.connect(), follower.connect()];
    const stream: (readonly string[])[] = [];
    leader.server.observers.push({
      effects: (effects) => stream.push(...effects.flatMap(({ db, args }) => [['SELECT', `${db}`], args])),
    });
    for (const args of generateSequence(chosenFamilies(), seed, LENGTH)) await writer.run(args);
    await Promise.all([leader.sleep(20_000), follower.sleep(20_000)]);
    for (const args of stream.splice(0)) await applier.run(args);

    const judge = new Judge();
    for (const args of readBack(leader.server)) {
      writer.send(args);
      applier.send(args);
      const [led, followed] = [await writer.receive(), await applier.receive()];
      expect(judge.compare(args, followed, led).agree, `${args.join(' ')}: ${led.raw} against ${followed.raw}`).toBe(
        true,
      );
    }
  },
);

test.each(SEEDS)('the memory count follows every write, and no empty collection stays (seed %i)', async (seed) => {
  const engine = new Engine({ seed });
  const client = engine.connect();
  for (const args of generateSequence(chosenFamilies(), seed, LENGTH)) {
    const reply = await client.run(args);
    const entries = engine.server.databases.flatMap(({ table }) =>
      table.keys.map((key, at) => ({ key, value: table.values[at]! })),
    );
    const { databases, settings, memory } = engine.server;
    const counted =
      sum(entries, ({ key, value }) => keyBytes(key) + (isSharedInteger(value, settings) ? 0 : memoryOf(value))) +
      sum(databases, ({ table }) => keyTableBytes(table) + expiryTableBytes(table));
    const slabs = new Set(databases.flatMap(({ table }) => table.keySlabs));
    const holes = sum([...slabs], (slab) => slab.extentBytes - slab.liveBytes);
    const emptied = entries.some(({ value }) => typeof value === 'object' && hasVanished(value));
    const broke = String(reply).includes('Keydojo internal error');
    expect({ counted, holes, emptied, broke }, args.join(' ')).toEqual({
      counted: memory.dataBytes,
      holes: memory.holeBytes,
      emptied: false,
      broke: false,
    });
  }
});

test.each(SEEDS)('inspecting between commands changes no reply and no counter (seed %i)', async (seed) => {
  const [watched, alone] = [new Engine({ seed }), new Engine({ seed })];
  const [first, second] = [watched.connect(), alone.connect()];
  const looks = generateSequence(chosenFamilies(), seed + 50, LENGTH);
  for (const [at, args] of generateSequence(chosenFamilies(), seed, LENGTH).entries()) {
    await inspect(watched.server, 0, looks[at % looks.length]!);
    expect(await first.run(args), args.join(' ')).toEqual(await second.run(args));
    if (at % 100 === 0) await Promise.all([watched.sleep(3_600_000), alone.sleep(3_600_000)]);
  }
  expect(watched.server.stats).toEqual(alone.server.stats);
});
