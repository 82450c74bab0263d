import { arch, availableParallelism, loadavg, type } from 'node:os';
import { inBrowser } from './browser.ts';
import { heap } from './heap.ts';
import { scaling } from './scaling.ts';
import type { Findings } from './table.ts';
import { throughput } from './throughput.ts';
import { topology } from './topology.ts';
import { workshop } from './workshop.ts';

const PARTS = new Map<string, () => Promise<Findings>>(
  Object.entries({
    throughput,
    heap,
    scaling,
    topology,
    workshop,
    'main-thread': () => inBrowser('main-thread'),
    replay: () => inBrowser('replay'),
  }),
);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
const unknown = names.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part named '${unknown}'. The parts are: ${[...PARTS.keys()].join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${type()} ${arch()}, ${availableParallelism()} cores, load ${loadavg()[0]}`);
for (const name of names) {
  const { table, misses } = await PARTS.get(name)!();
  console.log(`\n## ${name}\n\n${table}`);
  for (const miss of misses) console.error(`Missed: ${miss}`);
  if (misses.length > 0) process.exitCode = 1;
}
