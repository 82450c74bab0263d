import { Configuration, findSetting } from '../../engine/config/configuration.ts';
import { INFO_SECTIONS } from '../../engine/diagnostics/info-sections.ts';
import { bytesToText } from '../../resp/bytes.ts';
import { isUp, type LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { figuresOf, type Metric } from '../traffic/figures.ts';
import { type Reading, SERVER_DOWN } from './probe.ts';

export interface MetricQuery {
  readonly metric: Metric;
  /** The workload whose latest run counts. */
  readonly of: string;
  /** Only the end of the run. */
  readonly lastMs?: number;
  /** For `errors`: only those of this code. */
  readonly code?: string;
  /** For `nodeShare`: this node's, in place of the busiest one's. */
  readonly port?: number;
}

/** What `CONFIG GET` would answer, with nothing run. */
export function readSetting(node: LabNode, name: string): Reading {
  const { server } = node;
  const setting = findSetting(name);
  if (setting === undefined) return { value: `ERR unknown setting '${name}'`, error: true };
  return isUp(node) ? { value: bytesToText(server.feature(Configuration).read(setting)), error: false } : SERVER_DOWN;
}

/** One field of `INFO everything`, with nothing run. Null if there is none such at the moment. */
export function readInfo(node: LabNode, field: string): Reading {
  if (!isUp(node)) return SERVER_DOWN;
  const fields = Object.values(INFO_SECTIONS).flatMap((section) => Object.entries(section(node.server)));
  const value = fields.find(([name]) => name === field)?.[1];
  return { value: value === undefined ? null : String(value), error: false };
}

/** Absent if nothing fit to judge was measured: a run that was cut short must not pass for a healthy one. */
export async function readMetric(
  { traffic }: Run,
  { metric, of, lastMs, code, port }: MetricQuery,
): Promise<number | undefined> {
  const trafficRun = traffic?.latest(of);
  if (traffic === undefined || trafficRun === undefined) return undefined;
  const { workload, state, meter, startUs } = trafficRun.generator;
  const fromUs = meter.open.startUs - (lastMs ?? 0) * 1000;
  if (fromUs < startUs || (workload.durationMs !== undefined && state !== 'finished')) return undefined;
  const figures =
    lastMs === undefined
      ? await traffic.figures(trafficRun)
      : figuresOf(meter.buckets.filter(({ endUs }) => endUs > fromUs));
  if (figures.requests === 0 && workload.mix.length > 0) return undefined;
  if (port !== undefined) return figures.sharesByPort[port] ?? 0;
  return code === undefined ? figures[metric] : (figures.errorsByCode[code] ?? 0);
}
