export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** `1 key`, `2 keys`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** The two largest units, spelt as `:wait` takes them. Seconds are rounded as `TTL` rounds them. */
export function formatDuration(durationMs: number): string {
  if (durationMs < 1000) return `${Math.max(durationMs, 0)}ms`;
  const seconds = Math.round(durationMs / 1000);
  const at = UNITS.findIndex(([, size]) => seconds >= size);
  const [unit, size] = UNITS[at]!;
  const next = UNITS[at + 1];
  const rest = next ? Math.floor((seconds % size) / next[1]) : 0;
  return `${formatCount(Math.floor(seconds / size))}${unit}${next && rest > 0 ? ` ${rest}${next[0]}` : ''}`;
}

/** A measured time: `0.21 ms`, `48 ms`, `1.5 s`, and from a minute on as `formatDuration` has it. */
export function formatMs(durationMs: number): string {
  if (durationMs >= 60_000) return formatDuration(durationMs);
  return durationMs < 1000
    ? `${Number(durationMs.toPrecision(3))} ms`
    : `${Number((durationMs / 1000).toPrecision(3))} s`;
}

const clockFormats = new Map<string, Intl.DateTimeFormat>();

/** `2026-03-01 09:00:00`, or nothing for a time beyond the calendar, as a stream ID may be. */
export function formatMoment(unixMs: number, timeZone: string): string {
  if (Number.isNaN(new Date(unixMs).getTime())) return '';
  const format =
    clockFormats.get(timeZone) ??
    new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clockFormats.set(timeZone, format);
  return format.format(unixMs);
}
