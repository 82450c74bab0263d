const PERIOD_MS = 100;
/** Redis averages its rates over this many whole periods. */
const PERIODS = 16;

interface Totals {
  readonly commandsProcessed: number;
  readonly inputBytes: number;
  readonly outputBytes: number;
}

const periodAt = (nowMs: number): number => Math.floor(nowMs / PERIOD_MS);

/** The `instantaneous_…` figures of `INFO`. Only activity takes samples, so an idle server needs no timer. */
export class RecentRates {
  /** The totals as they stood before each of the latest periods in which anything happened. */
  private readonly samples: (Totals & { readonly period: number })[] = [];
  private latestPeriod = -1;

  /** To be called before the totals grow. */
  sample(nowMs: number, totals: Totals): void {
    const period = periodAt(nowMs);
    if (period === this.latestPeriod) return;
    const { commandsProcessed, inputBytes, outputBytes } = totals;
    this.latestPeriod = period;
    this.samples.push({ period, commandsProcessed, inputBytes, outputBytes });
    if (this.samples.length > PERIODS + 1) this.samples.shift();
  }

  perSecond(nowMs: number, totals: Totals, total: keyof Totals): number {
    const before = (period: number): number => (this.samples.find((each) => each.period >= period) ?? totals)[total];
    const present = periodAt(nowMs);
    return ((before(present) - before(present - PERIODS)) * 1000) / (PERIODS * PERIOD_MS);
  }
}
