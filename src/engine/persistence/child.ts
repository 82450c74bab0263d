import type { Timer } from '../../world/process.ts';
import type { Fork } from '../memory/fork.ts';
import type { Server } from '../server.ts';
import { FSYNC_US, forkUs, transferUs, type Volume } from './costs.ts';
import { ServerLog } from './log.ts';
import { Snapshot } from './snapshot.ts';

/** The data as of the fork, or the reason why it could not be written. */
export type Outcome = { readonly snapshot: Snapshot } | { readonly obstacle: string };

export type Task = Child['purpose'] | 'transfer';

/** A forked process that writes the data out while the server goes on. It dies with the server. */
export class Child {
  readonly purpose: 'RDB' | 'AOF rewrite';
  readonly pid: number;
  readonly startedMs: number;
  readonly keyCount: number;
  readonly fork: Fork;
  /** It writes to replicas' sockets, so no fault of the disk reaches it. */
  readonly diskless: boolean;
  /** For a second party that waits for the outcome, of which a child that is killed has none. */
  onEnd: ((outcome: Outcome | undefined) => void) | undefined;
  private readonly server: Server;
  private readonly durationUs: number;
  private readonly timer: Timer;

  constructor(server: Server, task: Task, volume: Volume, done: (outcome: Outcome) => void) {
    const { memory, process, settings } = server;
    this.server = server;
    this.diskless = task === 'transfer';
    this.purpose = task === 'transfer' ? 'RDB' : task;
    const obstacleNow = (): string | undefined => (this.diskless ? undefined : process.disk.obstacle(volume.bytes));
    this.pid = server.feature(ServerLog).nextChildPid();
    this.startedMs = server.nowMs;
    this.keyCount = server.databases.reduce((count, { table }) => count + table.size, 0);
    const pauseUs = forkUs(memory.residentBytes);
    server.stats.forks++;
    server.stats.latestForkUs = pauseUs;
    server.dispatcher.occupy(pauseUs, 'fork');
    for (const observer of server.observers) observer.stalled?.('fork', pauseUs);
    this.fork = memory.beginFork();
    // A child that cannot write fails at once, so retrying on a full disk copies no data.
    const obstacle = obstacleNow();
    const outcome = obstacle === undefined ? { snapshot: Snapshot.of(server, volume) } : { obstacle };
    const writingUs = transferUs(volume) + this.keyCount * Math.max(settings['rdb-key-save-delay'], 0);
    this.durationUs = pauseUs + (this.diskless ? 0 : FSYNC_US) + (obstacle === undefined ? writingUs : 0);
    this.timer = server.after(this.durationUs, () => {
      memory.endFork();
      const lateObstacle = obstacleNow();
      done(lateObstacle === undefined ? outcome : { obstacle: lateObstacle });
    });
  }

  get elapsedSeconds(): number {
    return Math.floor(this.server.nowMs / 1000) - Math.floor(this.startedMs / 1000);
  }

  /** From 0 to 1. */
  get progress(): number {
    return Math.min(((this.server.nowMs - this.startedMs) * 1000) / this.durationUs, 1);
  }

  kill(): void {
    this.timer.cancel();
    this.server.memory.endFork();
  }

  reportCopying(): void {
    const megabytes = Math.floor(this.fork.copiedBytes / 2 ** 20);
    const figures = `current ${megabytes} MB, peak ${megabytes} MB, average ${megabytes} MB`;
    this.server.feature(ServerLog).notice(`Fork CoW for ${this.purpose}: ${figures}`, this.pid);
  }
}

/** How the last child of one purpose did. */
export class ChildRecord {
  seconds = -1;
  copiedBytes = 0;

  note({ elapsedSeconds, fork }: Child): void {
    this.seconds = elapsedSeconds;
    this.copiedBytes = fork.copiedBytes;
  }
}
