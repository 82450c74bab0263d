import type { Server } from '../server.ts';
import { AppendOnlyFile } from './append-only-file.ts';
import { Child, type Outcome, type Task } from './child.ts';
import type { Volume } from './costs.ts';
import { ServerLog } from './log.ts';
import { Rewriter } from './rewriter.ts';
import { Snapshots } from './snapshots.ts';
import { measure } from './volume.ts';

/** One server's snapshots and append-only file, which take turns at having its one child. */
export class Persistence {
  readonly server: Server;
  readonly log: ServerLog;
  readonly snapshots: Snapshots;
  readonly aof: AppendOnlyFile;
  readonly rewriter: Rewriter;
  child: Child | undefined;
  lastLoad = { loaded: 0, expired: 0 };
  private attendsAtMs = Number.POSITIVE_INFINITY;
  private measured: { readonly version: string; readonly volume: Volume } | undefined;

  constructor(server: Server) {
    this.server = server;
    this.log = server.feature(ServerLog);
    this.snapshots = new Snapshots(this);
    this.aof = new AppendOnlyFile(this);
    this.rewriter = new Rewriter(this);
    server.saving.persistence = this;
  }

  /** Kept while the data stays the same, since a failing save is tried every few seconds. */
  get volume(): Volume {
    const { server } = this;
    const version = `${server.stats.writes} ${server.memory.dataBytes}`;
    if (this.measured?.version !== version) this.measured = { version, volume: measure(server) };
    return this.measured.volume;
  }

  /** Starts whatever is due. */
  attend(): void {
    const { server } = this;
    // A script's writes so far must not reach a file.
    if (server.busyScript !== undefined || server.saving.loading !== undefined) {
      this.attendIn(1000);
      return;
    }
    this.aof.followSettings();
    if (this.child === undefined) this.rewriter.startIfDue();
    if (this.child === undefined) this.snapshots.startIfDue();
  }

  attendIn(delayMs = this.server.untilTickMs): void {
    const atMs = this.server.nowMs + delayMs;
    if (atMs >= this.attendsAtMs) return;
    this.attendsAtMs = atMs;
    this.server.after(delayMs * 1000, () => {
      this.attendsAtMs = Number.POSITIVE_INFINITY;
      this.attend();
    });
  }

  fork(task: Task, done: (child: Child, outcome: Outcome) => void): Child {
    const child = new Child(this.server, task, this.volume, (outcome) => {
      this.child = undefined;
      done(child, outcome);
      child.onEnd?.(outcome);
      this.childEnded();
    });
    this.child = child;
    return child;
  }

  forkForSockets(): Child {
    return this.fork('transfer', (child) => child.reportCopying());
  }

  /** Gives the child, if there was one for that purpose. */
  killChild(purpose: Child['purpose']): Child | undefined {
    const { child } = this;
    if (child?.purpose !== purpose) return undefined;
    child.kill();
    this.child = undefined;
    child.onEnd?.(undefined);
    this.childEnded();
    return child;
  }

  private childEnded(): void {
    this.server.saving.plan();
    this.aof.planSync();
    if (this.snapshots.scheduled || this.rewriter.isWanted) this.attendIn();
  }
}
