import type { Localized } from '../catalog/localized.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';

/** One thing that a terminal shows. Plain data in both languages, so that a replay gives the same list everywhere. */
export type ReplOutput =
  /** A line as it was taken in, after the prompt of that moment. `clears`: the line was CLEAR. */
  | { readonly kind: 'echo'; readonly prompt: string; readonly line: string; readonly clears?: true }
  /** What redis-cli would print, without the last line break. A piped session adds the exact bytes as `stdout`. */
  | { readonly kind: 'reply'; readonly text: string; readonly error: boolean; readonly stdout?: Bytes }
  /** What Keydojo adds. It may span lines. */
  | { readonly kind: 'note'; readonly tone: 'hint' | 'info' | 'problem'; readonly text: Localized };

/** A command and its answer, as the client saw them. */
export interface Exchange {
  readonly args: readonly Bytes[];
  readonly reply: Reply;
  /** Of the node that answered. */
  readonly port: number;
  readonly sentUs: number;
  readonly answeredUs: number;
}

export interface SessionListener {
  output(output: ReplOutput): void;
  exchange(exchange: Exchange): void;
}

/** `waiting`: a reply is due. Lines entered in that state, or while `monitoring`, queue up. `asking`: a mode wants a line. */
export type SessionState = 'ready' | 'waiting' | 'subscribed' | 'monitoring' | 'asking';
