import { viewThread } from '../../engine/time/view.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { type Figures, figuresOf } from '../traffic/figures.ts';
import type { TrafficRun } from '../traffic/traffic.ts';
import { workloadsOf } from '../traffic/workload.ts';
import { displayText } from './display.ts';
import type { NodeQuery } from './keys.ts';
import { type Marker, viewMarkers } from './timeline.ts';

/** All of a run that has an end, and the last 75 seconds of one that has none. */
const MAX_POINTS = 310;
const MAX_MARKERS = 40;
const MAX_COMMAND_CHARACTERS = 40;
/** Lines that are about the run itself, and so explain nothing in it. */
const UNMARKED = /^\s*:(wait|traffic|code|conf|answer|help|log|nodes|step|rewind)\b/i;

/** One bucket. Counts are totals within it; `throughput` is per second. */
export type Point = Figures & { readonly startMs: number; readonly endMs: number };

export interface Series {
  /** Since the setup ended, as the points' times are. */
  readonly startMs: number;
  readonly points: readonly Point[];
  /** Of these points together. */
  readonly figures: Figures;
}

/** Work that keeps, or kept, the server's one thread from everyone else. */
export interface Hold {
  /** Absent under a drill's traffic, where it would name the cause. */
  readonly command: string | undefined;
  readonly durationMs: number;
}

export interface ThreadPicture {
  readonly running: Hold | undefined;
  /** Connections whose requests wait now. */
  readonly waiting: number;
  /** From the slow log, within the time that the charts show. */
  readonly longest: Hold | undefined;
  /** Requests a second, of all the traffic shown or running. */
  readonly rate: number;
}

export interface Dashboard {
  readonly workload: string;
  readonly running: boolean;
  readonly durationMs: number | undefined;
  /** Its requests go through a cache to a database, or to the application. */
  readonly application: boolean;
  /** A stale read would be noticed. */
  readonly checksFreshness: boolean;
  readonly current: Series;
  readonly previous: Series | undefined;
  readonly markers: readonly Marker[];
  readonly thread: ThreadPicture;
}

export interface WorkloadEntry {
  readonly name: string;
  readonly endless: boolean;
  readonly locked: boolean;
  /** It was written out in a line, and cannot be run again by name. */
  readonly typed: boolean;
}

export interface DashboardView {
  readonly workloads: readonly WorkloadEntry[];
  /** Absent until the workload has run. */
  readonly dashboard: Dashboard | undefined;
}

/** What the charts need about one workload, by default a drill's or else the last to start. Its size is bounded, however long that ran. */
export async function viewDashboard(
  run: Run,
  query: NodeQuery & { readonly workload?: string },
): Promise<DashboardView> {
  const runs = run.traffic?.runs ?? [];
  const named = workloadsOf(run.scenario);
  const known = new Map([...named, ...runs.map(({ generator: { name, workload } }) => [name, workload] as const)]);
  const workloads = [...known].map(([name, { durationMs, locked }]) => ({
    name,
    locked,
    typed: !named.has(name),
    endless: durationMs === undefined,
  }));
  const usual = runs.findLast(({ generator }) => generator.workload.locked) ?? runs.at(-1);
  const shown = query.workload === undefined ? usual : run.traffic?.latest(query.workload);
  return { workloads, dashboard: shown && (await dashboardOf(run, shown, run.nodeAt(query.port))) };
}

async function dashboardOf(run: Run, shown: TrafficRun, node: LabNode): Promise<Dashboard> {
  const { name, state, workload } = shown.generator;
  const earlier = run.traffic!.previous(shown);
  const current = await seriesOf(run, shown);
  const fromMs = current.points[0]?.startMs ?? current.startMs;
  const toMs = state === 'running' ? run.nowMs : (current.points.at(-1)?.endMs ?? fromMs);
  const { markers } = viewMarkers(run, { cursor: run.marks.findLastIndex(({ atUs }) => run.msAt(atUs) < fromMs) + 1 });
  return {
    workload: name,
    running: state === 'running',
    durationMs: workload.durationMs,
    application: workload.mix.some((request) => !('send' in request)),
    checksFreshness: workload.mix.some((request) => 'update' in request || ('call' in request && request.fresh)),
    current,
    previous: earlier && (await seriesOf(run, earlier)),
    markers: markers.filter(({ atMs, text }) => atMs <= toMs && !UNMARKED.test(text)).slice(-MAX_MARKERS),
    thread: threadOf(run, node, shown, fromMs, toMs),
  };
}

async function seriesOf(run: Run, trafficRun: TrafficRun): Promise<Series> {
  const { meter, startUs, workload } = trafficRun.generator;
  const buckets = meter.buckets.slice(-MAX_POINTS);
  const lostWrites = workload.kept === undefined ? undefined : (await run.traffic!.figures(trafficRun)).lostWrites;
  return {
    startMs: run.msAt(startUs),
    points: buckets.map((bucket) => ({
      ...figuresOf([bucket]),
      startMs: run.msAt(bucket.startUs),
      endMs: run.msAt(bucket.endUs),
    })),
    figures: { ...figuresOf(buckets), lostWrites },
  };
}

function threadOf(
  run: Run,
  { server }: LabNode,
  { generator }: TrafficRun,
  fromMs: number,
  toMs: number,
): ThreadPicture {
  const generators = [...new Set([generator, ...run.traffic!.running])];
  const secret = generators.some(({ workload }) => workload.locked);
  const hold = (args: readonly Bytes[], durationUs: number): Hold => ({
    command: secret ? undefined : args.slice(0, 3).map(displayText).join(' ').slice(0, MAX_COMMAND_CHARACTERS),
    durationMs: durationUs / 1000,
  });
  const { running, queue } = viewThread(server);
  const originMs = server.nowMs - run.nowMs;
  const [longest] = server.slowLog.entries
    .filter(({ atMs }) => atMs - originMs >= fromMs - 1 && atMs - originMs <= toMs)
    .sort((a, b) => b.durationUs - a.durationUs);
  return {
    running: running && hold(running.args, running.untilUs - running.sinceUs),
    waiting: queue.length,
    longest: longest && hold(longest.args, longest.durationUs),
    rate: generators.reduce((sum, { workload }) => sum + workload.rate, 0),
  };
}
