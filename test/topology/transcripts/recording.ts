import { readFileSync } from 'node:fs';
import type { Take } from './play.ts';
import { strandsOf } from './tolerances.ts';

/** Two lines that were seen together in fewer runs than this say nothing of their order. */
const MIN_RUNS_FOR_ORDER = 10;

interface Strand {
  readonly lines: string[];
  /** Each order that was seen, as places in `lines` such as `0-4 6 5`, with the number of runs that had it. */
  readonly orders: Record<string, number>;
}

/** Many runs of one scenario on real Redis. Timers race, so a rule is only what every one of them did. */
export interface Recording {
  readonly runs: number;
  readonly detours: number;
  /** Every value, sorted. */
  readonly figures: Record<string, string>;
  readonly strands: Record<string, Strand>;
}

export const recordingFile = (name: string) => new URL(`../../fixtures/topology/${name}.json`, import.meta.url);
export const readRecording = (name: string): Recording => JSON.parse(readFileSync(recordingFile(name), 'utf8'));

export function summarise(allTakes: readonly Take[]): Recording {
  const takes = allTakes.filter(({ detour }) => detour === undefined);
  const strands: Record<string, Strand> = {};
  for (const [name, lines] of takes.flatMap((take) => [...strandsOf(take)])) {
    strands[name] ??= { lines: [], orders: {} };
    const { lines: known, orders } = strands[name];
    known.push(...lines.filter((line) => !known.includes(line)));
    const order = writeOrder(lines.map((line) => known.indexOf(line)));
    orders[order] = (orders[order] ?? 0) + 1;
  }
  const figures = Object.keys(takes[0]!.figures).map((name) => [name, sortedFigures(takes, name).join(' ')]);
  return { runs: takes.length, detours: allTakes.length - takes.length, figures: Object.fromEntries(figures), strands };
}

export function sortedFigures(takes: readonly Take[], name: string) {
  return takes.map(({ figures }) => figures[name]!).sort((a, b) => a - b);
}

/** How a run departs from all the recorded ones: a line that none had, or a line or an order that all had. */
export function departures(recording: Recording, take: Take): string[] {
  const strands = strandsOf(take);
  return Object.entries(recording.strands).flatMap(([name, strand]) => {
    const lines = strands.get(name) ?? [];
    const runs = runsOf(strand);
    const found = [
      ...lines.filter((line) => !strand.lines.includes(line)).map((line) => `unexpected "${line}"`),
      ...strand.lines
        .filter((line) => !lines.includes(line) && runs.every((run) => run.has(line)))
        .map((line) => `missing "${line}"`),
      ...lines.flatMap((line, at) => {
        const early = lines.slice(0, at).find((earlier) => alwaysBefore(runs, line, earlier));
        return early === undefined ? [] : [`"${line}" belongs before "${early}"`];
      }),
    ];
    return found.map((what) => `${name}: ${what}`);
  });
}

/** Lines that real Redis writes in most runs, though not in all, and that none of these has. */
export function neverSeen(recording: Recording, takes: readonly Take[]): string[] {
  const seen = takes.map(strandsOf);
  return Object.entries(recording.strands).flatMap(([name, strand]) => {
    const runs = runsOf(strand);
    const isUsual = (line: string) => runs.filter((run) => run.has(line)).length >= runs.length * 0.75;
    const absent = (line: string) => !seen.some((strands) => strands.get(name)?.includes(line));
    return strand.lines.filter((line) => isUsual(line) && absent(line)).map((line) => `${name}: never "${line}"`);
  });
}

/** Each line's place in one run. */
type Run = Map<string, number>;

function alwaysBefore(runs: readonly Run[], first: string, second: string) {
  let together = 0;
  for (const run of runs) {
    if (!run.has(first) || !run.has(second)) continue;
    if (run.get(first)! > run.get(second)!) return false;
    together++;
  }
  return together >= MIN_RUNS_FOR_ORDER;
}

function runsOf({ lines, orders }: Strand): Run[] {
  return Object.entries(orders).flatMap(([order, count]) =>
    Array(count).fill(new Map(readOrder(order).map((line, place) => [lines[line]!, place]))),
  );
}

function writeOrder(places: readonly number[]) {
  const starts = places.flatMap((place, at) => (places[at - 1] === place - 1 ? [] : [at]));
  const spans = starts.map((start, index) => places.slice(start, starts[index + 1]));
  return spans.map((span) => (span.length === 1 ? span[0] : `${span[0]}-${span.at(-1)}`)).join(' ');
}

function readOrder(order: string) {
  return [...order.matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step),
  );
}
