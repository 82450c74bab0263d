import { inspect } from '../../engine/inspect.ts';
import { printReply } from '../../repl/format.ts';
import { type Bytes, bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { isError, type PlainReply, plainReply, type Reply } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import { isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { nodesFor } from '../topologies/masters.ts';

export type Datum = string | null | readonly Datum[];

/** A reply as checks see it: the same in RESP2 and RESP3, with numbers as text and bytes read as UTF-8. */
export interface Reading {
  readonly value: Datum;
  readonly error: boolean;
}

export const SERVER_DOWN: Reading = { value: 'the server is not running', error: true };

export const argumentsOf = (line: string): Bytes[] => splitArguments(bytesFromText(line)) ?? [];

/** Runs a read-only command on one node's database 0 without disturbing the lab. No node redirects it. */
export async function probeNode(node: LabNode, line: string): Promise<Reading> {
  return isUp(node) ? readingOf(await inspect(node.server, 0, argumentsOf(line))) : SERVER_DOWN;
}

/** The same, on the master that has its key. Without a key it asks every master, and adds up their numbers or lists. */
export async function probe(run: Run, line: string): Promise<Reading> {
  const readings: Reading[] = [];
  for (const node of nodesFor(run, argumentsOf(line))) readings.push(await probeNode(node, line));
  if (readings.length === 0) return { value: 'no node serves that slot', error: true };
  const values = readings.map(({ value }) => value);
  const failed = readings.find(({ error }) => error);
  if (failed !== undefined || readings.length === 1) return failed ?? readings[0]!;
  const counts = values.every((value) => typeof value === 'string' && /^\d+$/.test(value));
  return {
    value: counts ? String(values.reduce((sum, value) => sum + Number(value), 0)) : values.flat(),
    error: false,
  };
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
