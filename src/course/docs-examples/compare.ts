import type { Entry } from './transcript.ts';

const ELLIPSIS = /\.\.\.|…/;
const ITEM_START = /^ *\d+[)~#] /;
/** In RESP2, these list each field and its value as two items. */
const IN_PAIRS = /^(?:hgetall|hscan|zscan|config\s+get)\s|\swith(?:scores|values)\b/i;
const SCAN = /^[hsz]?scan\s/i;

/** A mark is a comment that starts with its word, so every site generator shows it as any other line. */
export function isMarked({ comments, remark }: Entry, mark: 'unordered' | 'varies'): boolean {
  return [...comments, remark].some((comment) => new RegExp(String.raw`^(?:#|//)\s*${mark}\b`, 'i').test(comment));
}

/** Blank lines and the alignment of columns mean nothing. */
const evened = (rows: readonly string[]): string =>
  rows
    .map((row) => row.trim())
    .filter(Boolean)
    .join('\n');

/** `...` or `…` stands for any text. */
export function showsTheSame(written: readonly string[], actual: readonly string[]): boolean {
  const whole = evened(actual);
  const [first = '', ...rest] = evened(written)
    .split(ELLIPSIS)
    .map((part) => part.trim());
  if (rest.length === 0) return first === whole;
  let from = whole.startsWith(first) ? first.length : -1;
  const last = rest.pop()!;
  for (const part of rest) {
    const at = from < 0 ? -1 : whole.indexOf(part, from);
    from = at < 0 ? -1 : at + part.length;
  }
  return from >= 0 && whole.slice(from).endsWith(last);
}

export function hasTheSameItems({ line, output }: Entry, actual: readonly string[]): boolean {
  const sorted = (rows: readonly string[]): string => {
    const [cursor = [], page = []] = SCAN.test(line) ? itemsOf(rows) : [[], rows];
    const items = itemsOf(page).map(evened);
    const paired = IN_PAIRS.test(line) && !/\snovalues\b/i.test(line) && /^ *\d+\) (?! *\d+\))/.test(page[0] ?? '');
    const units = paired ? items.flatMap((item, at) => (at % 2 === 0 ? `${item}\n${items[at + 1]}` : [])) : items;
    return JSON.stringify([evened(cursor), units.sort()]);
  };
  return sorted(output) === sorted(actual);
}

/** The outermost items of a printed array, each without its number. */
function itemsOf(rows: readonly string[]): string[][] {
  const width = ITEM_START.exec(rows[0] ?? '')?.[0].length;
  if (width === undefined) return [[...rows]];
  const items: string[][] = [];
  for (const row of rows) {
    const start = ITEM_START.exec(row)?.[0];
    // A paste may have lost the space before ` 1)`. A nested item starts at least three columns further in.
    if (start !== undefined && start.length < width + 2) items.push([row.slice(start.length)]);
    else items.at(-1)!.push(row.replace(new RegExp(`^ {0,${width}}`), ''));
  }
  return items;
}
