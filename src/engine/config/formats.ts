import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { ALL_CLASSES } from '../pubsub/notifications.ts';
import { parseDouble } from '../syntax/doubles.ts';
import { INT64_MAX, type Int64, parseInt64 } from '../syntax/integers.ts';

/** Why a value does not suit a setting, in Redis's words. */
export class BadValue extends Error {}

/** Checks a value and gives it as `CONFIG GET` will show it. Throws `BadValue`. */
export type Format = (text: Bytes, current: Bytes) => Bytes;

export const INT32_MAX = 2 ** 31 - 1;
export const UINT64_MAX = 2n ** 64n - 1n;

const UNIT_BYTES = { '': 1, b: 1, k: 1e3, kb: 2 ** 10, m: 1e6, mb: 2 ** 20, g: 1e9, gb: 2 ** 30 };

function reject(reason: string): never {
  throw new BadValue(reason);
}

function within(value: Int64, min: Int64, max: Int64): Bytes {
  return value >= min && value <= max ? String(value) : reject(`argument must be between ${min} and ${max} inclusive`);
}

/** As in C, too many digits stop at the largest value, and a product wraps around. */
function parseBytes(text: Bytes): bigint | undefined {
  const match = /^(\d{0,127})([kmg]?b?)$/.exec(asciiLower(text));
  if (match === null) return undefined;
  const count = BigInt(match[1]!);
  const unit = BigInt(UNIT_BYTES[match[2] as keyof typeof UNIT_BYTES]);
  return BigInt.asUintN(64, (count > UINT64_MAX ? UINT64_MAX : count) * unit);
}

const wordsOf = (text: Bytes): Bytes[] => (text === '' ? [] : text.split(' '));

export const anyText: Format = (text) => text;

export const yesOrNo: Format = (text) =>
  /^(yes|no)$/i.test(text) ? asciiLower(text) : reject("argument must be 'yes' or 'no'");

export const integer =
  (min: Int64 = 0, max: Int64 = INT64_MAX): Format =>
  (text) =>
    within(parseInt64(text) ?? reject("argument couldn't be parsed into an integer"), min, max);

export const memory =
  (min: Int64 = 0, max: Int64 = INT64_MAX): Format =>
  (text) =>
    within(parseBytes(text) ?? reject('argument must be a memory value'), min, max);

export const oneOf =
  (...choices: string[]): Format =>
  (text) =>
    choices.find((choice) => choice === asciiLower(text)) ??
    reject(`argument(s) must be one of the following: ${choices.join(', ')}`);

export const matching =
  (allowed: RegExp, complaint: string): Format =>
  (text) =>
    allowed.test(text) ? text : reject(complaint);

/** For a number that Redis accepts and then quietly brings within bounds. */
export const clamped =
  (format: Format, min: number, max = Number.POSITIVE_INFINITY): Format =>
  (text, current) => {
    const value = BigInt(format(text, current));
    return String(value < min ? min : value > max ? max : value);
  };

export const memoryOrPercent: Format = (text) => {
  const percent = /^(0|[1-9]\d*)%$/.exec(text)?.[1];
  if (percent === undefined) return String(parseBytes(text) ?? reject('argument must be a memory or percent value'));
  if (Number(percent) > 100) reject('percentage argument must be less or equal to 100');
  return percent === '0' ? percent : text;
};

export const savePoints: Format = (text) => {
  const numbers = wordsOf(text).map((word) => (/^\+?\d+$/.test(word) ? BigInt(word) : -1n));
  const valid = numbers.length % 2 === 0 && numbers.every((number, at) => number >= (at % 2 === 0 ? 1 : 0));
  return valid ? numbers.join(' ') : reject('Invalid save parameters');
};

export const shutdownOptions: Format = (text, current) => {
  const options = ['save', 'nosave', 'now', 'force'];
  const given = text.split(' ').map((word) => oneOf('default', ...options)(word, current));
  if (given.includes('save') && given.includes('nosave')) {
    reject("shutdown options SAVE and NOSAVE can't be used simultaneously");
  }
  return options.filter((option) => given.includes(option)).join(' ') || 'default';
};

export const oomScores: Format = (text) => {
  const scores = wordsOf(text).map((word) => Number(parseInt64(word)));
  if (scores.length !== 3) reject('wrong number of arguments');
  return scores.every((score) => Math.abs(score) <= 2000)
    ? text
    : reject('Invalid oom-score-adj-values, elements must be between -2000 and 2000.');
};

export const percentiles: Format = (text) =>
  wordsOf(text)
    .map((word) => {
      const value = parseDouble(word) ?? reject('Invalid latency-tracking-info-percentiles parameters');
      if (value < 0 || value > 100)
        reject('latency-tracking-info-percentiles parameters should sit between [0.0,100.0]');
      return Number(value.toFixed(6));
    })
    .join(' ');

export const eventClasses: Format = (text) => {
  if (/[^Ag$lshzxeKEtmdn]/.test(text)) reject("Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
  const given = (letters: string): string => [...letters].filter((letter) => text.includes(letter)).join('');
  const all = text.includes('A') || given(ALL_CLASSES) === ALL_CLASSES;
  return (all ? 'A' : given(`${ALL_CLASSES}n`)) + given('KEm');
};

/** Classes that the text leaves out keep their limits. */
export const outputLimits: Format = (text, current) => {
  const words = wordsOf(`${current} ${asciiLower(text)}`);
  if (words.length % 4 !== 0) reject('Wrong number of arguments in buffer limit configuration.');
  const limits = new Map<string, string>();
  for (let at = 0; at < words.length; at += 4) {
    const name = words[at] === 'replica' ? 'slave' : words[at]!;
    if (!/^(normal|slave|pubsub)$/.test(name)) reject('Invalid client class specified in buffer limit configuration.');
    const numbers = [parseBytes(words[at + 1]!), parseBytes(words[at + 2]!), parseInt64(words[at + 3]!)];
    if (numbers.some((number) => number === undefined || number < 0)) {
      reject('Error in hard, soft or soft_seconds setting in buffer limit configuration.');
    }
    limits.set(name, numbers.join(' '));
  }
  return [...limits].flat().join(' ');
};
