import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lowest } from '../../src/engine/commands/geo/partial-sort.ts';
import { asin, cos, fusedMultiplyAdd, sin } from '../../src/engine/commands/geo/precise-math.ts';
import { Random } from '../../src/world/random.ts';

test.each([
  ['sin', sin, Math.sin, Math.PI],
  ['cos', cos, Math.cos, Math.PI],
  ['asin', asin, Math.asin, 1],
])('%s is within the last bit of the built-in one', (_, ours, builtIn, reach) => {
  const random = new Random(1);
  const inputs = Array.from({ length: 5000 }, () => ((random.fraction() * 2 - 1) * reach) / random.pick([1, 1, 1e6]));
  const isOff = (input: number) =>
    !(Math.abs(ours(input) - builtIn(input)) <= Math.abs(builtIn(input)) * Number.EPSILON);
  expect([0, reach, reach / 2, ...inputs].filter(isOff)).toEqual([]);
});

test('a fused product keeps the bits that rounding would lose', () => {
  expect(fusedMultiplyAdd(0.1, 10, -1)).toBe(2 ** -54);
});

test('a partial sort gives the start of a full one', () => {
  const numbers = fc.array(fc.nat(50), { maxLength: 300, size: 'max' });
  const property = fc.property(numbers, fc.nat(300), (items, count) => {
    expect(lowest([...items], count, (item) => item)).toEqual(items.toSorted((a, b) => a - b).slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});
