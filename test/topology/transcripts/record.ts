// Records real Redis for test/fixtures/topology: tsx test/topology/transcripts/record.ts [RUNS] [PATTERN]
import { writeFileSync } from 'node:fs';
import { RealStage } from '../real-stage.ts';
import { Play, type Take } from './play.ts';
import { recordingFile, summarise } from './recording.ts';
import { SCENARIOS } from './scenarios.ts';

const [runs = '40', pattern = ''] = process.argv.slice(2);
const chosen = Object.entries(SCENARIOS).filter(([name]) => new RegExp(pattern).test(name));

await Promise.all(
  chosen.map(async ([name, scenario]) => {
    const takes: Take[] = [];
    for (let seed = 1; seed <= Number(runs); seed++)
      takes.push(await RealStage.with((stage) => Play.perform(scenario, stage, seed)));
    writeFileSync(recordingFile(name), `${JSON.stringify(summarise(takes), null, 1)}\n`);
    console.log(`Recorded ${name}`);
  }),
);
