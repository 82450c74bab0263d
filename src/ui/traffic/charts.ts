import type { Localized } from '../../catalog/localized.ts';
import type { Metric } from '../../lab/traffic/figures.ts';
import type { Dashboard, Series } from '../../lab/views/dashboard.ts';
import { formatCount, formatMs } from '../common/format.ts';

export interface Trace {
  readonly metric: Metric;
  /** Needed where a chart has several. */
  readonly name?: Localized;
  /** A CSS variable's name. */
  readonly colour: string;
  readonly dashed?: true;
}

export interface ChartSpec {
  readonly id: string;
  readonly title: Localized;
  /** The first is the one that is compared with the previous run. */
  readonly traces: readonly Trace[];
  /** Its figures are counts: drawn as a rate, and summed up in the heading. */
  readonly counts?: true;
  readonly max?: number;
  /** Between the axis's lines, where round decimal numbers would not look round. */
  readonly steps?: number[];
  format(value: number): string;
  /** Whether it has something to say about this run or the one before. */
  wanted(dashboard: Dashboard, seen: (metric: Metric) => number[]): boolean;
}

const same = (text: string): Localized => ({ en: text, ko: text });
const whole = (value: number): string => formatCount(Math.round(value));
const any = (values: readonly number[]): boolean => values.some((value) => value > 0);

/** In Redis's units, where 1 MB is 1024 × 1024 bytes. */
function formatBytes(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return megabytes < 1000
    ? `${Number(megabytes.toPrecision(3))} MB`
    : `${Number((megabytes / 1024).toPrecision(3))} GB`;
}

const CHARTS: readonly ChartSpec[] = [
  {
    id: 'database',
    title: { en: 'Database reads', ko: 'DB 읽기' },
    traces: [{ metric: 'databaseReads', colour: 'plum' }],
    counts: true,
    format: whole,
    wanted: (_, seen) => any(seen('databaseReads')),
  },
  {
    id: 'latency',
    title: { en: 'Latency', ko: '지연 시간' },
    traces: [
      { metric: 'p99Ms', name: same('p99'), colour: 'accent' },
      { metric: 'p50Ms', name: same('p50'), colour: 'teal' },
    ],
    format: formatMs,
    wanted: (_, seen) => seen('p99Ms').length > 0,
  },
  {
    id: 'failures',
    title: { en: 'Failures', ko: '실패' },
    traces: [
      { metric: 'timeouts', name: { en: 'timeouts', ko: '타임아웃' }, colour: 'bad' },
      { metric: 'errors', name: { en: 'errors', ko: '오류' }, colour: 'rust', dashed: true },
    ],
    counts: true,
    format: whole,
    wanted: (_, seen) => any(seen('timeouts')) || any(seen('errors')),
  },
  {
    id: 'hits',
    title: { en: 'Hit ratio', ko: '적중률' },
    traces: [{ metric: 'hitRatio', colour: 'good' }],
    max: 1,
    format: (ratio) => `${Number((ratio * 100).toFixed(1))}%`,
    wanted: ({ application }, seen) => seen('hitRatio').some((ratio) => application || (ratio > 0 && ratio < 1)),
  },
  {
    id: 'stale',
    title: { en: 'Stale reads', ko: '오래된 값 읽기' },
    traces: [{ metric: 'staleReads', colour: 'rust' }],
    counts: true,
    format: whole,
    wanted: ({ checksFreshness }, seen) => checksFreshness || any(seen('staleReads')),
  },
  {
    id: 'writes',
    title: { en: 'Database writes', ko: 'DB 쓰기' },
    traces: [{ metric: 'databaseWrites', colour: 'teal' }],
    counts: true,
    format: whole,
    wanted: (_, seen) => any(seen('databaseWrites')),
  },
  {
    id: 'throughput',
    title: { en: 'Throughput', ko: '처리량' },
    traces: [{ metric: 'throughput', colour: 'teal' }],
    format: (rate) => `${whole(rate)}/s`,
    wanted: ({ application }, seen) => !application || any(seen('timeouts')) || any(seen('errors')),
  },
  {
    id: 'redirects',
    title: { en: 'Redirects', ko: '리다이렉트' },
    traces: [{ metric: 'redirects', colour: 'plum' }],
    counts: true,
    format: whole,
    wanted: (_, seen) => any(seen('redirects')),
  },
  {
    id: 'share',
    title: { en: 'Busiest node’s share', ko: '가장 바쁜 노드의 비중' },
    traces: [{ metric: 'nodeShare', colour: 'rust' }],
    max: 1,
    format: (ratio) => `${Math.round(ratio * 100)}%`,
    wanted: (_, seen) => seen('nodeShare').some((share) => share < 1),
  },
  {
    id: 'evictions',
    title: { en: 'Evictions', ko: 'Eviction' },
    traces: [{ metric: 'evictions', colour: 'rust' }],
    counts: true,
    format: whole,
    wanted: (_, seen) => any(seen('evictions')),
  },
  {
    id: 'memory',
    title: { en: 'Memory', ko: '메모리' },
    traces: [
      { metric: 'usedBytes', name: { en: 'used', ko: '사용' }, colour: 'accent' },
      { metric: 'rssBytes', name: same('RSS'), colour: 'plum' },
      { metric: 'maxmemoryBytes', name: { en: 'limit', ko: '한도' }, colour: 'bad', dashed: true },
    ],
    steps: [1, 10, 100].flatMap((scale) => [1, 2, 5].map((step) => step * scale * 2 ** 20)).concat(2 ** 30, 2 ** 32),
    format: formatBytes,
    wanted: ({ application }, seen) => !application || any(seen('maxmemoryBytes')) || spread(seen('usedBytes')) > 5e6,
  },
  {
    id: 'connections',
    title: { en: 'Connections', ko: '연결 수' },
    traces: [{ metric: 'connections', colour: 'plum' }],
    format: whole,
    wanted: (_, seen) => spread(seen('connections')) > 100,
  },
];

const spread = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);

/** The charts worth showing, each with only the traces that have data. */
export function chartsFor(dashboard: Dashboard): ChartSpec[] {
  const points = [...dashboard.current.points, ...(dashboard.previous?.points ?? [])];
  const seen = (metric: Metric): number[] => points.flatMap((point) => point[metric] ?? []);
  return CHARTS.filter((chart) => chart.wanted(dashboard, seen)).flatMap((chart) => {
    const traces = chart.traces.filter(({ metric }) =>
      chart.counts && chart.traces.length > 1 ? any(seen(metric)) : seen(metric).length > 0,
    );
    return traces.length > 0 ? { ...chart, traces } : [];
  });
}

/** Time 0 is the start of the run, or for one that began in the setup, the moment when the learner took over. */
export const originMsOf = ({ startMs }: Series): number => Math.max(startMs, 0);

export type Line = [seconds: number[], values: (number | null)[]];

/** One metric against the seconds since `originMs`. A gap is a time in which there was nothing to measure. */
export function lineOf({ points }: Series, metric: Metric, counts: boolean, originMs: number): Line {
  const full = points[0] ? points[0].endMs - points[0].startMs : 0;
  // The sliver at a run's end would make a rate out of a handful of requests.
  const drawn = points.filter(({ startMs, endMs }) => endMs > startMs && endMs - startMs >= full / 2);
  return [
    drawn.map(({ endMs }) => Math.round(endMs - originMs) / 1000),
    drawn.map((point) => {
      const value = point[metric] ?? null;
      return counts && value !== null ? (value * 1000) / (point.endMs - point.startMs) : value;
    }),
  ];
}
