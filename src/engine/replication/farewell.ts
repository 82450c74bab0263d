import { errorReply, type Reply } from '../../resp/reply.ts';
import type { Timer } from '../../world/process.ts';
import type { Call } from '../call.ts';
import { ClientPause } from '../clients/pause.ts';
import { SHUTDOWN_FAILED } from '../persistence/shutdown.ts';
import type { ShutdownDelay } from '../roles.ts';
import type { Replication } from './replication.ts';

/** `SHUTDOWN` on a server with replicas: it stops writing and lets them catch up, for at most `shutdown-timeout`. */
export class Farewell implements ShutdownDelay {
  private readonly owner: Replication;
  private waiting: { readonly untilMs: number; readonly timer: Timer; finish: () => boolean } | undefined;

  constructor(owner: Replication) {
    this.owner = owner;
  }

  get leftMs(): number | undefined {
    return this.waiting && this.waiting.untilMs - this.owner.server.nowMs;
  }

  begin(call: Call, finish: () => boolean): Reply | undefined {
    const { server, log, replicas } = this.owner;
    const timeoutMs = server.settings['shutdown-timeout'] * 1000;
    if (timeoutMs === 0 || replicas.lagging.length === 0 || server.busyScript !== undefined) return undefined;
    if (this.waiting === undefined) {
      if (server.pause === undefined) replicas.askForAcknowledgements();
      server.feature(ClientPause).begin(Number.POSITIVE_INFINITY, true, 'shutdown');
      const timer = server.after(timeoutMs * 1000, () => this.leave());
      this.waiting = { untilMs: server.nowMs + timeoutMs, timer, finish };
    }
    this.waiting.finish = finish;
    log.notice('Waiting for replicas before shutting down.');
    return call.block({ keys: [], timeoutMs: 0, timeoutReply: null });
  }

  review(): void {
    const { waiting } = this;
    if (waiting === undefined || this.owner.replicas.lagging.length > 0) return;
    this.owner.server.after(0, () => this.waiting === waiting && this.leave());
  }

  abort(): boolean {
    if (this.waiting === undefined) return false;
    this.owner.log.notice('Shutdown manually aborted.');
    this.stay();
    return true;
  }

  seeOff(): void {
    const { log, replicas, offset } = this.owner;
    const { listed, lagging } = replicas;
    for (const { name, acknowledgedOffset, lagSeconds, state } of lagging) {
      const behind = offset - acknowledgedOffset;
      log.notice(`Lagging replica ${name} reported offset ${behind} behind master, lag=${lagSeconds}, state=${state}.`);
    }
    if (listed.length === 0) return;
    log.notice(`${listed.length - lagging.length} of ${listed.length} replicas are in sync when shutting down.`);
    for (const { client } of listed) client.sendAtOnce();
  }

  private leave(): void {
    if (!this.waiting!.finish()) this.stay();
  }

  private stay(): void {
    const { server } = this.owner;
    this.waiting?.timer.cancel();
    this.waiting = undefined;
    server.feature(ClientPause).end('shutdown');
    for (const client of server.clients.values()) {
      if (client.blocked?.call.command.name === 'shutdown')
        server.blocking.interrupt(client, errorReply(SHUTDOWN_FAILED));
    }
  }
}
