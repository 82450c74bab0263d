import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { Timer } from '../../world/process.ts';
import { mayReplicate } from '../admission.ts';
import type { Client } from '../client.ts';
import { declaresNoWrites } from '../scripting/shebang.ts';
import type { Server } from '../server.ts';

/** Each begins and ends by itself: `CLIENT UNPAUSE` does not end the pause of a failover. */
type Purpose = 'client' | 'failover' | 'shutdown';

interface Span {
  readonly writesOnly: boolean;
  readonly endMs: number;
  readonly timer: Timer | undefined;
}

/** Holds clients' commands back. Of overlapping pauses, the later end and the stricter mode hold. */
export class ClientPause {
  private readonly server: Server;
  private readonly held = new Set<Client>();
  private readonly spans = new Map<Purpose, Span>();

  constructor(server: Server) {
    this.server = server;
  }

  get forFailover(): boolean {
    return this.spans.has('failover');
  }

  /** The duration may be infinite. */
  begin(durationMs: number, writesOnly: boolean, purpose: Purpose = 'client'): void {
    const { server } = this;
    const earlier = this.spans.get(purpose);
    earlier?.timer?.cancel();
    const endMs = Math.max(earlier?.endMs ?? 0, server.nowMs + durationMs);
    const leftUs = (endMs - server.nowMs) * 1000;
    const timer = Number.isFinite(leftUs) ? server.after(leftUs, () => this.end(purpose)) : undefined;
    this.spans.set(purpose, { writesOnly: writesOnly && earlier?.writesOnly !== false, endMs, timer });
    server.pause = this;
    server.expiry.suspended = true;
  }

  end(purpose: Purpose = 'client'): void {
    const { server, spans } = this;
    spans.get(purpose)?.timer?.cancel();
    spans.delete(purpose);
    server.pause = spans.size > 0 ? this : undefined;
    server.expiry.suspended = spans.size > 0;
    for (const client of this.held) server.dispatcher.wake(client);
    this.held.clear();
  }

  holds(client: Client, command: Command, args: readonly Bytes[]): boolean {
    if (client.link === 'replica') return false;
    const writesOnly = [...this.spans.values()].every((span) => span.writesOnly);
    const runs = (command.name === 'exec' && client.transaction?.queue) || [{ command, args }];
    if (writesOnly && !runs.some((run) => this.mayWrite(run.command, run.args))) return false;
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
