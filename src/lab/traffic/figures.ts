import type { Bucket } from './meter.ts';

export const METRICS = [
  'requests',
  'throughput',
  'p50Ms',
  'p99Ms',
  'maxMs',
  'timeouts',
  'errors',
  'hitRatio',
  'databaseReads',
  'databaseWrites',
  'databaseQueue',
  'staleReads',
  'acknowledgedWrites',
  'lostWrites',
  'evictions',
  'usedBytes',
  'rssBytes',
  'maxmemoryBytes',
  'connections',
  'redirects',
  'nodeShare',
] as const;

export type Metric = (typeof METRICS)[number];

/** A metric is absent where nothing was measured, as the latency of no requests is. docs/lab.md defines each. */
export type Figures = { readonly [Name in Metric]?: number } & {
  readonly errorsByCode: Readonly<Record<string, number>>;
  /** Each node's part of the reads and writes, from 0 to 1. */
  readonly sharesByPort: Readonly<Record<number, number>>;
};

function merged<K>(maps: readonly ReadonlyMap<K, number>[]): Map<K, number> {
  const sums = new Map<K, number>();
  for (const map of maps) for (const [key, count] of map) sums.set(key, (sums.get(key) ?? 0) + count);
  return sums;
}

function percentileMs(sorted: readonly [number, number][], rank: number): number | undefined {
  let seen = 0;
  for (const [latencyUs, count] of sorted) {
    seen += count;
    if (seen >= rank) return latencyUs / 1000;
  }
  return undefined;
}

/** The figures of adjacent buckets taken together. */
export function figuresOf(buckets: readonly Bucket[]): Figures {
  const sum = (part: (bucket: Bucket) => number): number => buckets.reduce((total, each) => total + part(each), 0);
  const errorsByCode = merged(buckets.map(({ errors }) => errors));
  const errors = [...errorsByCode.values()].reduce((total, count) => total + count, 0);
  const latencies = [...merged(buckets.map((each) => each.latencies))].sort(([a], [b]) => a - b);
  const [succeeded, timeouts] = [sum((each) => each.succeeded), sum((each) => each.timeouts)];
  const [hits, misses] = [sum(({ counted }) => counted.hits), sum(({ counted }) => counted.misses)];
  const durationUs = sum(({ startUs, endUs }) => endUs - startUs);
  const served = [...merged(buckets.map((each) => each.served))].filter(([, count]) => count > 0);
  const allServed = served.reduce((total, [, count]) => total + count, 0);
  const timed = succeeded + timeouts;
  return {
    requests: timed + errors,
    throughput: durationUs === 0 ? undefined : (succeeded * 1e6) / durationUs,
    p50Ms: percentileMs(latencies, timed * 0.5),
    p99Ms: percentileMs(latencies, timed * 0.99),
    maxMs: percentileMs(latencies, timed),
    timeouts,
    errors,
    errorsByCode: Object.fromEntries(errorsByCode),
    hitRatio: hits + misses === 0 ? undefined : hits / (hits + misses),
    databaseReads: sum(({ counted }) => counted.databaseReads),
    databaseWrites: sum(({ counted }) => counted.databaseWrites),
    databaseQueue: buckets.reduce((most, each) => Math.max(most, each.databaseQueue), 0),
    staleReads: sum((each) => each.staleReads),
    acknowledgedWrites: sum((each) => each.acknowledgedWrites),
    evictions: sum(({ counted }) => counted.evictions),
    redirects: sum((each) => each.redirects),
    nodeShare: allServed === 0 ? undefined : Math.max(...served.map(([, count]) => count)) / allServed,
    sharesByPort: Object.fromEntries(served.map(([port, count]) => [port, count / allServed])),
    ...buckets.findLast(({ startUs, endUs }) => endUs > startUs)?.levels,
  };
}
