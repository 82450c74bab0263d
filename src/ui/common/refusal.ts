import type { Localized } from '../../catalog/localized.ts';

/** Turns down a file or a link, with the cause in words for the learner. */
export class Refusal extends Error {
  readonly text: Localized;

  constructor(en: string, ko: string) {
    super(en);
    this.text = { en, ko };
  }
}

export function causeOf(error: unknown): Localized {
  return error instanceof Refusal ? error.text : { en: String(error), ko: String(error) };
}
