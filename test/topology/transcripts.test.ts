import { expect, test } from 'vitest';
import { FULL } from '../support/full.ts';
import { SimulatedStage } from './simulated-stage.ts';
import { Play, type Take } from './transcripts/play.ts';
import { departures, neverSeen, readRecording, sortedFigures } from './transcripts/recording.ts';
import { SCENARIOS } from './transcripts/scenarios.ts';

const SEEDS = FULL ? 200 : 9;
/** Real Redis also takes turns that its recorded runs never took. A turn taken more often than this is a fault. */
const RARE_SHARE = FULL ? 0.1 : 1 / 3;
/** Our median must lie in each range. Of only a few seeds, it is enough that the middle half meets it. */
const [LOW, HIGH] = FULL ? [0.5, 0.5] : [0.25, 0.75];
const MAX_DETOUR_SHARE = 1 / 3;
/** Real processes take a few milliseconds to wake up and to write a file. */
const SLACK = 0.02;

/** As measured on Redis 7.0, apart from the recordings of 8.0. */
const MEASURED: Record<string, Record<string, [least: number, most: number]>> = {
  'a3-failover': {
    '7001: CLUSTERDOWN begins': [15.2, 22.2],
    '7001: service is back': [16.3, 23],
    '7001: CLUSTERDOWN lasts': [0.7, 1.2],
  },
  'a3-failover-and-back': { '7001: CLUSTERDOWN begins': [6.5, 8.1], '7001: service is back': [7.6, 8.7] },
  'b1-failover': { '+sdown master': [5, 5.1], 'new address served': [5.4, 6.5], 'a writable master for': [10, 11] },
  'b2-majority-returns': { 'gives up after': [10, 11], 'tries again after': [30, 31] },
  'c2-split-brain': { 'writes lost': [97, 100] },
  'c2-split-brain-guarded': { 'writes lost': [0, 1] },
  'd1-no-persistence': { 'full sync starts after the request': [4, 5.5] },
};

const quantile = (sorted: readonly number[], share: number) => sorted[Math.floor(sorted.length * share)]!;

test.each(Object.entries(SCENARIOS))('%s has the replies, events and times of real Redis', async (name, scenario) => {
  const recording = readRecording(name);
  const takes: Take[] = [];
  const seedsByDeparture = new Map<string, number[]>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const take = await Play.perform(scenario, new SimulatedStage(seed), seed);
    if (take.detour !== undefined) continue;
    takes.push(take);
    for (const each of departures(recording, take))
      seedsByDeparture.set(each, [...(seedsByDeparture.get(each) ?? []), seed]);
  }
  expect(1 - takes.length / SEEDS, 'the share of split votes').toBeLessThanOrEqual(MAX_DETOUR_SHARE);

  const faults = [...seedsByDeparture].filter(
    ([departure, seeds]) => departure.includes(': replies: ') || seeds.length > SEEDS * RARE_SHARE,
  );
  expect(faults.map(([departure, seeds]) => `${departure} (seeds ${seeds})`)).toEqual([]);
  expect(neverSeen(recording, takes)).toEqual([]);

  for (const [figure, values] of Object.entries(recording.figures)) {
    const [ours, real] = [sortedFigures(takes, figure), values.split(' ').map(Number)];
    const ranges = [[real[0]! - SLACK, real.at(-1)! + SLACK], MEASURED[name]?.[figure]].filter(
      (range) => range !== undefined,
    );
    if (FULL)
      console.log(
        `${name}, ${figure}: ${[ours, real].map((all) => [all[0], quantile(all, 0.5), all.at(-1)].join(' / ')).join(', real ')}`,
      );
    for (const [least, most] of ranges) {
      expect.soft(quantile(ours, HIGH), figure).toBeGreaterThanOrEqual(least!);
      expect.soft(quantile(ours, LOW), figure).toBeLessThanOrEqual(most!);
    }
  }
});
