import { errorReply, isError, type Reply } from '../resp/reply.ts';
import type { Call } from './call.ts';
import { CommandError } from './errors.ts';

/** Runs an admitted command. Clients, transactions, scripts and woken waiters all come through here. */
export function execute(call: Call): Reply {
  const { server } = call;
  const outerCaller = server.caller;
  const writesBefore = server.stats.writes;
  server.caller ??= call.client;
  let reply: Reply;
  try {
    reply = server.handlers.of(call.command)(call);
  } catch (error) {
    reply = refusalFrom(error);
  }
  if (server.stats.writes !== writesBefore && !call.statedEffects) server.propagate(call.db, call.args);
  if (call.wait === undefined) noteOutcome(call, reply);
  server.caller = outerCaller;
  return reply;
}

export function noteOutcome(call: Call, reply: Reply): void {
  const { stats, observers } = call.server;
  const commandStats = stats.of(call.command.id);
  stats.commandsProcessed++;
  commandStats.calls++;
  commandStats.microseconds += call.durationUs;
  if (isError(reply)) {
    commandStats.failed++;
    stats.countError(reply.text);
  }
  for (const observer of observers) observer.commandRan?.(call, reply);
}

/** A fault of the engine's own costs one command, not the server and its data. */
export function refusalFrom(error: unknown): Reply {
  return errorReply(error instanceof CommandError ? error.message : `ERR Keydojo internal error: ${String(error)}`);
}
