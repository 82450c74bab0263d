import type { Localized } from '../../lab/language.ts';
import type { Breakdown } from '../code/breakdown.ts';
import type { LogLine } from '../code/stage.ts';
import type { Story } from '../code/story.ts';

/** Whether a condition holds, with plain text for what it wants and what is there. */
export interface Finding {
  readonly holds: boolean;
  readonly expected: Localized;
  readonly found: Localized;
}

export interface CheckResult extends Finding {
  readonly id: string;
}

export interface Verdict {
  readonly passed: boolean;
  /** For a terminal or code exercise, each of its checks. For a question, one result with the id `answer`. */
  readonly checks: readonly CheckResult[];
  /** The id of a known mistake that explains the failure. */
  readonly mistake: string | undefined;
  /** For a failed choice, or a drill's wrong `:answer`: the options whose reasons the learner should now read. */
  readonly wrongOptions: readonly string[];
  /** For code: a syntax error, a throw, a hang or the like. */
  readonly breakdown?: {
    readonly kind: Breakdown['kind'];
    readonly message: Localized;
    readonly line: number | undefined;
  };
  /** For code: the simplest run that went wrong. */
  readonly story?: Story;
  /** For code: the `console` output of that run, or else of the first. */
  readonly logs?: readonly LogLine[];
}

/** An answer that cannot be judged at all, such as an option that does not exist. */
export class UngradableError extends Error {
  readonly text: Localized;

  constructor(text: Localized) {
    super(text.en);
    this.text = text;
  }
}

export const inBoth = (text: string): Localized => ({ en: text, ko: text });

export function joined(parts: readonly Localized[], separator: Localized): Localized {
  return { en: parts.map(({ en }) => en).join(separator.en), ko: parts.map(({ ko }) => ko).join(separator.ko) };
}
