import { type Command, findCommand } from '../catalog/commands.ts';
import { moduleFeatureOf } from '../catalog/modules.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Client } from './client.ts';
import { arityError, CommandError, err, excerpt, notSimulated } from './errors.ts';

const MAX_QUOTED_BYTES = 128;

export const OUT_OF_MEMORY = "OOM command not allowed when used memory > 'maxmemory'.";

/** Who may do what. A server has none until users or passwords are first used. */
export interface AccessControl {
  /** Why the client's user may not run this, as the text that follows `NOPERM`; the denial is logged under `context`. */
  denial(
    client: Client,
    command: Command,
    args: readonly Bytes[],
    context: 'toplevel' | 'multi' | 'lua',
  ): string | undefined;
  /** Whether the client's user may run this. Nothing is logged. */
  allows(client: Client, command: Command, args: readonly Bytes[]): boolean;
  /** For commands that reach keys which their arguments do not name, as `SORT … BY` does. */
  mayReadEveryKey(client: Client, command: Command, args: readonly Bytes[]): boolean;
}

export function unknownCommand(args: readonly Bytes[]): CommandError {
  const name = excerpt(args[0]!, MAX_QUOTED_BYTES);
  const feature = moduleFeatureOf(name);
  if (feature !== undefined) return notSimulated(`'${name}' (${feature})`);
  if (findCommand(args[0]!) !== undefined) {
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
  if (transaction !== undefined && command.flags.has('no_multi')) throw err('Command not allowed inside a transaction');
  const denial = server.access?.denial(client, command, args, transaction === undefined ? 'toplevel' : 'multi');
  if (denial !== undefined) throw new CommandError(`NOPERM ${denial}`);
  if (server.overMaxmemory && needsMemory(client, command)) throw new CommandError(OUT_OF_MEMORY);
  if (server.budget.usedBytes > server.budget.limitBytes && needsMemory(client, command)) server.budget.check(0);
  const busy = server.busyScript?.refusal(command);
  if (busy !== undefined) throw busy;
}

function needsMemory({ transaction }: Client, command: Command): boolean {
  if (transaction === undefined) return command.flags.has('denyoom');
  if (command.name === 'exec') return transaction.queue.some((queued) => queued.command.flags.has('denyoom'));
  // Queueing any command takes memory.
  return !['discard', 'quit', 'reset'].includes(command.name);
}
