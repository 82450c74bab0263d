import type { Command } from '../catalog/commands.ts';
import { errorReply, isError, type Reply } from '../resp/reply.ts';
import type { Call } from './call.ts';
import { CommandError } from './errors.ts';
import type { Server } from './server.ts';

/** Runs an admitted command. Clients, transactions, scripts and woken waiters all come through here. */
export function execute(call: Call): Reply {
  const { server } = call;
  const { thread } = server.dispatcher;
  const outerCall = thread.call;
  const outerCaller = server.caller;
  const writesBefore = server.stats.writes;
  server.caller ??= call.client;
  thread.call = call;
  let reply: Reply;
  try {
    reply = server.handlers.of(call.command)(call);
  } catch (error) {
    reply = refusalFrom(error);
  }
  if (server.stats.writes !== writesBefore && !call.statedEffects) server.propagate(call.db, call.args);
  if (thread.surchargeUs !== undefined) call.extraUs += thread.surchargeUs(call);
  thread.call = outerCall;
  if (call.wait === undefined) {
    noteOutcome(call, reply);
    if (outerCall !== undefined) outerCall.extraUs += call.durationUs;
    else if (thread.delays) thread.spend(call.durationUs - call.backgroundUs, call);
  }
  server.caller = outerCaller;
  return reply;
}

export function noteOutcome(call: Call, reply: Reply): void {
  const { stats, observers, settings, slowLog } = call.server;
  const { durationUs } = call;
  const slowUs = settings['slowlog-log-slower-than'];
  const commandStats = stats.of(call.command.id);
  stats.commandsProcessed++;
  commandStats.calls++;
  commandStats.microseconds += durationUs;
  if (settings['latency-tracking']) commandStats.sample(Math.ceil(durationUs));
  if (durationUs >= slowUs && slowUs >= 0) slowLog.record(call);
  if (isError(reply)) {
    commandStats.failed++;
    if (!call.errorCounted) stats.countError(reply.text);
  }
  for (const observer of observers) observer.commandRan?.(call, reply);
}

/** The reply to a command that is turned away before it runs. */
export function rejection({ stats }: Server, command: Command | undefined, text: string): Reply {
  if (command !== undefined) stats.of(command.id).rejected++;
  stats.countError(text);
  return errorReply(text);
}

/** A fault of the engine's own costs one command, not the server and its data. */
export function refusalFrom(error: unknown): Reply {
  return errorReply(error instanceof CommandError ? error.message : `ERR Keydojo internal error: ${String(error)}`);
}
