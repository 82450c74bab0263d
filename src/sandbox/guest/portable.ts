import { show } from './console.ts';

const MAX_DEPTH = 20;

/**
 * A result as JSON can carry it. What JSON would quietly turn into something else (NaN into null, a Set into `{}`)
 * becomes `{ unexpected: "NaN" }`, so that it equals no right answer and can still be shown.
 */
export function toPortable(value: unknown, depth = 0): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (depth < MAX_DEPTH && Array.isArray(value)) return value.map((item) => toPortable(item, depth + 1));
  if (depth < MAX_DEPTH && Object.prototype.toString.call(value) === '[object Object]') {
    return Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, toPortable(item, depth + 1)]));
  }
  return { unexpected: typeof value === 'bigint' ? `${value}n` : show(value) };
}
