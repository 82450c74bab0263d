import { inspect } from '../../engine/inspect.ts';
import { printReply } from '../../repl/format.ts';
import { bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { isError, type PlainReply, plainReply, type Reply } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import type { Run } from '../run.ts';

export type Datum = string | null | readonly Datum[];

/** A reply as checks see it: the same in RESP2 and RESP3, with numbers as text and bytes read as UTF-8. */
export interface Reading {
  readonly value: Datum;
  readonly error: boolean;
}

export const SERVER_DOWN: Reading = { value: 'the server is not running', error: true };

/** Runs a read-only command on database 0 without disturbing the lab. */
export async function probe(run: Run, line: string): Promise<Reading> {
  if (!run.serverIsUp) return SERVER_DOWN;
  return readingOf(await inspect(run.server, 0, splitArguments(bytesFromText(line)) ?? []));
}

export function readingOf(reply: Reply): Reading {
  return { value: datumOf(plainReply(reply)), error: isError(reply) };
}

/** A reply as the terminal prints it, cut short if it is long. */
export function printed(reply: Reply): string {
  return bytesToText(printReply(reply, { values: 40, bytes: 2000 }).text);
}

function datumOf(reply: PlainReply): Datum {
  if (reply === null) return null;
  if (Array.isArray(reply)) return reply.map(datumOf);
  return typeof reply === 'string' ? bytesToText(reply) : String(reply);
}
