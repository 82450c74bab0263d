import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultSettings } from '../../src/engine/settings.ts';
import { SortedSetValue } from '../../src/engine/values/sorted-set.ts';
import { Random } from '../../src/world/random.ts';
import { Engine } from '../support/engine.ts';

const settings = defaultSettings();
// Enough members for three levels of the tree.
const POOL = 12_000;

const inOrder = (model: Map<string, number>) => [...model].sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));

function expectSame(set: SortedSetValue, model: Map<string, number>, random: Random) {
  const entries = inOrder(model);
  const [members, scores] = [entries.map(([member]) => member), entries.map(([, score]) => score)];
  expect(set.slice()).toEqual({ members, scores });
  expect(members.findIndex((member, rank) => set.rankOf(member) !== rank)).toBe(-1);
  const from = random.below(members.length);
  expect(set.slice(from, from + 100).members).toEqual(members.slice(from, from + 100));
  const bound = scores[from] ?? 0;
  expect(set.countWhile((score) => score < bound)).toBe(scores.filter((score) => score < bound).length);
}

function churn(set: SortedSetValue, model: Map<string, number>, random: Random, scoreCount: number) {
  const deleteShare = random.pick([0, 0.3, 0.9]);
  for (let step = 0; step < POOL; step++) {
    const [member, score] = [`m${random.below(POOL)}`, random.below(scoreCount) / 4];
    if (random.fraction() < deleteShare) {
      set.delete(member);
      model.delete(member);
      continue;
    }
    if (model.has(member)) set.rescore(member, score);
    else set.add(member, score, settings);
    model.set(member, score);
  }
}

test('a sorted set agrees with a sorted array as it grows, changes and empties', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(1, 20, 1e6), (seed, scoreCount) => {
    const [set, model, random] = [new SortedSetValue(), new Map<string, number>(), new Random(seed)];
    for (let round = 0; round < 4; round++) {
      churn(set, model, random, scoreCount);
      const from = random.pick([0, random.below(set.size)]);
      const to = random.pick([set.size, random.between(from, set.size)]);
      const [copy, before] = [set.clone(), new Map(model)];
      const doomed = inOrder(model)
        .slice(from, to)
        .map(([member]) => member);
      expect(set.extract(from, to).members).toEqual(doomed);
      for (const member of doomed) model.delete(member);
      expectSame(set, model, random);
      expectSame(copy, before, random);
    }
    const rebuilt = SortedSetValue.from(set.slice(), settings);
    rebuilt.expand();
    // The size of a hash table depends on its past, which a copy does not share.
    expect(set.clone().memoryBytes).toBe(rebuilt.clone().memoryBytes);
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
});

test('ZSCAN meets every member that stays while others come and go', async () => {
  const client = new Engine().connect();
  const members = Array.from({ length: 600 }, (_, at) => `m${at}`);
  await client.run(['ZADD', 'z', ...members.flatMap((member) => ['1', member])]);
  const seen = new Set<string>();
  let [cursor, steps] = ['0', 0];
  do {
    const [next, items] = (await client.run(['ZSCAN', 'z', cursor])) as [string, string[]];
    for (const item of items) seen.add(item);
    await client.run(`ZREM z m${steps * 2} m${steps * 2 + 1}`);
    await client.run(`ZADD z 2 new${steps++}`);
    cursor = next;
  } while (cursor !== '0');
  expect(steps).toBeGreaterThan(10);
  expect(members.slice(steps * 2).filter((member) => !seen.has(member))).toEqual([]);
});

test.each([20, 500])('ZRANDMEMBER picks distinct members of %i, each with its own score', async (size) => {
  const client = new Engine().connect();
  await client.run(['ZADD', 'z', ...Array.from({ length: size }, (_, at) => [`${at}`, `m${at}`]).flat()]);
  const items = (await client.run('ZRANDMEMBER z 15 WITHSCORES')) as string[];
  const members = items.filter((_, at) => at % 2 === 0);
  expect(new Set(members).size).toBe(15);
  expect(items.filter((_, at) => at % 2 === 1).map((score) => `m${score}`)).toEqual(members);
});
