import type { Timer } from '../../world/process.ts';
import type { Client } from '../client.ts';
import type { Server } from '../server.ts';

/** Closes connections that stay silent for longer than `timeout`. It wakes only when one could be due. */
export class IdleTimeout {
  private readonly server: Server;
  private timer: Timer | undefined;

  constructor(server: Server) {
    this.server = server;
  }

  restart(delayMs = 0): void {
    this.timer?.cancel();
    if (this.server.settings.timeout > 0) this.timer = this.server.after(delayMs * 1000, () => this.sweep());
  }

  private sweep(): void {
    const { server } = this;
    // Redis counts whole seconds, and closes after more than `timeout` of them.
    const dueMs = (activeMs: number): number => (Math.floor(activeMs / 1000) + server.settings.timeout + 1) * 1000;
    let nextMs = dueMs(server.nowMs);
    for (const client of server.clients.values()) {
      if (isWaiting(client)) continue;
      if (dueMs(client.activeMs) <= server.nowMs) server.disconnect(client);
      else nextMs = Math.min(nextMs, dueMs(client.activeMs));
    }
    this.restart(nextMs - server.nowMs);
  }
}

function isWaiting({ blocked, deferred, subscriptions, monitoring, link }: Client): boolean {
  return blocked !== undefined || deferred !== undefined || subscriptions > 0 || monitoring || link !== undefined;
}
