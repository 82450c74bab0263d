import { readableBytes } from '../../engine/diagnostics/memory-figures.ts';
import { table } from '../table.ts';
import type { Figures, Metric } from './figures.ts';
import type { Generator } from './generator.ts';

const count = (value: number): string => Math.round(value).toLocaleString('en-US');
const time = (ms: number): string => `${ms < 100 ? ms.toFixed(1) : count(ms)} ms`;
const percent = (ratio: number): string => `${(ratio * 100).toFixed(1)}%`;

/** An `optional` row is left out while it is zero. */
const ROWS: readonly (readonly [label: string, Metric, show: (value: number) => string, optional?: true])[] = [
  ['requests', 'requests', count],
  ['p50', 'p50Ms', time],
  ['p99', 'p99Ms', time],
  ['max', 'maxMs', time],
  ['timeouts', 'timeouts', count],
  ['errors', 'errors', count],
  ['hit ratio', 'hitRatio', percent],
  ['DB reads', 'databaseReads', count, true],
  ['DB writes', 'databaseWrites', count, true],
  ['DB queue', 'databaseQueue', count, true],
  ['stale reads', 'staleReads', count, true],
  ['acked writes', 'acknowledgedWrites', count, true],
  ['lost writes', 'lostWrites', count],
  ['redirects', 'redirects', count, true],
  ['evictions', 'evictions', count, true],
  ['used memory', 'usedBytes', readableBytes],
];

/** Like the output of redis-benchmark, it is the same in every language, so that a transcript can show it. */
export function summaryText(
  { name, meter }: Generator,
  figures: Figures,
  previous: Figures | undefined,
  masterPorts: readonly number[],
): string {
  const columns = previous === undefined ? [figures] : [figures, previous];
  const rows = ROWS.flatMap(([label, metric, show, optional]) => {
    const values = columns.map((column) => column[metric]);
    if (values.every((value) => value === undefined || (optional && value === 0))) return [];
    return [[label, ...values.map((value) => (value === undefined ? '-' : show(value)))]];
  });
  const servingPorts = columns.flatMap(({ sharesByPort }) => Object.keys(sharesByPort).map(Number));
  // An idle master is the other half of a hot one. A single server has no shares at all.
  const ports = servingPorts.length === 0 ? [] : [...new Set([...servingPorts, ...masterPorts])].sort();
  for (const port of ports)
    rows.push([`load on ${port}`, ...columns.map((each) => percent(each.sharesByPort[port] ?? 0))]);
  const head = [name, 'this run', 'previous'].slice(0, columns.length + 1);
  const errors = [...meter.errorTexts].map(([code, text]) => `${count(figures.errorsByCode[code] ?? 0)} × ${text}`);
  return [table([head, ...rows]), ...errors].join('\n');
}
