import { expect, test, vi } from 'vitest';
import { FULL } from '../support/full.ts';
import { RealStage } from '../topology/real-stage.ts';
import { Play, type Scenario } from '../topology/transcripts/play.ts';
import { departures, readRecording } from '../topology/transcripts/recording.ts';
import { SCENARIOS } from '../topology/transcripts/scenarios.ts';

/** A vote can split, and a busy machine can reorder anything once. What is really wrong is wrong every time. */
const MAX_ATTEMPTS = 8;

const chosen = Object.entries(SCENARIOS).filter(([, { slow }]) => FULL || !slow);
// They mostly wait.
vi.setConfig({ maxConcurrency: chosen.length });

async function lastingDepartures(name: string, scenario: Scenario) {
  let lasting: string[] | undefined;
  for (let seed = 1; seed <= MAX_ATTEMPTS && lasting?.length !== 0; seed++) {
    const take = await RealStage.with((stage) => Play.perform(scenario, stage, seed)).catch((error) => {
      if (seed === MAX_ATTEMPTS) throw error;
    });
    if (take === undefined || take.detour !== undefined) continue;
    const found = departures(readRecording(name), take);
    lasting = lasting?.filter((departure) => found.includes(departure)) ?? found;
  }
  return lasting ?? ['every vote was split'];
}

test.concurrent.each(chosen)('real Redis still plays %s as recorded', async (name, scenario) => {
  expect(await lastingDepartures(name, scenario)).toEqual([]);
});
