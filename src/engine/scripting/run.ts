import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, type Reply } from '../../resp/reply.ts';
import { MASTER_DOWN, mayReplicate, NO_REPLICAS, OUT_OF_MEMORY, READ_ONLY } from '../admission.ts';
import { Call } from '../call.ts';
import type { Client } from '../client.ts';
import { CommandError, err } from '../errors.ts';
import { execute } from '../execute.ts';
import type { Script } from './script.ts';

/** One run of a script: which commands it may call, and what it has done so far. */
export class ScriptRun {
  readonly call: Call;
  readonly script: Script;
  /** The script's own connection, so that `SELECT` and `redis.setresp` leave the caller's alone. */
  readonly client: Client;
  /** It has called a write command, so ending it early would leave its work half done. */
  wrote = false;
  private readonly readOnly: boolean;
  private readonly shortOfMemory: boolean;

  /** Throws if the script's flags rule out running it now. */
  constructor(call: Call, script: Script, client: Client) {
    const { server, command } = call;
    const { flags } = script;
    const declaresWrites = flags !== undefined && !flags.has('no-writes');
    this.call = call;
    this.script = script;
    this.client = client;
    this.readOnly = command.flags.has('readonly') || flags?.has('no-writes') === true;
    this.shortOfMemory = server.overMaxmemory && !flags?.has('allow-oom');
    server.mode?.admitScript?.(call, flags);
    if (declaresWrites && this.shortOfMemory) throw new CommandError(OUT_OF_MEMORY);
    if (declaresWrites && server.saving.refusal !== undefined) throw new CommandError(server.saving.refusal);
    if (declaresWrites && server.lacksReplicas) throw new CommandError(NO_REPLICAS);
    if (declaresWrites && server.isReadOnly) throw new CommandError(READ_ONLY);
    if (server.replication?.withholdsData && !flags?.has('allow-stale')) throw new CommandError(MASTER_DOWN);
    if (declaresWrites && this.readOnly) throw err('Can not execute a script with write flag using *_ro command.');
    client.db = call.db;
    client.protocol = 2;
    client.userName = call.client.userName;
    client.leavesUsageAlone = call.client.leavesUsageAlone;
  }

  perform(args: readonly Bytes[]): { readonly reply: Reply; readonly work: number } {
    const { stats } = this.call.server;
    const command = this.call.server.commandFor(args);
    try {
      if (command === undefined) throw err('Unknown Redis command called from script');
      this.admit(command, args);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (command !== undefined) stats.of(command.id).rejected++;
      stats.countError(error.message);
      return { reply: errorReply(error.message), work: 0 };
    }
    this.wrote ||= command.writes;
    const call = new Call(this.client, command, args, true);
    return { reply: execute(call), work: call.work };
  }

  private admit(command: Command, args: readonly Bytes[]): void {
    const { server, client: caller } = this.call;
    if (!command.acceptsArity(args.length)) throw err('Wrong number of args calling Redis command from script');
    if (command.flags.has('noscript')) throw err('This Redis command is not allowed from script');
    if (server.replication?.withholdsData && !command.flags.has('stale')) {
      throw err('Can not execute the command on a stale replica');
    }
    const denial = server.access?.denial(caller, command, args, 'lua');
    if (denial !== undefined) throw err(`ACL failure in script: ${denial}`);
    if (this.readOnly && mayReplicate(command)) throw err('Write commands are not allowed from read-only scripts.');
    if (command.writes && server.isReadOnly) throw new CommandError(READ_ONLY);
    const diskError = server.saving.refusal;
    if (command.writes && !this.wrote && diskError !== undefined) throw new CommandError(diskError);
    if (command.writes && server.lacksReplicas) throw new CommandError(NO_REPLICAS);
    server.mode?.admitInScript?.(this.call, command, args);
    if (!command.flags.has('denyoom')) return;
    // Once a script has written, stopping it for `maxmemory` would break its atomicity.
    if (this.shortOfMemory && !this.wrote) throw new CommandError(OUT_OF_MEMORY);
    server.budget.check(0);
  }
}
