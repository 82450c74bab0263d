import type { Bytes } from '../../resp/bytes.ts';

export const INFINITE = /^[+-]?inf(inity)?$/i;

const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i;
/** More than a long double holds. Past these digits, all that matters to the rounding is whether any is not zero. */
const KEPT_DIGITS = 32;

/** `magnitude × 2 ** exponent`, exact enough to round correctly. */
interface BinaryFloat {
  readonly negative: boolean;
  readonly magnitude: bigint;
  readonly exponent: number;
}

/** Reads a float as C spells it in hexadecimal: `-0x1.8p3`. */
export function parseHexFloat(text: Bytes): BinaryFloat | undefined {
  const match = HEXADECIMAL.exec(text);
  if (match === null) return undefined;
  const [, sign, whole, fraction = '', power = '0'] = match;
  const digits = (whole + fraction).replace(/^0+/, '');
  const kept = digits.slice(0, KEPT_DIGITS) + (/[^0]/.test(digits.slice(KEPT_DIGITS)) ? '1' : '0');
  const exponent = Number(power) + 4 * (digits.length - kept.length - fraction.length);
  return { negative: sign === '-', magnitude: BigInt(`0x${kept}`), exponent };
}
