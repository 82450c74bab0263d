const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A century. Past about 285 years the clock could no longer count single microseconds. */
export const MAX_CLOCK_MS = 36_500 * 86_400_000;
/** Nodes that talk to each other are never idle, so their time costs work, and again at every replay. */
export const MAX_RESTLESS_WAIT_MS = 600_000;
export const MAX_RESTLESS_CLOCK_MS = 7_200_000;

/** Reads `90s`, `1.5h` or `1h 30m`. */
export function parseDuration(text: string): number | undefined {
  const compact = text.toLowerCase().replace(/\s/g, '');
  const parts = [...compact.slice(0, 100).matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|d)/gy)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== compact) return undefined;
  return Math.round(parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit!]!, 0));
}
