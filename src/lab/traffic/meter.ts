import type { Run } from '../run.ts';
import { type Counters, counterReader, databaseQueue, type Levels, readLevels } from './gauges.ts';
import type { ModelDatabase } from './model-database.ts';

export type Ending =
  | { readonly kind: 'done'; readonly stale?: boolean; readonly wrote?: boolean }
  | { readonly kind: 'timeout' }
  /** The text starts with the error's code. */
  | { readonly kind: 'error'; readonly text: string };

/** Latencies keep this many leading bits, rounded up, so they are within 1%. */
const PRECISION_BITS = 8;
const MAX_ERROR_CODES = 12;
const MAX_ERROR_CHARACTERS = 160;

/** One stretch of a run. A request counts in the bucket in which it ends. */
export class Bucket {
  readonly startUs: number;
  endUs: number;
  succeeded = 0;
  timeouts = 0;
  staleReads = 0;
  acknowledgedWrites = 0;
  /** The longest that it was seen to be. */
  databaseQueue = 0;
  readonly errors = new Map<string, number>();
  /** Requests by rounded latency in microseconds. One that timed out counts with the time that it waited. */
  readonly latencies = new Map<number, number>();
  /** `MOVED` and `ASK` replies that were followed. */
  redirects = 0;
  /** By port: the reads and writes that it served. Empty with a single server. */
  readonly served = new Map<number, number>();
  counted: Counters = { hits: 0, misses: 0, evictions: 0, databaseReads: 0, databaseWrites: 0 };
  /** At its end. */
  levels: Levels = {};

  constructor(startUs: number) {
    this.startUs = startUs;
    this.endUs = startUs;
  }
}

/** Records one run of a workload: its own requests, and the state of the server and the database meanwhile. */
export class Meter {
  /** Those that are complete. */
  readonly buckets: Bucket[] = [];
  /** The first text of each error code. */
  readonly errorTexts = new Map<string, string>();
  open: Bucket;
  private readonly run: Run;
  private readonly model: ModelDatabase;
  private readonly readCounters: () => Counters;
  private lastServed: ReadonlyMap<number, number>;

  constructor(run: Run, model: ModelDatabase) {
    this.run = run;
    this.model = model;
    this.open = new Bucket(run.world.clock.nowUs);
    this.readCounters = counterReader(run, model);
    this.lastServed = new Map(run.traffic!.served);
  }

  record(ending: Ending, tookUs: number): void {
    const { open } = this;
    open.databaseQueue = Math.max(open.databaseQueue, databaseQueue(this.run, this.model));
    if (ending.kind === 'error') {
      const code = this.codeOf(ending.text);
      open.errors.set(code, (open.errors.get(code) ?? 0) + 1);
      return;
    }
    const unitUs = 1 << Math.max(32 - PRECISION_BITS - Math.clz32(tookUs), 0);
    const roundedUs = Math.ceil(tookUs / unitUs) * unitUs;
    open.latencies.set(roundedUs, (open.latencies.get(roundedUs) ?? 0) + 1);
    if (ending.kind === 'timeout') {
      open.timeouts++;
      return;
    }
    open.succeeded++;
    if (ending.stale) open.staleReads++;
    if (ending.wrote) open.acknowledgedWrites++;
  }

  closeBucket(): void {
    const { open, run, model } = this;
    const { served } = run.traffic!;
    open.counted = this.readCounters();
    for (const [port, count] of served) open.served.set(port, count - (this.lastServed.get(port) ?? 0));
    open.endUs = run.world.clock.nowUs;
    open.levels = readLevels(run);
    open.databaseQueue = Math.max(open.databaseQueue, databaseQueue(run, model));
    this.buckets.push(open);
    this.open = new Bucket(open.endUs);
    this.lastServed = new Map(served);
  }

  private codeOf(text: string): string {
    const code = /^\w{1,32}/.exec(text)?.[0] ?? 'OTHER';
    if (this.errorTexts.has(code)) return code;
    if (this.errorTexts.size >= MAX_ERROR_CODES) return 'OTHER';
    this.errorTexts.set(code, text.slice(0, MAX_ERROR_CHARACTERS));
    return code;
  }
}
