/**
 * Rounded-once arithmetic from `+`, `-`, `*` and `/` alone. Browsers differ in the last bit of `Math.sin`, which would
 * reach stored distances; these results are the same everywhere, and nearly always those of the C library under Redis.
 */

/** A number held to twice a double's precision, as a sum. */
type Wide = readonly [head: number, tail: number];

const SPLITTER = 2 ** 27 + 1;
const STEPS_PER_TURN = 512;
const QUARTER_TURN = STEPS_PER_TURN / 4;
const PI: Wide = [Math.PI, 1.2246467991473532e-16];
const STEP: Wide = [(2 * PI[0]) / STEPS_PER_TURN, (2 * PI[1]) / STEPS_PER_TURN];
const FIXED_POINT = 2 ** 128;

/** The sines of whole steps, as they are first needed. */
const stepSines: Wide[] = [];

function sumError(a: number, b: number, sum: number): number {
  const part = sum - a;
  return a - (sum - part) + (b - part);
}

function upperHalf(value: number): number {
  const spread = SPLITTER * value;
  return spread - (spread - value);
}

function productError(a: number, b: number, product: number): number {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  return aUpper * bUpper - product + aUpper * (b - bUpper) + (a - aUpper) * bUpper + (a - aUpper) * (b - bUpper);
}

/** `a * b + c` without rounding the product. Redis's ARM build does this in places, where its x86 build rounds twice. */
export function fusedMultiplyAdd(a: number, b: number, c: number): number {
  const product = a * b;
  const sum = product + c;
  return sum + (sumError(product, c, sum) + productError(a, b, product));
}

export const sin = (angle: number): number => shiftedSine(angle, 0, 0);
export const cos = (angle: number): number => shiftedSine(angle, QUARTER_TURN, 0);

/** One step of Newton's method takes any browser's estimate to the same result. */
export function asin(sine: number): number {
  const estimate = Math.asin(sine);
  return estimate - shiftedSine(estimate, 0, sine) / cos(estimate);
}

/** The sine of an angle plus some whole steps, less `minus`: a table entry, carried the rest of the way by a series. */
function shiftedSine(angle: number, shift: number, minus: number): number {
  const steps = Math.round(angle / STEP[0]);
  const covered = steps * STEP[0];
  const rest = angle - covered;
  const restTail = -productError(steps, STEP[0], covered) - steps * STEP[1];
  const [sine, sineTail] = stepSine(steps + shift);
  const [cosine, cosineTail] = stepSine(steps + shift + QUARTER_TURN);
  const square = (rest + restTail) * (rest + restTail);
  const sineExcess = (((rest + restTail) * square) / 6) * (-1 + (square / 20) * (1 - square / 42));
  const cosineExcess = (square / 2) * (-1 + (square / 12) * (1 - square / 30));
  const slope = cosine * rest;
  const head = sine + slope;
  const roundoff = sumError(sine, slope, head) + productError(cosine, rest, slope) + sineTail + cosineTail * rest;
  return head - minus + (roundoff + cosine * (restTail + sineExcess) + sine * cosineExcess);
}

function stepSine(steps: number): Wide {
  const index = steps & (STEPS_PER_TURN - 1);
  stepSines[index] ??= seriesSine(index);
  return stepSines[index];
}

function seriesSine(steps: number): Wide {
  if (steps % (2 * QUARTER_TURN) === 0) return [0, 0];
  const one = BigInt(FIXED_POINT);
  const angle = BigInt(steps) * (BigInt(STEP[0] * FIXED_POINT) + BigInt(STEP[1] * FIXED_POINT));
  let sum = 0n;
  for (let term = angle, order = 2n; term !== 0n; order += 2n) {
    sum += term;
    term = (-term * angle * angle) / (one * one * order * (order + 1n));
  }
  const head = Number(sum);
  return [head / FIXED_POINT, Number(sum - BigInt(head)) / FIXED_POINT];
}
