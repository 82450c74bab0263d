/** One argument as it was typed. Unlike the splitter, this reads half-typed and wrongly quoted lines too. */
export interface Word {
  readonly raw: string;
  readonly start: number;
  /** The quote that opens somewhere in the word, if one does. */
  readonly quote: '"' | "'" | undefined;
  readonly unclosed: boolean;
}

/** Longer lines still run, but get no hint and no completion. */
export const MAX_ASSISTED_LENGTH = 20_000;

const WORD = /(?=[^ \t\r\n])[^ \t\r\n"']*(?:(")(?:\\.?|[^"\\])*(")?|(')(?:\\'|[^'])*(')?)?/gs;

export function wordsOf(line: string): Word[] {
  return [...line.matchAll(WORD)].map((match) => {
    const quote = (match[1] ?? match[3]) as Word['quote'];
    const unclosed = quote !== undefined && (match[2] ?? match[4]) === undefined;
    return { raw: match[0], start: match.index, quote, unclosed };
  });
}
