import type { Bytes } from '../../resp/bytes.ts';
import { double, type Reply } from '../../resp/reply.ts';
import { err, excerpt } from '../errors.ts';
import { INFINITE, parseHexFloat } from './float-spellings.ts';
import { grisuDecimal } from './grisu.ts';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const ALWAYS_EXACT_DIGITS = 15;
const SIGNIFICAND_BITS = 53;
const MIN_EXPONENT = -1074;

/** `undefined` for what Redis refuses: spaces, NaN, and values that overflow or underflow a double. */
export function parseDouble(text: Bytes): number | undefined {
  const plain = parseShortDecimal(text);
  if (plain !== undefined) return plain;
  if (!DECIMAL.test(text)) return parseInfinity(text) ?? parseHexadecimal(text);
  const value = Number(text);
  const underflowed = value === 0 && /^[^e]*[1-9]/i.test(text);
  return Number.isFinite(value) && !underflowed ? value : undefined;
}

/** As a range bound is read: no hexadecimal, but it ends at a zero byte, may be empty, and may overflow or underflow. */
export function parseLooseDouble(text: Bytes): number | undefined {
  const plain = parseShortDecimal(text);
  if (plain !== undefined) return plain;
  const head = excerpt(text);
  return head === '' || DECIMAL.test(head) ? Number(head) : parseInfinity(head);
}

export function doubleArgument(text: Bytes, complaint = 'value is not a valid float'): number {
  const value = parseDouble(text);
  if (value === undefined) throw err(complaint);
  return value;
}

/** The usual spelling, with so few digits that one division rounds it correctly. */
function parseShortDecimal(text: Bytes): number | undefined {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (text.length === start || text.length - start > ALWAYS_EXACT_DIGITS) return undefined;
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + code - ZERO;
      divisor *= 10;
    } else if (code === POINT && divisor === 0 && at > start) divisor = 1;
    else return undefined;
  }
  const magnitude = divisor === 0 ? digits : digits / divisor;
  return start === 1 ? -magnitude : magnitude;
}

function parseInfinity(text: Bytes): number | undefined {
  if (!INFINITE.test(text)) return undefined;
  return text[0] === '-' ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
}

function parseHexadecimal(text: Bytes): number | undefined {
  const parsed = parseHexFloat(text);
  if (parsed === undefined) return undefined;
  if (parsed.magnitude === 0n) return parsed.negative ? -0 : 0;
  const value = nearestDouble(parsed.magnitude, parsed.exponent);
  if (value === 0 || !Number.isFinite(value)) return undefined;
  return parsed.negative ? -value : value;
}

/** `significand` × 2^`exponent`, with a tie going to the even neighbour. */
function nearestDouble(significand: bigint, exponent: number): number {
  const bits = significand.toString(2).length;
  const dropped = Math.max(bits - SIGNIFICAND_BITS, MIN_EXPONENT - exponent, 0);
  if (dropped > bits) return 0;
  const unit = 1n << BigInt(dropped);
  const kept = significand / unit;
  const roundsUp = (significand % unit) * 2n + (kept & 1n) > unit;
  return Number(roundsUp ? kept + 1n : kept) * 2 ** (exponent + dropped);
}

/** As Redis prints a score. */
export function formatDouble(value: number): string {
  if (Number.isSafeInteger(value)) return Object.is(value, -0) ? '-0' : String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  const magnitude = Math.abs(value);
  // A decimal of three places is never near enough to the edge of its interval for Grisu2 to miss it.
  if (magnitude < 1e12 && Math.round(value * 1000) / 1000 === value) return String(value);
  if (Number.isInteger(value) && magnitude <= 2 ** 62) return String(BigInt(value));
  const { digits, exponent } = grisuDecimal(magnitude);
  return (value < 0 ? '-' : '') + layOut(digits, exponent);
}

function layOut(digits: string, exponent: number): string {
  const power = digits.length + exponent - 1;
  if (exponent >= 0 && exponent < 8) return digits + '0'.repeat(exponent);
  if (exponent < 0 && (exponent > -7 || Math.abs(power) < 4)) return positional(digits, power);
  return `${positional(digits, 0)}e${power < 0 ? '' : '+'}${power}`;
}

/** The digits written out so that the first has the weight 10^`power`. */
function positional(digits: string, power: number): string {
  if (power < 0) return `0.${'0'.repeat(-power - 1)}${digits}`;
  if (digits.length <= power + 1) return digits.padEnd(power + 1, '0');
  return `${digits.slice(0, power + 1)}.${digits.slice(power + 1)}`;
}

export function doubleReply(value: number): Reply {
  return double(formatDouble(value));
}

/** As C's `%.17g` prints it. */
export function formatAllDigits(value: number): string {
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return formatDouble(value);
  const magnitude = Math.abs(value);
  const [rounded, powerText] = magnitude.toExponential(16).split('e') as [string, string];
  const digits = tieToEven(rounded, magnitude.toExponential(100).split('e')[0]!).replace(/\.|0+$/g, '');
  const power = Number(powerText);
  const sign = value < 0 ? '-' : '';
  if (power >= -4 && power < 17) return sign + positional(digits, power);
  return `${sign}${positional(digits, 0)}e${powerText[0]}${powerText.slice(1).padStart(2, '0')}`;
}

/** As C's `%f` prints it. */
export function formatSixPlaces(value: number): string {
  if (!Number.isFinite(value)) return formatDouble(value);
  if (Number.isInteger(value)) return `${value === 0 ? formatDouble(value) : BigInt(value)}.000000`;
  return tieToEven(value.toFixed(6), value.toFixed(100));
}

/** JavaScript rounds an exact half away from zero, where C rounds it to an even digit. */
function tieToEven(rounded: string, exact: string): string {
  return /^[02468]50*$/.test(exact.slice(rounded.length - 1)) ? exact.slice(0, rounded.length) : rounded;
}
