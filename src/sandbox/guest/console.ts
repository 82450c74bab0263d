import type { LogLevel } from '../messages.ts';
import { tell } from './host.ts';

const MAX_LOG_CHARACTERS = 2000;
const MAX_DEPTH = 4;
const MAX_ITEMS = 100;

/** A value roughly as Node prints it. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === 'function') return `[Function: ${value.name || 'anonymous'}]`;
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  if (value instanceof Promise) return 'Promise { … } (is an await missing?)';
  if (value instanceof Date) return value.toISOString();
  if (depth === MAX_DEPTH) return '…';
  const inner = (item: unknown): string => show(item, depth + 1);
  if (Array.isArray(value))
    return `[${value.slice(0, MAX_ITEMS).map(inner).join(', ')}${value.length > MAX_ITEMS ? ', …' : ''}]`;
  if (value instanceof Set || value instanceof Map) return `${value.constructor.name} ${inner([...value])}`;
  return `{ ${Object.entries(value)
    .slice(0, MAX_ITEMS)
    .map(([key, item]) => `${key}: ${inner(item)}`)
    .join(', ')} }`;
}

const logger =
  (level: LogLevel) =>
  (...values: unknown[]): void =>
    tell([
      'log',
      level,
      values
        .map((value) => show(value))
        .join(' ')
        .slice(0, MAX_LOG_CHARACTERS),
    ]);

export const console = {
  log: logger('log'),
  info: logger('log'),
  debug: logger('log'),
  warn: logger('warn'),
  error: logger('error'),
};
