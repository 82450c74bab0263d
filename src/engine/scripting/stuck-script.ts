import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, type Reply } from '../../resp/reply.ts';
import type { Timer } from '../../world/process.ts';
import { CommandError, err, overLimit } from '../errors.ts';
import type { BusyScript } from '../server.ts';
import type { ScriptRun } from './run.ts';
import type { ScriptKind } from './script.ts';

const UNKILLABLE =
  'UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.';

/** A script that ran out of fuel. Lua has stopped, but the server behaves as if it ran on for ever. */
export class StuckScript implements BusyScript {
  readonly run: ScriptRun;
  readonly startedMs: number;
  answersOthers = false;
  private readonly whereabouts: Bytes;
  private timer: Timer | undefined;

  constructor(run: ScriptRun, whereabouts: Bytes) {
    this.run = run;
    this.whereabouts = whereabouts;
    this.startedMs = run.call.server.nowMs;
  }

  /** Occupies the server, and leaves the caller waiting. */
  begin(): Reply {
    const { call } = this.run;
    call.server.busyScript = this;
    this.timer = call.server.after(call.server.settings['busy-reply-threshold'] * 1000, () => this.becomeBusy());
    return call.block({ keys: [], timeoutMs: 0, timeoutReply: null });
  }

  refusal(command: Command): CommandError | undefined {
    return command.flags.has('allow_busy') ? undefined : this.busyError();
  }

  kill(kind: ScriptKind): void {
    if (this.run.wrote) throw new CommandError(UNKILLABLE);
    if (kind !== this.run.script.kind) throw this.busyError();
    this.end(err('Script killed by user with SCRIPT KILL...'));
  }

  busyError(): CommandError {
    const { kind } = this.run.script;
    return new CommandError(`BUSY Redis is busy running a script. You can only call ${kind} KILL or SHUTDOWN NOSAVE.`);
  }

  private becomeBusy(): void {
    const { server } = this.run.call;
    this.answersOthers = true;
    for (const client of server.clients.values()) server.dispatcher.wake(client);
    if (!this.run.wrote || server.unkillableScriptMs === undefined) return;
    const reason = overLimit('the script did not finish and could not be killed, so it was ended; its writes remain.');
    this.timer = server.after(server.unkillableScriptMs * 1000, () => this.end(reason));
  }

  private end({ message }: CommandError): void {
    const { server, client } = this.run.call;
    this.timer?.cancel();
    server.busyScript = undefined;
    for (const other of server.clients.values()) if (other.link === 'master') server.dispatcher.wake(other);
    server.blocking.interrupt(client, errorReply(`${message} ${this.whereabouts}`));
  }
}
