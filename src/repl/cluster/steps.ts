import type { Bytes } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import type { Random } from '../../world/random.ts';
import type { Printout } from './printout.ts';

export type Request =
  | { readonly port: number; readonly command: readonly Bytes[] }
  | { readonly sleepUs: number }
  | { readonly question: string };

/** Ends the subcommand, after printing the message if there is one. */
export class Exit extends Error {}

/** Thrown into the steps when a node refuses or drops the connection. That has been reported already. */
export class Unreachable extends Exit {}

export type Outcome = Reply | Unreachable;

/** A request is resumed with its reply, or with the line that answers it. */
export type Steps<Result = void> = Generator<Request, Result, Reply>;

export interface Tools {
  readonly out: Printout;
  readonly credentials: readonly Bytes[] | undefined;
  readonly random: Random;
}

export function addressOf({ port }: { readonly port: number }): string {
  return `127.0.0.1:${port}`;
}

export function* send(node: { readonly port: number }, ...words: readonly (Bytes | number)[]): Steps<Reply> {
  return yield { port: node.port, command: words.map(String) };
}

/** Sends a command that must succeed. */
export function* demand(node: { readonly port: number }, ...words: readonly (Bytes | number)[]): Steps<Reply> {
  const reply = yield* send(node, ...words);
  if (isError(reply)) throw new Exit(repliedWithError(node, reply.text));
  return reply;
}

export function repliedWithError(node: { readonly port: number }, error: Bytes): Bytes {
  return `Node ${addressOf(node)} replied with error:\n${error}`;
}

export function* ask(question: string): Steps<string> {
  return String(yield { question });
}

export function* confirm(question: string): Steps<boolean> {
  return (yield* ask(`${question} (type 'yes' to accept): `)) === 'yes';
}

/** Gives `undefined` in place of a result if a node could not be reached. */
export function* ifReachable<Result>(steps: Steps<Result>): Steps<Result | undefined> {
  try {
    return yield* steps;
  } catch (error) {
    if (error instanceof Unreachable) return undefined;
    throw error;
  }
}
