import { RecentRates } from './recent-rates.ts';

/** Scripts can invent error codes without end, so counting by code stops at this many. */
const MAX_ERROR_CODES = 128;
const ERROR_CODES_OVERFLOWED = 'ERRORSTATS_DISABLED';
/** Durations keep this many leading bits, so they are exact below 64 microseconds and within 3% above. */
const PRECISION_BITS = 6;
const BUCKETS_PER_DOUBLING = 1 << (PRECISION_BITS - 1);

export class CommandStats {
  calls = 0;
  microseconds = 0;
  /** Refused before running. */
  rejected = 0;
  /** Ran, and answered with an error. */
  failed = 0;
  private readonly buckets: number[] = [];

  sample(durationUs: number): void {
    const shift = Math.max(32 - PRECISION_BITS - Math.clz32(durationUs), 0);
    const bucket = shift * BUCKETS_PER_DOUBLING + (durationUs >>> shift);
    this.buckets[bucket] = (this.buckets[bucket] ?? 0) + 1;
  }

  /** The sampled durations, shortest first. */
  histogram(): { durationUs: number; countUpToHere: number }[] {
    let countUpToHere = 0;
    return this.buckets.flatMap((count, bucket) => {
      const shift = Math.max(Math.floor(bucket / BUCKETS_PER_DOUBLING) - 1, 0);
      countUpToHere += count;
      return { durationUs: ((bucket - shift * BUCKETS_PER_DOUBLING) << shift) >>> 0, countUpToHere };
    });
  }
}

/** The counters behind `INFO`. */
export class Stats {
  /** Only its growth matters: it tells that a command wrote. */
  writes = 0;
  keyspaceHits = 0;
  keyspaceMisses = 0;
  expiredKeys = 0;
  expiredFields = 0;
  evictedKeys = 0;
  /** Finished spells over `maxmemory`. */
  overMaxmemoryMs = 0;
  /** Keys that `activedefrag` moved and left alone. */
  readonly defrag = { hits: 0, misses: 0, busyUs: 0 };
  evictedScripts = 0;
  lazilyFreed = 0;
  snapshots = 0;
  rewrites = 0;
  forks = 0;
  latestForkUs = 0;
  connectionsReceived = 0;
  connectionsRejected = 0;
  droppedForInput = 0;
  droppedForOutput = 0;
  commandsProcessed = 0;
  /** The modelled time spent in commands before the counters were last reset. */
  earlierBusyUs = 0;
  inputBytes = 0;
  outputBytes = 0;
  readonly replication = { inputBytes: 0, outputBytes: 0, fullSyncs: 0, partialSyncs: 0, refusedPartialSyncs: 0 };
  readonly rates = new RecentRates();
  errorReplies = 0;
  readonly denials = { auth: 0, command: 0, key: 0, channel: 0 };
  /** By `Command.id`. */
  readonly commands: CommandStats[] = [];
  /** By error code. */
  readonly errors = new Map<string, number>();

  get busyUs(): number {
    return this.commands.reduce((sum, { microseconds }) => sum + microseconds, this.earlierBusyUs);
  }

  of(commandId: number): CommandStats {
    this.commands[commandId] ??= new CommandStats();
    return this.commands[commandId];
  }

  countError(text: string): void {
    const { errors } = this;
    this.errorReplies++;
    if (errors.has(ERROR_CODES_OVERFLOWED)) return;
    const code = /^([^ ]{0,31}) /.exec(text)?.[1] ?? 'ERR';
    errors.set(code, (errors.get(code) ?? 0) + 1);
    if (errors.size <= MAX_ERROR_CODES) return;
    errors.clear();
    errors.set(ERROR_CODES_OVERFLOWED, 1);
  }
}
