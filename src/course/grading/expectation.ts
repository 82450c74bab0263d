import type { Localized } from '../../lab/language.ts';
import type { Datum, Reading } from '../../lab/views/probe.ts';
import type { Expectation } from '../exercise.ts';
import { inBoth, joined } from './verdict.ts';

const MAX_SHOWN_ITEMS = 12;
const MAX_SHOWN_CHARACTERS = 120;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const sortedTexts = (items: readonly unknown[]): string[] => items.map((item) => JSON.stringify(item)).sort();

/** `sameAs` must already have been turned into `is`. */
export function meets({ value, error }: Reading, wanted: Expectation): boolean {
  if (error || wanted.error !== undefined)
    return error && wanted.error !== undefined && String(value).startsWith(wanted.error);
  const flat = unnested(value);
  const items = typeof flat === 'string' || flat === null ? undefined : flat;
  const { is, members, includes, fields, between, matches } = wanted;
  if (is !== undefined && !same(flat, unnested(is))) return false;
  if (members && !(items && same(sortedTexts(items), sortedTexts(members)))) return false;
  if (includes && !includes.every((item) => items?.includes(item))) return false;
  if (fields && !(items && same(sortedTexts(inPairs(items)), sortedTexts(Object.entries(fields))))) return false;
  // A reply about a single field, as from HTTL, comes wrapped in a list.
  const text = items?.length === 1 ? items[0] : value;
  if (
    between &&
    !(typeof text === 'string' && text.trim() !== '' && Number(text) >= between[0] && Number(text) <= between[1])
  )
    return false;
  return matches === undefined || (typeof text === 'string' && new RegExp(`^(?:${matches})$`, 'su').test(text));
}

/** RESP2 and RESP3 nest the same items differently, as in `ZRANGE … WITHSCORES` and `XREAD`. */
function unnested(datum: Datum): Datum {
  return Array.isArray(datum) ? datum.flatMap(unnested) : datum;
}

function inPairs(items: readonly Datum[]): Datum[] {
  return Array.from({ length: Math.ceil(items.length / 2) }, (_, at) => items.slice(at * 2, at * 2 + 2));
}

export function showDatum(datum: Datum): string {
  if (datum === null) return '(nil)';
  if (typeof datum !== 'string') {
    const more = datum.length > MAX_SHOWN_ITEMS ? `, … +${datum.length - MAX_SHOWN_ITEMS}` : '';
    return datum.length === 0
      ? '(empty array)'
      : `[${datum.slice(0, MAX_SHOWN_ITEMS).map(showDatum).join(', ')}${more}]`;
  }
  if (/^-?\d+(\.\d+)?$/.test(datum) && datum.length < 40) return datum;
  return JSON.stringify(datum.length > MAX_SHOWN_CHARACTERS ? `${datum.slice(0, MAX_SHOWN_CHARACTERS)}…` : datum);
}

export function showReading({ value, error }: Reading): string {
  return error ? `(error) ${value}` : showDatum(value);
}

export function describe({ is, members, includes, fields, between, matches, error, secret }: Expectation): Localized {
  if (secret) return { en: 'what the task asks for', ko: '과제에서 요구한 값' };
  const parts: Localized[] = [];
  if (is !== undefined) parts.push(inBoth(showDatum(is)));
  if (members) parts.push({ en: `${showDatum(members)} in any order`, ko: `${showDatum(members)} (순서 무관)` });
  if (includes) parts.push({ en: `a list that includes ${showDatum(includes)}`, ko: `${showDatum(includes)} 포함` });
  if (fields)
    parts.push({
      en: `${showDatum(Object.entries(fields).flat())}, pairs in any order`,
      ko: `${showDatum(Object.entries(fields).flat())} (쌍의 순서 무관)`,
    });
  if (between && between[0] === between[1]) parts.push(inBoth(String(between[0])));
  else if (between)
    parts.push({ en: `a number from ${between[0]} to ${between[1]}`, ko: `${between[0]} 이상 ${between[1]} 이하` });
  if (matches !== undefined) parts.push({ en: `text that matches /${matches}/`, ko: `/${matches}/에 맞는 문자열` });
  if (error !== undefined) parts.push(inBoth(`(error) ${error}…`));
  return parts.length === 0 ? { en: 'any reply but an error', ko: '오류가 아닌 응답' } : joined(parts, inBoth(', '));
}
