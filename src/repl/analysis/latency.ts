import { type Job, type Steps, twoDecimals } from './mode.ts';

const DEFAULT_DURATION_US = 3_000_000;
const PAUSE_US = 10_000;

/** Times PINGs by a clock of whole milliseconds, so a fast one counts as 0 or 1. An error is a sample like any reply. */
export function* latency({ settings, report, clock }: Job): Steps {
  const endUs = clock.nowUs + (settings.intervalUs || DEFAULT_DURATION_US);
  let [minMs, maxMs, totalMs, samples] = [Number.POSITIVE_INFINITY, 0, 0, 0];
  while (clock.nowUs < endUs) {
    const sentMs = clock.unixMs;
    yield [['PING']];
    const tookMs = clock.unixMs - sentMs;
    minMs = Math.min(minMs, tookMs);
    maxMs = Math.max(maxMs, tookMs);
    totalMs += tookMs;
    samples++;
    report.summary = [`min: ${minMs}, max: ${maxMs}, avg: ${twoDecimals(totalMs / samples)} (${samples} samples)`];
    yield { sleepUs: PAUSE_US };
  }
}
