import type { ChronicleEvent } from '../chronicle.ts';
import type { Mark, Run } from '../run.ts';
import type { Bucket } from '../traffic/meter.ts';

const MAX_MARKERS = 1000;
/** Failures closer together than this are one spell of trouble. */
const CALM_US = 3_000_000;

/** One of the learner's lines, or a workload's happening. Times are milliseconds since the setup ended. */
export interface Marker {
  readonly atMs: number;
  readonly kind: 'input' | 'happening';
  readonly text: string;
}

export interface MarkerPage {
  readonly markers: readonly Marker[];
  /** The cursor to go on from. */
  readonly next: number;
}

export type TimelineEntry =
  /** Repeats are one entry, which lasts until the last of them. */
  | (Marker & { readonly untilMs: number; readonly times: number })
  | {
      readonly kind: 'trouble';
      readonly atMs: number;
      readonly untilMs: number;
      readonly workload: string;
      readonly timeouts: number;
      readonly errors: number;
    };

/** For the time axis of a chart. The happenings of locked traffic would give a drill away, and are left out. */
export function viewMarkers(run: Run, { cursor }: { readonly cursor: number }): MarkerPage {
  const marks = run.marks.slice(cursor, cursor + MAX_MARKERS);
  const markers = marks.flatMap(({ atUs, kind, text }) =>
    kind === 'secret' ? [] : { atMs: run.msAt(atUs), kind, text },
  );
  return { markers, next: cursor + marks.length };
}

/** For a debrief: all that happened, when requests failed, and what the learner did, in order. */
export function viewTimeline(run: Run): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const places = new Map<string, number>();
  for (const { atUs, kind, text } of [...run.marks, ...turningPoints(run)]) {
    const atMs = run.msAt(atUs);
    const place = (kind === 'input' ? undefined : places.get(text)) ?? entries.length;
    const first = entries[place] as (Marker & { times: number }) | undefined;
    if (kind !== 'input') places.set(text, place);
    entries[place] = {
      kind: kind === 'input' ? kind : 'happening',
      text,
      atMs: first?.atMs ?? atMs,
      untilMs: atMs,
      times: (first?.times ?? 0) + 1,
    };
  }
  for (const { generator } of run.traffic?.runs ?? []) {
    for (const spell of spellsOfTrouble(generator.meter.buckets)) {
      entries.push({
        kind: 'trouble',
        atMs: run.msAt(spell[0]!.startUs),
        untilMs: run.msAt(spell.at(-1)!.endUs),
        workload: generator.name,
        timeouts: spell.reduce((sum, { timeouts }) => sum + timeouts, 0),
        errors: spell.flatMap(({ errors }) => [...errors.values()]).reduce((sum, count) => sum + count, 0),
      });
    }
  }
  return entries.sort((a, b) => a.atMs - b.atMs);
}

const TURNING_POINTS: ReadonlySet<ChronicleEvent['kind']> = new Set([
  'exited',
  'agreed-down',
  'elected',
  'election-failed',
  'became-master',
  'became-replica',
  'cluster-down',
  'cluster-ok',
]);

/** What nodes did of their own accord, without the many small steps on the way. */
function turningPoints({ chronicle, hasTopology }: Run): Omit<Mark, 'eventsBefore'>[] {
  return (hasTopology ? chronicle.events : [])
    .filter(({ kind }) => TURNING_POINTS.has(kind))
    .map(({ atUs, port, text }) => ({ atUs, kind: 'happening', text: `${port}: ${text}` }));
}

function spellsOfTrouble(buckets: readonly Bucket[]): Bucket[][] {
  const spells: Bucket[][] = [];
  for (const bucket of buckets.filter(({ timeouts, errors }) => timeouts > 0 || errors.size > 0)) {
    const last = spells.at(-1);
    if (last !== undefined && bucket.startUs - last.at(-1)!.endUs < CALM_US) last.push(bucket);
    else spells.push([bucket]);
  }
  return spells;
}
