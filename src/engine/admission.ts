import { type Command, findCommand } from '../catalog/commands.ts';
import { moduleFeatureOf } from '../catalog/modules.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Client } from './client.ts';
import { arityError, CommandError, err, excerpt, notSimulated, overLimit } from './errors.ts';
import { MAX_QUEUED_COMMANDS } from './limits.ts';

const MAX_QUOTED_BYTES = 128;

export const OUT_OF_MEMORY = "OOM command not allowed when used memory > 'maxmemory'.";

export const NO_REPLICAS = 'NOREPLICAS Not enough good replicas to write.';

export const READ_ONLY = "READONLY You can't write against a read only replica.";

export const MASTER_DOWN = "MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.";

const LOADING = 'LOADING Redis is loading the dataset in memory';

/** These act at once, even inside `MULTI`. */
export const NEVER_QUEUED = new Set(['exec', 'discard', 'multi', 'watch', 'quit', 'reset']);

const SWITCHED_OFF = new Set(['debug', 'module|load', 'module|loadex', 'module|unload']);
const FOR_LISTENERS = /^([ps]?(un)?subscribe|ping|quit|reset)$/;
const MAY_REPLICATE = new Set(['eval', 'evalsha', 'fcall', 'publish', 'spublish', 'pfcount']);

/** `multi` is while a command is queued, and `exec` when its turn comes. */
export type DenialContext = 'toplevel' | 'multi' | 'exec' | 'lua';

/** Who may do what. A server has none until users or passwords are first used. */
export interface AccessControl {
  /** Why the client's user may not run this, as the text that follows `NOPERM`; the denial is logged under `context`. */
  denial(client: Client, command: Command, args: readonly Bytes[], context: DenialContext): string | undefined;
  /** Whether the client's user may run this. Nothing is logged. */
  allows(client: Client, command: Command, args: readonly Bytes[]): boolean;
  /** For commands that reach keys which their arguments do not name, as `SORT … BY` does. */
  mayReadEveryKey(client: Client, command: Command, args: readonly Bytes[]): boolean;
}

export function unknownCommand(
  args: readonly Bytes[],
  container = findCommand(args[0]!) !== undefined,
  hasModules = true,
): CommandError {
  const name = excerpt(args[0]!, MAX_QUOTED_BYTES);
  const feature = hasModules ? moduleFeatureOf(name) : undefined;
  if (feature !== undefined) return notSimulated(`'${name}' (${feature})`);
  if (container) {
    return err(`unknown subcommand '${excerpt(args[1]!, MAX_QUOTED_BYTES)}'. Try ${name.toUpperCase()} HELP.`);
  }
  let quoted = '';
  for (let at = 1; at < args.length && quoted.length < MAX_QUOTED_BYTES; at++) {
    quoted += `'${excerpt(args[at]!, MAX_QUOTED_BYTES - quoted.length)}' `;
  }
  return err(`unknown command '${name}', with args beginning with: ${quoted}`);
}

/** Throws the reason why a client may not run or queue this command now. The checks come in Redis's order. */
export function admit(client: Client, command: Command, args: readonly Bytes[]): void {
  const { server, transaction } = client;
  if (!command.acceptsArity(args.length)) throw arityError(command.name);
  if (command.group === 'server' && SWITCHED_OFF.has(command.name)) throw switchedOff(command.container ?? command);
  if (client.mustLogIn && !command.flags.has('no_auth')) throw new CommandError('NOAUTH Authentication required.');
  if (transaction !== undefined && command.flags.has('no_multi')) throw err('Command not allowed inside a transaction');
  const denial = server.access?.denial(client, command, args, transaction === undefined ? 'toplevel' : 'multi');
  if (denial !== undefined) throw new CommandError(`NOPERM ${denial}`);
  server.mode?.admit?.(client, command, args);
  checkMemory(client, command);
  const diskError = server.saving.refusal;
  if (diskError !== undefined && runsAny(client, command, writesOrPings)) throw new CommandError(diskError);
  if (server.lacksReplicas && runsAny(client, command, writes)) throw new CommandError(NO_REPLICAS);
  if (server.isReadOnly && runsAny(client, command, writes)) throw new CommandError(READ_ONLY);
  if (client.onlyListens && !FOR_LISTENERS.test(command.name)) throw notWhileListening(command);
  if (server.replication?.withholdsData && runsAny(client, command, needsFreshData))
    throw new CommandError(MASTER_DOWN);
  if (server.saving.loading !== undefined && runsAny(client, command, needsData)) throw new CommandError(LOADING);
  const busy = server.busyScript?.refusal(command);
  if (busy !== undefined) throw busy;
  if ((client.monitoring || client.link === 'replica') && runsAny(client, command, usesKeyspace))
    throw err("Replica can't interact with the keyspace");
  if (transaction?.queue.length === MAX_QUEUED_COMMANDS && !NEVER_QUEUED.has(command.name)) {
    throw overLimit(`a transaction may queue at most ${MAX_QUEUED_COMMANDS} commands`);
  }
}

/** A replica refuses nothing that its master sends. */
export function obey(master: Client): void {
  master.server.memory.followClients(master);
  if (master.server.settings.maxmemory > 0) master.server.eviction.makeRoom();
}

/** Whether a replica might have to hear of the command. */
export const mayReplicate = (command: Command): boolean => command.writes || MAY_REPLICATE.has(command.name);

const writes = (command: Command): boolean => command.writes;
/** A failing `PING` is how a health check learns of a failing disk. */
const writesOrPings = (command: Command): boolean => command.writes || command.name === 'ping';
const needsData = (command: Command): boolean => !command.flags.has('loading');
const needsFreshData = (command: Command): boolean => !command.flags.has('stale');
const usesKeyspace = (command: Command): boolean => mayReplicate(command) || command.flags.has('readonly');

/** Tests the command, or for `EXEC`, those that it would run. */
function runsAny({ transaction }: Client, command: Command, test: (command: Command) => boolean): boolean {
  if (command.name !== 'exec' || transaction === undefined) return test(command);
  return transaction.queue.some((queued) => test(queued.command));
}

function switchedOff({ name }: Command): CommandError {
  return err(
    `${name.toUpperCase()} command not allowed. If the enable-${name}-command option is set to "local", you can run it from a local connection, otherwise you need to set this option in the configuration file, and then restart the server.`,
  );
}

function notWhileListening({ name }: Command): CommandError {
  return err(
    `Can't execute '${name}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context`,
  );
}

/** Memory is checked before a command and never during one, so a single write can overshoot `maxmemory`. */
function checkMemory(client: Client, command: Command): void {
  const { server } = client;
  server.memory.followClients(client);
  server.overMaxmemory = server.settings.maxmemory > 0 && !server.eviction.makeRoom();
  if (server.overMaxmemory && needsMemory(client, command)) throw new CommandError(OUT_OF_MEMORY);
  if (server.budget.totalBytes > server.budget.limitBytes && needsMemory(client, command)) server.budget.check(0);
}

function needsMemory({ transaction }: Client, command: Command): boolean {
  if (transaction === undefined) return command.flags.has('denyoom');
  if (command.name === 'exec') return transaction.queue.some((queued) => queued.command.flags.has('denyoom'));
  // Queueing any command takes memory.
  return !['discard', 'quit', 'reset'].includes(command.name);
}
