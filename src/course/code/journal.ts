import type { Step } from '../../lab/apps/step.ts';
import type { Localized } from '../../lab/language.ts';
import type { Call } from './spec.ts';

export type MutableCall<T = unknown> = { -readonly [Field in keyof Call<T>]: Call<T>[Field] } & {
  redisTimesMs: number[];
  error?: string;
};

/** What happened in one run, as it happened. A step is dated when it takes effect. */
export type JournalEntry = { atMs: number } & (
  | { readonly kind: 'call' | 'end'; readonly call: MutableCall }
  | { readonly kind: 'step'; readonly step: Step }
  | { readonly kind: 'stall'; readonly instance: string; readonly durationMs: number }
  /** `scheduled`: the schedule did it, not the trial. */
  | { readonly kind: 'death'; readonly instance: string; readonly scheduled: boolean }
  | { readonly kind: 'note'; readonly text: Localized }
);

export function sameValue(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  if (Array.isArray(a) !== Array.isArray(b) || Object.keys(a).length !== Object.keys(b).length) return false;
  return Object.entries(a).every(
    ([field, value]) => Object.hasOwn(b, field) && sameValue(value, (b as Record<string, unknown>)[field]),
  );
}
