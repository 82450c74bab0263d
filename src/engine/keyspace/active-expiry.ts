import type { Timer } from '../../world/process.ts';
import type { Server } from '../server.ts';
import type { Deadlines } from '../structures/deadlines.ts';
import { freeingUs } from '../time/costs.ts';
import type { Database } from './database.ts';

// Redis bounds a cycle by time. This is about what it gets through in its 25 ms.
const MAX_KEYS_PER_CYCLE = 20_000;
const KEY_COST_US = 1;

/** Removes expired keys that nobody asks for. It wakes only on the ticks of `hz` at which something is due. */
export class ActiveExpiry {
  /** While true, expired keys read as missing but stay in place, as they must while writes are paused. */
  suspended = false;
  enabled = true;
  /** An append-only file is being read. Its commands must find every key that they found the first time. */
  replaying = false;
  private readonly server: Server;
  private timer: Timer | undefined;
  private cycleUs = 0;
  private wakeMs = Number.POSITIVE_INFINITY;

  constructor(server: Server) {
    this.server = server;
  }

  /** The time that expiry times are compared with. For a master's commands, nothing has expired until it says so. */
  get nowMs(): number {
    return this.replaying || this.server.caller?.link === 'master' ? 0 : this.server.nowMs;
  }

  /** An expired key reads as missing, but stays. A writable replica removes it only to write in its place. */
  get onlyHides(): boolean {
    const { isReplica, dispatcher } = this.server;
    return this.suspended || (isReplica && !dispatcher.thread.call?.command.writes);
  }

  /** Makes sure that a cycle runs soon after this time. */
  expect(atMs: number): void {
    if (atMs >= this.wakeMs || this.server.isReplica) return;
    const { server } = this;
    const tickMs = Math.ceil(1000 / server.settings.hz);
    const wakeMs = (Math.floor(Math.max(atMs, server.nowMs) / tickMs) + 1) * tickMs;
    if (wakeMs >= this.wakeMs) return;
    this.timer?.cancel();
    this.wakeMs = wakeMs;
    this.timer = server.after((wakeMs - server.nowMs) * 1000, () => this.cycle());
  }

  private cycle(): void {
    this.wakeMs = Number.POSITIVE_INFINITY;
    if (this.server.isReplica) return;
    this.cycleUs = 0;
    let allowance = this.enabled && !this.suspended && !this.server.busyScript ? MAX_KEYS_PER_CYCLE : 0;
    for (const db of this.server.databases) {
      for (const deadlines of [db.table.expiries, db.table.fieldExpiries]) {
        allowance -= this.sweep(db, deadlines, allowance);
        this.expect(deadlines.earliestMs());
      }
    }
    this.server.dispatcher.occupy(this.cycleUs, 'expiry');
    for (const observer of this.server.observers) observer.expiryCycleRan?.(this.cycleUs);
  }

  private sweep(db: Database, deadlines: Deadlines, allowance: number): number {
    let count = 0;
    for (; count < allowance && deadlines.earliestMs() < this.server.nowMs; count++) {
      const key = deadlines.first()!;
      const freed = db.hasExpired(key) ? db.table.get(key) : undefined;
      this.cycleUs += KEY_COST_US + freeingUs(freed, this.server.settings['lazyfree-lazy-expire']);
      db.expire(key);
      this.server.flushEffects();
    }
    return count;
  }
}
