import type { Random } from '../../world/random.ts';
import type { Keys } from './workload.ts';

const FRACTION_BITS = 8;

/** `Math.pow` differs between browsers. Products and square roots are exact everywhere. */
function power(base: number, exponent: number): number {
  let result = 1;
  for (let whole = Math.floor(exponent); whole > 0; whole--) result *= base;
  let root = base;
  for (let bits = Math.round((exponent % 1) * 2 ** FRACTION_BITS), bit = 2 ** FRACTION_BITS; bits > 0; bit /= 2) {
    if (bits >= bit) [result, bits] = [result * root, bits - bit];
    root = Math.sqrt(root);
  }
  return result;
}

/** Draws an index, each as often as its weight says. */
export function weightedDraw(count: number, weightOf: (index: number) => number, random: Random): () => number {
  const sums = new Float64Array(count);
  let total = 0;
  for (let index = 0; index < count; index++) {
    total += weightOf(index);
    sums[index] = total;
  }
  return () => {
    const target = random.fraction() * total;
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sums[middle]! > target) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

export function keyDraw({ count, pattern, skew }: Keys, random: Random): () => number {
  if (pattern === 'uniform') return () => random.between(1, count);
  let drawn = 0;
  if (pattern === 'sequential') return () => (drawn++ % count) + 1;
  const draw = weightedDraw(count, (index) => 1 / power(index + 1, skew), random);
  return () => draw() + 1;
}
