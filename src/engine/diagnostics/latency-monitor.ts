import type { Call } from '../call.ts';
import type { Observer } from '../observer.ts';
import type { Server } from '../server.ts';

const MAX_SAMPLES = 160;

export interface LatencyHistory {
  /** At most one for each second, oldest first. */
  readonly samples: { readonly second: number; latencyMs: number }[];
  worstMs: number;
}

/** Notes the commands and expiry cycles that take at least `latency-monitor-threshold`. */
export class LatencyMonitor implements Observer {
  readonly events = new Map<string, LatencyHistory>();
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
  }

  commandRan({ command, durationUs }: Call): void {
    this.note(command.flags.has('fast') ? 'fast-command' : 'command', durationUs);
  }

  expiryCycleRan(durationUs: number): void {
    this.note('expire-cycle', durationUs);
  }

  evictionCycleRan(durationUs: number): void {
    this.note('eviction-cycle', durationUs);
  }

  stalled(event: string, durationUs: number): void {
    this.note(event, durationUs);
  }

  private note(event: string, durationUs: number): void {
    const { server } = this;
    const latencyMs = Math.floor(durationUs / 1000);
    if (latencyMs < server.settings['latency-monitor-threshold']) return;
    const history = this.events.get(event) ?? { samples: [], worstMs: 0 };
    this.events.set(event, history);
    history.worstMs = Math.max(history.worstMs, latencyMs);
    const second = Math.floor(server.nowMs / 1000);
    const latest = history.samples.at(-1);
    if (latest?.second === second) latest.latencyMs = Math.max(latest.latencyMs, latencyMs);
    else if (history.samples.push({ second, latencyMs }) > MAX_SAMPLES) history.samples.shift();
  }
}
