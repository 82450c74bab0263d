import type { Localized } from '../../lab/language.ts';

/** One row of a sequence diagram. */
export type StoryEvent = { readonly atMs: number } & (
  | { readonly kind: 'call' | 'return' | 'throw'; readonly instance: string; readonly text: string }
  | {
      readonly kind: 'redis' | 'database';
      readonly instance: string;
      readonly text: string;
      /** Absent if the instance never got it. */
      readonly result: string | undefined;
      /** In the learner's code. */
      readonly line: number | undefined;
      readonly subjects: readonly string[];
      readonly writes: boolean;
      /** How many times in a row the instance did just this. */
      readonly times: number;
      /** The sentence is about this step. */
      readonly blamed?: true;
    }
  | { readonly kind: 'stall'; readonly instance: string; readonly durationMs: number }
  | { readonly kind: 'death'; readonly instance: string }
  | { readonly kind: 'note'; readonly text: Localized }
  /** Rows that were left out. */
  | { readonly kind: 'gap'; readonly count: number }
);

export type StepEvent = Extract<StoryEvent, { kind: 'redis' | 'database' }>;

/** A failing run, cut down to what matters. Times count from its first row. */
export interface Story {
  readonly events: readonly StoryEvent[];
  readonly sentence: Localized;
}
