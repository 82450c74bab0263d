import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { Timer } from '../../world/process.ts';
import { mayReplicate } from '../admission.ts';
import type { Client } from '../client.ts';
import { declaresNoWrites } from '../scripting/shebang.ts';
import type { Server } from '../server.ts';

/** `CLIENT PAUSE`. Of overlapping pauses, the later end and the stricter mode hold. */
export class ClientPause {
  private readonly server: Server;
  private readonly held = new Set<Client>();
  private writesOnly = true;
  private endMs = 0;
  private timer: Timer | undefined;

  constructor(server: Server) {
    this.server = server;
  }

  begin(durationMs: number, writesOnly: boolean): void {
    const { server } = this;
    this.writesOnly &&= writesOnly;
    this.endMs = Math.max(this.endMs, server.nowMs + durationMs);
    this.timer?.cancel();
    this.timer = server.after((this.endMs - server.nowMs) * 1000, () => this.end());
    server.pause = this;
    server.expiry.suspended = true;
  }

  end(): void {
    const { server } = this;
    this.timer?.cancel();
    this.writesOnly = true;
    this.endMs = 0;
    server.pause = undefined;
    server.expiry.suspended = false;
    for (const client of this.held) server.dispatcher.wake(client);
    this.held.clear();
  }

  holds(client: Client, command: Command, args: readonly Bytes[]): boolean {
    const runs = (command.name === 'exec' && client.transaction?.queue) || [{ command, args }];
    if (this.writesOnly && !runs.some((run) => this.mayWrite(run.command, run.args))) return false;
    this.held.add(client);
    return true;
  }

  private mayWrite(command: Command, args: readonly Bytes[]): boolean {
    const { name } = command;
    if (name === 'eval') return !declaresNoWrites(args[1]!);
    if (name === 'evalsha' || name === 'fcall') return !this.server.scripts?.declaresNoWrites(command, args[1]!);
    return mayReplicate(command);
  }
}
