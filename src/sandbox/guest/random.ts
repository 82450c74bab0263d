import { Random } from '../../world/random.ts';

let stream = new Random(0);

export function seedRandom(seeds: readonly number[]): void {
  stream = new Random(0, seeds.join());
}

/** With all 53 bits, since programs use it for ids. */
export function random(): number {
  return ((stream.uint32() >>> 5) * 2 ** 26 + (stream.uint32() >>> 6)) / 2 ** 53;
}

export function randomHex(digits: number): string {
  let hex = '';
  while (hex.length < digits) hex += stream.uint32().toString(16).padStart(8, '0');
  return hex.slice(0, digits);
}
