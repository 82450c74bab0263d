import { resolveCommand } from '../../src/catalog/commands.ts';
import { bitmaps } from './bitmaps.ts';
import { dump } from './dump.ts';
import type { Family } from './family.ts';
import { geo } from './geo.ts';
import { hashes } from './hashes.ts';
import { hyperloglog } from './hyperloglog.ts';
import { keys } from './keys.ts';
import { lists } from './lists.ts';
import { scripting } from './scripting.ts';
import { server } from './server.ts';
import { sets } from './sets.ts';
import { sort } from './sort.ts';
import { sortedSets } from './sorted-sets.ts';
import { streams } from './streams.ts';
import { strings } from './strings.ts';
import { transactions } from './transactions.ts';

export const FAMILIES: Record<string, Family> = {
  strings,
  bitmaps,
  hyperloglog,
  keys,
  lists,
  hashes,
  sets,
  sortedSets,
  geo,
  streams,
  sort,
  dump,
  server,
  scripting,
  transactions,
};

const TOLERANCES: NonNullable<Family['tolerances']> = Object.assign(
  {},
  ...Object.values(FAMILIES).map((family) => family.tolerances),
);

export function toleranceFor(args: readonly string[]) {
  const tolerance = TOLERANCES[resolveCommand(args)?.name ?? ''];
  return typeof tolerance === 'function' ? tolerance(args) : tolerance;
}

/** All families, or those that `FAMILIES=lists,sets` in the environment names. */
export function chosenFamilies(): Family[] {
  return (process.env.FAMILIES?.split(',') ?? Object.keys(FAMILIES)).map((name) => FAMILIES[name]!);
}
