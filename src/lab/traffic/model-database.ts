import type { Bytes } from '../../resp/bytes.ts';
import type { Clock } from '../../world/clock.ts';
import { Fifo } from '../../world/fifo.ts';
import type { Workload } from './workload.ts';

const MAX_QUEUED = 10_000;

interface Query {
  readonly row: Bytes;
  readonly writes: boolean;
  readonly settings: Workload['database'];
  readonly done: (version: number) => void;
}

/** A slow database without SQL, cheap enough for heavy traffic. A row is only a version, which each write raises. */
export class ModelDatabase {
  readonly queries = { reads: 0, writes: 0 };
  private readonly clock: Clock;
  private readonly versions = new Map<Bytes, number>();
  private readonly queue = new Fifo<Query>();
  private running = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get queued(): number {
    return this.queue.size;
  }

  versionOf(row: Bytes): number {
    return this.versions.get(row) ?? 0;
  }

  /** False if the queue is full. A query runs even if its client has given up. */
  submit(query: Query): boolean {
    if (this.queued >= MAX_QUEUED) return false;
    if (this.running < query.settings.capacity) this.start(query);
    else this.queue.push(query);
    return true;
  }

  /** As in the SQL database, the data is read or changed halfway through. */
  private start({ row, writes, settings, done }: Query): void {
    const later = (action: () => void): unknown =>
      this.clock.schedule(this.clock.nowUs + settings.latencyMs * 500, action);
    this.running++;
    later(() => {
      const version = this.versionOf(row) + Number(writes);
      if (writes) this.versions.set(row, version);
      this.queries[writes ? 'writes' : 'reads']++;
      later(() => {
        this.finish();
        done(version);
      });
    });
  }

  private finish(): void {
    this.running--;
    const next = this.queue.first;
    if (next !== undefined && this.running < next.settings.capacity) this.start(this.queue.shift()!);
  }
}
