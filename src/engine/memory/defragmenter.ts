import type { Server } from '../server.ts';

const CYCLE_US = 500;
/** Visiting one key, and moving about a kilobyte of it. */
const KEY_COST_US = 2;
const BYTES_PER_US = 1024;

/** `activedefrag`: passes over all keys, in short cycles that take a set share of the thread, while waste is above the thresholds. */
export class Defragmenter {
  /** The share of the thread that the pass may take. 0 while none is running. */
  cpuPercent = 0;
  private readonly server: Server;
  private dbIndex = 0;
  private cursor = 0;
  private holesAtStart = 0;
  private scheduled = false;

  constructor(server: Server) {
    this.server = server;
  }

  /** Starts a pass on the next tick if one is called for. */
  consider(): void {
    const { server } = this;
    if (this.scheduled || !this.isAllowed || this.effortPercent() === 0) return;
    this.holesAtStart = server.memory.holeBytes;
    this.schedule(1e6 / server.settings.hz);
  }

  /** Moving keys beside a forked child would only copy more pages. */
  private get isAllowed(): boolean {
    return this.server.settings.activedefrag && this.server.memory.child === undefined;
  }

  private effortPercent(): number {
    const { settings, memory } = this.server;
    const wastePercent = (100 * memory.holeBytes) / memory.usedBytes;
    const lower = settings['active-defrag-threshold-lower'];
    if (wastePercent < lower || memory.holeBytes < settings['active-defrag-ignore-bytes']) return 0;
    const urgency = Math.min(
      (wastePercent - lower) / Math.max(settings['active-defrag-threshold-upper'] - lower, 1),
      1,
    );
    const least = settings['active-defrag-cycle-min'];
    return Math.floor(least + urgency * (settings['active-defrag-cycle-max'] - least));
  }

  private schedule(delayUs: number): void {
    this.scheduled = true;
    this.server.after(Math.round(delayUs), () => this.cycle());
  }

  private cycle(): void {
    const { server } = this;
    // A pass that has begun runs to its end, and never slows down.
    this.cpuPercent = this.isAllowed ? Math.max(this.cpuPercent, this.effortPercent()) : 0;
    if (this.cpuPercent > 0) {
      const spentUs = this.moveKeys();
      server.stats.defrag.busyUs += spentUs;
      server.dispatcher.occupy(spentUs, 'defragmentation');
      if (this.dbIndex < server.databases.length) {
        this.schedule((spentUs * 100) / this.cpuPercent);
        return;
      }
    }
    this.cpuPercent = this.dbIndex = this.cursor = 0;
    this.scheduled = false;
    // Another pass over the same data would gain nothing if this one did not.
    if (server.memory.holeBytes < this.holesAtStart) this.consider();
  }

  /** Gives the time taken. */
  private moveKeys(): number {
    const { databases, stats } = this.server;
    let spentUs = 0;
    while (spentUs < CYCLE_US && this.dbIndex < databases.length) {
      const db = databases[this.dbIndex]!;
      if (this.cursor < db.table.size) {
        const movedBytes = db.footprints.defragment(this.cursor++);
        stats.defrag[movedBytes > 0 ? 'hits' : 'misses']++;
        // A large value is moved in pieces in Redis, so it never holds the thread for longer than a cycle.
        spentUs += KEY_COST_US + Math.min(Math.floor(movedBytes / BYTES_PER_US), CYCLE_US);
      } else {
        this.dbIndex++;
        this.cursor = 0;
      }
    }
    return spentUs;
  }
}
