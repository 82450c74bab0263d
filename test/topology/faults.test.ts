import { expect, test } from 'vitest';
import { FULL } from '../support/full.ts';
import { KINDS, type Kind } from './faults/schedule.ts';
import { trial } from './faults/trial.ts';

const QUICK_SEEDS: Record<Kind, number> = { replicated: 30, sentinel: 20, cluster: 20, resharding: 6 };
const { SEED } = process.env;
const rerun = (kind: Kind, seed: number) => `SEED=${seed} npx vitest run test/topology/faults.test.ts -t ${kind}`;

/** Schedules that never came to these would prove nothing. */
const MUST_HAPPEN: Record<Kind, string[]> = {
  replicated: ['writes lost despite appendfsync always'],
  sentinel: ['writes lost despite appendfsync always', 'elections won'],
  cluster: ['writes lost despite appendfsync always', 'elections won', 'slots moved'],
  resharding: ['writes acknowledged', 'slots moved', 'ASK redirects met'],
};

test.each(KINDS)('seeded %s schedules hold the invariants', { timeout: 3_600_000 }, async (kind) => {
  const seeds = SEED ? [Number(SEED)] : Array.from({ length: FULL ? 1000 : QUICK_SEEDS[kind] }, (_, at) => at + 1);
  const failures: string[] = [];
  const totals: Record<string, number> = {};
  for (const seed of seeds) {
    const { breaches, counts, story } = await trial(kind, seed);
    if (SEED) console.log(story());
    if (breaches.length > 0)
      failures.push(`Seed ${seed}: ${breaches.join('; ')}. To read its story: ${rerun(kind, seed)}`);
    for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
  }
  if (FULL) console.log(kind, totals);
  expect(failures).toEqual([]);
  if (!SEED) for (const name of MUST_HAPPEN[kind]) expect(totals[name], name).toBeGreaterThan(0);
});
