import type { Timer } from '../world/process.ts';
import type { Persistence } from './persistence/persistence.ts';
import type { Server } from './server.ts';

const SNAPSHOTS_FAIL =
  "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands that may modify the data set are disabled, because this instance is configured to report errors during writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). Please check the Redis logs for details about the RDB error.";

const RETRY_MS = 5000;

interface SaveRule {
  readonly seconds: number;
  readonly changes: number;
}

/** The little of persistence that every server has: it counts changes, and fetches the rest when there is work for it. */
export class Saving {
  /** `rdb_changes_since_last_save`. */
  changes = 0;
  /** Redis counts its start as a save. */
  lastSaveMs: number;
  /** When the last background save began, if it failed. */
  failedAtMs: number | undefined;
  /** Why the append-only file cannot be written. */
  appendError: string | undefined;
  loading: { readonly sinceMs: number; readonly untilMs: number; readonly bytes: number } | undefined;
  persistence: Persistence | undefined;
  private readonly server: Server;
  private timer: Timer | undefined;
  /** The count at which one more rule has its changes. */
  private nextThreshold = 0;

  constructor(server: Server) {
    this.server = server;
    this.lastSaveMs = server.nowMs;
  }

  /** The `MISCONF` error, while writes are refused. */
  get refusal(): string | undefined {
    if (this.failedAtMs !== undefined) {
      const { settings } = this.server;
      if (settings.save !== '' && settings['stop-writes-on-bgsave-error']) return SNAPSHOTS_FAIL;
    }
    return this.appendError && `MISCONF Errors writing to the AOF file: ${this.appendError}`;
  }

  get dueRule(): SaveRule | undefined {
    return this.rules().find((rule) => this.dueMs(rule) <= this.server.nowMs);
  }

  count(changes: number): void {
    this.changes += changes;
    if (this.changes >= this.nextThreshold) this.plan();
  }

  /** Sets the one timer, for the first `save` rule that only lacks time. */
  plan(): void {
    const { server } = this;
    let dueMs = Number.POSITIVE_INFINITY;
    this.nextThreshold = Number.POSITIVE_INFINITY;
    for (const rule of this.rules()) {
      dueMs = Math.min(dueMs, this.dueMs(rule));
      if (rule.changes > this.changes) this.nextThreshold = Math.min(this.nextThreshold, rule.changes);
    }
    this.timer?.cancel();
    if (dueMs === Number.POSITIVE_INFINITY) return;
    const delayMs = Math.max(dueMs - server.nowMs, server.untilTickMs);
    this.timer = server.process.after(delayMs * 1000, () => this.attend());
  }

  /** `appendonly` or `appendfsync` has changed. */
  appendSettingsChanged(): void {
    if (this.persistence !== undefined) this.persistence.aof.followSettings();
    else if (this.server.settings.appendonly) this.server.process.after(0, () => this.attend());
  }

  /** If the code cannot be fetched, the save is late and nothing else suffers. */
  private attend(): void {
    const { server } = this;
    const fetched = import('./persistence/persistence.ts').then(
      ({ Persistence }) => server.feature(Persistence),
      () => undefined,
    );
    server.process.clock.pauseFor(fetched, () => {
      if (this.persistence === undefined) server.process.after(RETRY_MS * 1000, () => this.attend());
      else this.persistence.attend();
      server.dispatcher.run();
    });
  }

  /** Redis compares whole seconds, and wants more of them than the rule names. */
  private dueMs({ seconds, changes }: SaveRule): number {
    if (this.changes < changes) return Number.POSITIVE_INFINITY;
    const over = (sinceMs: number, spanMs: number): number => sinceMs - (sinceMs % 1000) + spanMs + 1000;
    const retryMs = this.failedAtMs === undefined ? 0 : over(this.failedAtMs, RETRY_MS);
    return Math.max(over(this.lastSaveMs, seconds * 1000), retryMs);
  }

  private rules(): SaveRule[] {
    return Array.from(this.server.settings.save.matchAll(/(\d+) (\d+)/g), ([, seconds, changes]) => ({
      seconds: Number(seconds),
      changes: Number(changes),
    }));
  }
}
