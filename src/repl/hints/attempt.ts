import type { Command } from '../../catalog/commands.ts';
import type { Localized } from '../../catalog/localized.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { Word } from '../words.ts';

/** A line that reached the server, and how it went. */
export interface Attempt {
  /** One for each of `args`. */
  readonly words: readonly Word[];
  readonly args: readonly Bytes[];
  readonly command: Command | undefined;
  /** The server's error, or '' if there was none. */
  readonly error: Bytes;
}

/** Recognises one mistake. */
export type Rule = (attempt: Attempt) => Localized | undefined;

/** A piece of the user's line, short enough to quote in a hint. */
export function excerpt(text: string): string {
  const characters = [...text];
  return characters.length > 40 ? `${characters.slice(0, 40).join('')}…` : text;
}
