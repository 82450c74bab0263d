import type { Bytes } from '../../resp/bytes.ts';
import { INFINITE, parseHexFloat } from './float-spellings.ts';

/**
 * C's `long double` as Linux on ARM64 has it: the IEEE 754 quad, with a 113-bit significand.
 * (On x86-64 the significand has 64 bits, so Redis there prints other last digits for some sums.)
 *
 * The value is `significand × 2 ** exponent`. Infinities, and what comes of adding to one, are only `finite: false`,
 * because Redis refuses them all alike.
 */
export interface LongDouble {
  readonly finite: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

const PRECISION_BITS = 113;
/** The weight of the smallest subnormal, and the first power of two that overflows. */
const MIN_EXPONENT = -16_494;
const OVERFLOW_EXPONENT = 16_384;
/** Past these, no number of digits that Redis reads can bring a value back into range. */
const MAX_DECIMAL_POWER = 11_000;
const MAX_BINARY_POWER = 40_000;
const DECIMAL_PLACES = 17;

/** The longest text that Redis will read as a long double. */
export const MAX_LONG_DOUBLE_BYTES = 5119;

const ZERO: LongDouble = { finite: true, significand: 0n, exponent: 0 };
const NOT_FINITE: LongDouble = { ...ZERO, finite: false };

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** `undefined` for what Redis refuses: spaces, NaN, and values that overflow or underflow to zero. */
export function parseLongDouble(text: Bytes): LongDouble | undefined {
  if (text.length > MAX_LONG_DOUBLE_BYTES) return undefined;
  if (INFINITE.test(text)) return NOT_FINITE;
  const hex = parseHexFloat(text);
  if (hex === undefined) return parseDecimal(text);
  if (hex.magnitude === 0n) return ZERO;
  if (Math.abs(hex.exponent) > MAX_BINARY_POWER) return undefined;
  return inRange(rounded(hex.magnitude, hex.exponent), hex.negative);
}

function parseDecimal(text: Bytes): LongDouble | undefined {
  const parts = DECIMAL.exec(text);
  if (parts === null) return undefined;
  const [, sign, whole, fraction = '', power = '0'] = parts;
  const digits = BigInt(whole + fraction);
  if (digits === 0n) return ZERO;
  if (Math.abs(Number(power)) > MAX_DECIMAL_POWER) return undefined;
  return inRange(fromDecimal(digits, Number(power) - fraction.length), sign === '-');
}

function inRange(magnitude: LongDouble, negative: boolean): LongDouble | undefined {
  if (!magnitude.finite || magnitude.significand === 0n) return undefined;
  return negative ? negated(magnitude) : magnitude;
}

export function addLongDoubles(a: LongDouble, b: LongDouble): LongDouble {
  if (!a.finite || !b.finite) return NOT_FINITE;
  const exponent = Math.min(a.exponent, b.exponent);
  const sum = (a.significand << BigInt(a.exponent - exponent)) + (b.significand << BigInt(b.exponent - exponent));
  return sum < 0n ? negated(rounded(-sum, exponent)) : rounded(sum, exponent);
}

/** A finite value to 17 decimal places, with no exponent and no trailing zeros. */
export function formatLongDouble({ significand, exponent }: LongDouble): string {
  const magnitude = significand < 0n ? -significand : significand;
  const scaled = shiftedToEven(magnitude * 10n ** BigInt(DECIMAL_PLACES), -exponent);
  const digits = String(scaled).padStart(DECIMAL_PLACES + 1, '0');
  const fraction = digits.slice(-DECIMAL_PLACES).replace(/0+$/, '');
  const sign = significand < 0n && scaled > 0n ? '-' : '';
  return sign + digits.slice(0, -DECIMAL_PLACES) + (fraction === '' ? '' : `.${fraction}`);
}

function negated(value: LongDouble): LongDouble {
  return { ...value, significand: -value.significand };
}

function fromDecimal(digits: bigint, power: number): LongDouble {
  const scale = 10n ** BigInt(Math.abs(power));
  if (power >= 0) return rounded(digits * scale, 0);
  // Divide to a few bits more than are kept, then let one last bit say whether anything remained.
  const extraBits = bitLength(scale) + PRECISION_BITS + 2;
  const dividend = digits << BigInt(extraBits);
  return rounded((dividend / scale) * 2n + (dividend % scale === 0n ? 0n : 1n), -extraBits - 1);
}

/** The long double nearest to `magnitude × 2 ** exponent`. */
function rounded(magnitude: bigint, exponent: number): LongDouble {
  const droppedBits = Math.max(bitLength(magnitude) - PRECISION_BITS, MIN_EXPONENT - exponent, 0);
  const significand = shiftedToEven(magnitude, droppedBits);
  if (significand === 0n) return ZERO;
  if (bitLength(significand) + exponent + droppedBits > OVERFLOW_EXPONENT) return NOT_FINITE;
  return { finite: true, significand, exponent: exponent + droppedBits };
}

/** Divides by `2 ** bits`, rounding a tie to the even neighbour. */
function shiftedToEven(magnitude: bigint, bits: number): bigint {
  const kept = magnitude >> BigInt(bits);
  if (bits <= 0) return kept;
  const rest = BigInt.asUintN(bits, magnitude);
  const half = 1n << BigInt(bits - 1);
  return rest > half || (rest === half && kept % 2n === 1n) ? kept + 1n : kept;
}

function bitLength(magnitude: bigint): number {
  return magnitude.toString(2).length;
}
