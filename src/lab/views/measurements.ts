import type { Run } from '../run.ts';
import { bucketMsOf } from '../traffic/budget.ts';
import { type Figures, figuresOf } from '../traffic/figures.ts';
import type { Generator } from '../traffic/generator.ts';
import { workloadsOf } from '../traffic/workload.ts';

const MAX_POINTS = 1000;

/** Times are milliseconds since the setup ended, so those of traffic that began in the setup are negative. */
export interface RunSummary {
  readonly id: number;
  readonly workload: string;
  readonly state: Generator['state'];
  readonly startMs: number;
  readonly bucketMs: number;
  /** The points that there are so far. They never change. */
  readonly pointCount: number;
  /** The run of the same workload before it, to compare with. */
  readonly previousId: number | undefined;
  readonly figures: Figures;
}

export interface TrafficView {
  /** What `:traffic` can run by name. */
  readonly workloads: readonly { name: string; rate: number; durationMs: number | undefined; locked: boolean }[];
  /** The last two runs of each workload, oldest first. */
  readonly runs: readonly RunSummary[];
}

/** One bucket. Counts are totals within it; `throughput` is per second. */
export type Point = Figures & { readonly startMs: number; readonly endMs: number };

export interface SeriesQuery {
  readonly id: number;
  /** 0, or the `next` of the page before. */
  readonly cursor: number;
}

export interface SeriesPage {
  readonly points: readonly Point[];
  /** Where to go on from, also once more time has passed. */
  readonly next: number;
}

export async function viewTraffic(run: Run): Promise<TrafficView> {
  const { traffic } = run;
  const runs: RunSummary[] = [];
  for (const each of traffic?.runs ?? []) {
    const { name, state, startUs, workload, meter } = each.generator;
    runs.push({
      id: each.id,
      workload: name,
      state,
      startMs: run.msAt(startUs),
      bucketMs: bucketMsOf(workload),
      pointCount: meter.buckets.length,
      previousId: traffic!.previous(each)?.id,
      figures: await traffic!.figures(each),
    });
  }
  const workloads = [...workloadsOf(run.scenario)].map(([name, { rate, durationMs, locked }]) => ({
    name,
    rate,
    durationMs,
    locked,
  }));
  return { workloads, runs };
}

export function viewSeries(run: Run, { id, cursor }: SeriesQuery): SeriesPage {
  const buckets = run.traffic?.runs.find((each) => each.id === id)?.generator.meter.buckets ?? [];
  const points = buckets
    .slice(cursor, cursor + MAX_POINTS)
    .map((bucket) => ({ ...figuresOf([bucket]), startMs: run.msAt(bucket.startUs), endMs: run.msAt(bucket.endUs) }));
  return { points, next: cursor + points.length };
}
