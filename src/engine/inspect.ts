import { resolveCommand } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { errorReply, type Reply } from '../resp/reply.ts';
import { Random } from '../world/random.ts';
import { unknownCommand } from './admission.ts';
import { Call } from './call.ts';
import { Client } from './client.ts';
import { arityError } from './errors.ts';
import { refusalFrom } from './execute.ts';
import type { Server } from './server.ts';

/**
 * Answers a read-only command for a panel or a check, from outside the world.
 * It expires nothing, touches no usage, counts nothing and draws none of the server's random numbers.
 */
export async function inspect(server: Server, dbIndex: number, args: readonly Bytes[]): Promise<Reply> {
  const command = resolveCommand(args);
  if (command === undefined) return refusalFrom(unknownCommand(args));
  if (!command.acceptsArity(args.length)) return refusalFrom(arityError(command.name));
  if (!command.flags.has('readonly') || command.group === 'scripting' || command.name === 'touch') {
    return errorReply(`ERR '${command.name}' is not a plain read, so a view or a check cannot use it`);
  }
  if (!server.handlers.isLoaded(command)) await server.handlers.load(command);
  const client = new Client(server, 0);
  client.db = server.databases[dbIndex] ?? client.db;
  const { random, access } = server;
  Object.assign(server, { peeking: true, random: new Random(0), access: undefined });
  try {
    return server.handlers.of(command)(new Call(client, command, args, true));
  } catch (error) {
    return refusalFrom(error);
  } finally {
    Object.assign(server, { peeking: false, random, access });
  }
}
