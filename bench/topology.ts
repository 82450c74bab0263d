import { Run } from '../src/lab/run.ts';
import { playgroundScenario } from '../src/lab/scenario.ts';
import type { Topology } from '../src/lab/topology.ts';
import { type Findings, markdownTable, whole } from './table.ts';

const TOPOLOGIES: readonly Topology[] = ['replicated', 'sentinel', 'cluster'];
const ROUND_SECONDS = 600;
const ROUNDS = 7;
const MIN_SPEED = 100;

/** Lets time pass as `:wait` does, so that whatever the lab records meanwhile is paid for too. */
async function measure(topology: Topology): Promise<{ speeds: number[]; eventsPerSecond: number }> {
  const run = await Run.start(playgroundScenario(1, Date.UTC(2025, 0, 1), 'UTC', topology), {});
  const { clock } = run.world;
  const eventsBefore = clock.eventsRun;
  const speeds: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [wallMs, simulatedUs] = [performance.now(), clock.nowUs];
    await run.apply(`:wait ${ROUND_SECONDS}s`);
    speeds.push((clock.nowUs - simulatedUs) / 1000 / (performance.now() - wallMs));
  }
  return { speeds, eventsPerSecond: (clock.eventsRun - eventsBefore) / (ROUNDS * ROUND_SECONDS) };
}

export async function topology(): Promise<Findings> {
  const rows: string[][] = [];
  const misses: string[] = [];
  for (const name of TOPOLOGIES) {
    const { speeds, eventsPerSecond } = await measure(name);
    const median = speeds.toSorted((a, b) => a - b)[ROUNDS >> 1]!;
    rows.push([name, whole(speeds[0]!), whole(median), whole(eventsPerSecond)]);
    if (median < MIN_SPEED)
      misses.push(`an idle ${name} topology runs less than ${MIN_SPEED} times as fast as the wall clock`);
  }
  const header = ['Idle, simulated over wall time', 'First 10 minutes', 'Median', 'Events a simulated second'];
  return { table: markdownTable(header, rows), misses };
}
