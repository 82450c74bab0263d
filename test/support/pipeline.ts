import { plainReply } from '../../src/resp/reply.ts';
import type { Connection } from './peer.ts';

const BATCH = 100;

/** Sends commands in batches small enough to leave the client's buffers as they were, and gives the plain replies. */
export async function pipeline(connection: Connection, commands: readonly (readonly unknown[])[]) {
  const replies: unknown[] = [];
  for (let from = 0; from < commands.length; from += BATCH) {
    const batch = commands.slice(from, from + BATCH);
    for (const args of batch) connection.send(args.map(String));
    for (const _ of batch) replies.push(plainReply((await connection.receive()).reply));
  }
  return replies;
}

export const ask = async (connection: Connection, ...args: unknown[]) => (await pipeline(connection, [args]))[0];

/** The numeric fields of `INFO`. */
export async function figures(connection: Connection): Promise<Record<string, number>> {
  const text = String(await ask(connection, 'INFO', 'memory', 'stats'));
  return Object.fromEntries(
    Array.from(text.matchAll(/^(\w+):(-?[\d.]+)\r$/gm), ([, name, value]) => [name, Number(value)]),
  );
}

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
