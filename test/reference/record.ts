// Fills in real Redis's replies: tsx test/reference/record.ts test/cases/FILE.txt
import { writeFileSync } from 'node:fs';
import { play, readCases, toRecord } from '../support/cases.ts';
import { RealRedis } from '../support/real-redis.ts';

for (const file of process.argv.slice(2)) {
  const blocks: string[] = [];
  for (const each of readCases(file)) {
    const lines = each.steps.map(({ text }) => text);
    for (const { step, raw } of await play(each, await RealRedis.start(), 2)) lines[step] += ` => ${toRecord(raw)}`;
    blocks.push(`# ${each.name}\n${lines.join('\n')}\n`);
  }
  writeFileSync(file, blocks.join('\n'));
}
