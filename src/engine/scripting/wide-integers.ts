import type { Bytes } from '../../resp/bytes.ts';
import { INT64_MAX, INT64_MIN } from '../syntax/integers.ts';
import type { Lua } from './lua.ts';
import type { Builtin, Stack } from './stack.ts';
import type { LuaValue } from './values.ts';

const CONVERSION = /%([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?(.)/gs;
const RADIX: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };
const STRUCT_OPTION = /[iIc!]\d*|./gs;
const STRUCT_WIDTHS: Readonly<Record<string, number>> = { b: 1, h: 2, i: 4, l: 8, t: 8 };
const INTEGER_TICKS = 400;
const FIELD_TICKS = 1000;
const UINT64_MAX = 2n ** 64n - 1n;

/**
 * C's `long` has 32 bits in WebAssembly and 64 on a server. Left alone, `string.format('%d', ms)` would turn every
 * timestamp into 2147483647.
 */
export function widenIntegers(lua: Lua): void {
  lua.override(lua.library('string'), 'format', (stack, original) => format(lua, stack, original));
  lua.override(lua.globals, 'tonumber', toNumber);
  const struct = lua.library('struct');
  lua.override(struct, 'pack', (stack, original) => {
    for (const { index, field } of narrowLayout(lua, stack)) {
      const value = lua.numberOf(stack.get(index + 1));
      if (value !== undefined) stack.set(index + 1, packField(saturate(value, INT64_MIN, UINT64_MAX), field));
      else if (field.wide) lua.raise(`bad argument #${index + 2} to 'pack' (number expected)`);
    }
    return stack.run(original);
  });
  lua.override(struct, 'unpack', (stack, original) => {
    const fields = narrowLayout(lua, stack).filter(({ field }) => field.wide);
    const count = stack.run(original);
    for (const { index, field } of fields) {
      const at = stack.size - count + index;
      stack.set(at, unpackField(stack.get(at) as Bytes, field));
    }
    return count;
  });
  lua.override(struct, 'size', (stack, original) => {
    narrowLayout(lua, stack);
    return stack.run(original);
  });
}

/** C's cast of a double to 64 bits as ARM64 does it: what is out of range becomes the nearest value in range. */
export function saturate(value: number, min = INT64_MIN, max = INT64_MAX): bigint {
  if (value <= min) return min;
  return value >= max ? max : BigInt(Math.trunc(value) || 0);
}

/** Prints the integers that need more than 31 bits, and leaves the rest, and all complaints, to the original. */
function format(lua: Lua, stack: Stack, original: Builtin): number {
  const template = stack.get(0);
  if (typeof template !== 'string') return stack.run(original);
  let index = 0;
  const rewritten = template.replace(CONVERSION, (whole, flags: string, width: string, precision, letter: string) => {
    if (letter !== '%') index++;
    const value = letter in RADIX ? lua.numberOf(stack.get(index)) : undefined;
    if (value === undefined || (value >= 0 && value < 2 ** 31)) return whole;
    lua.machine.burn(INTEGER_TICKS);
    stack.set(index, printInteger(value, flags, Number(width), precision, letter));
    return '%s';
  });
  if (rewritten !== template) stack.set(0, rewritten);
  return stack.run(original);
}

function printInteger(
  given: number,
  flags: string,
  width: number,
  precision: string | undefined,
  letter: string,
): Bytes {
  const signed = letter === 'd' || letter === 'i';
  const value = signed ? saturate(given) : saturate(given, 0n, UINT64_MAX);
  let prefix = '';
  if (signed) prefix = value < 0 ? '-' : (['+', ' '].find((sign) => flags.includes(sign)) ?? '');
  else if (flags.includes('#') && letter !== 'u' && value > 0) prefix = letter === 'o' ? '0' : '0x';
  const padsWithZeros = flags.includes('0') && !flags.includes('-') && precision === undefined;
  const digits = (value < 0 ? -value : value)
    .toString(RADIX[letter])
    .padStart(padsWithZeros ? width - prefix.length : Number(precision ?? 0), '0');
  const text = letter === 'X' ? (prefix + digits).toUpperCase() : prefix + digits;
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

function toNumber(stack: Stack, original: Builtin): number {
  if (stack.size < 2) return stack.run(original);
  const base = Math.trunc(Number(stack.get(1) ?? 10));
  const count = stack.run(original);
  if (base === 10 || stack.get(stack.size - 1) === undefined) return count;
  // The original has accepted the text, so it is a sign and digits.
  const text = String(stack.get(0)).trim();
  let value = 0n;
  for (const digit of text.replace(base === 16 ? /^[+-]?(0x)?/i : /^[+-]?/, '')) {
    if (value <= UINT64_MAX) value = value * BigInt(base) + BigInt(Number.parseInt(digit, base));
  }
  stack.push(Number(value > UINT64_MAX ? UINT64_MAX : BigInt.asUintN(64, text[0] === '-' ? -value : value)));
  return 1;
}

interface IntegerField {
  readonly bytes: number;
  readonly wide: boolean;
  readonly signed: boolean;
  readonly bigEndian: boolean;
}

/** Turns the wide integers of a `struct` format into strings of their size. Gives all integers, by value index. */
function narrowLayout(lua: Lua, stack: Stack): { index: number; field: IntegerField }[] {
  const layout = stack.get(0);
  if (typeof layout !== 'string') return [];
  const fields: { index: number; field: IntegerField }[] = [];
  let index = 0;
  let bigEndian = false;
  const rewritten = layout.replace(STRUCT_OPTION, (option) => {
    const letter = option[0]!;
    if (letter === '>' || letter === '<') bigEndian = letter === '>';
    if (' <>!x'.includes(letter)) return option;
    index++;
    if (!'bBhHiIlLT'.includes(letter)) return option;
    const bytes = option.length > 1 ? Number(option.slice(1)) : STRUCT_WIDTHS[letter.toLowerCase()]!;
    const wide = bytes > 4 && bytes <= 32;
    fields.push({ index: index - 1, field: { bytes, wide, signed: letter >= 'a', bigEndian } });
    return wide ? `c${bytes}` : option;
  });
  lua.machine.burn(index * FIELD_TICKS);
  if (rewritten === layout) return fields;
  if (/!|c0/.test(layout)) lua.raise("Keydojo does not simulate struct's '!' and 'c0' beside integers of over 4 bytes");
  stack.set(0, rewritten);
  return fields;
}

function packField(value: bigint, { bytes, wide, bigEndian }: IntegerField): LuaValue {
  if (!wide) return Number(BigInt.asIntN(32, value));
  const bits = BigInt.asUintN(64, value);
  const codes = Array.from({ length: bytes }, (_, at) => Number((bits >> BigInt(at * 8)) & 0xffn));
  return String.fromCharCode(...(bigEndian ? codes.reverse() : codes));
}

function unpackField(packed: Bytes, { bytes, signed, bigEndian }: IntegerField): number {
  const codes = Array.from(packed, (byte) => BigInt(byte.charCodeAt(0)));
  const bits = (bigEndian ? codes : codes.reverse()).reduce((sum, code) => (sum << 8n) | code);
  return Number(signed ? BigInt.asIntN(Math.min(bytes, 8) * 8, bits) : BigInt.asUintN(64, bits));
}
