import type { Bytes } from '../../resp/bytes.ts';
import { double, type Reply } from '../../resp/reply.ts';
import { err } from '../errors.ts';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(inity)?$/i;

/** `undefined` for what Redis refuses: spaces, NaN, and values that overflow or underflow a double. */
export function parseDouble(text: Bytes): number | undefined {
  if (INFINITE.test(text)) return text[0] === '-' ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  if (!DECIMAL.test(text)) return undefined;
  const value = Number(text);
  const underflowed = value === 0 && /^[^e]*[1-9]/i.test(text);
  return Number.isFinite(value) && !underflowed ? value : undefined;
}

export function doubleArgument(text: Bytes, complaint = 'value is not a valid float'): number {
  const value = parseDouble(text);
  if (value === undefined) throw err(complaint);
  return value;
}

export function formatDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  if (Number.isSafeInteger(value)) return Object.is(value, -0) ? '-0' : String(value);
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 62) return String(BigInt(value));
  const [mantissa, power] = Math.abs(value).toExponential().split('e') as [string, string];
  const digits = mantissa.replace('.', '');
  const exponent = Number(power);
  const trailingZeros = exponent - digits.length + 1;
  if (trailingZeros >= 0 && trailingZeros < 8) return (value < 0 ? '-' : '') + digits + '0'.repeat(trailingZeros);
  return trailingZeros < 0 && (trailingZeros > -7 || Math.abs(exponent) < 4) ? String(value) : value.toExponential();
}

export function doubleReply(value: number): Reply {
  return double(formatDouble(value));
}
