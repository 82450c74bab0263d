import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { Dict } from '../structures/dict.ts';
import { formatDouble, parseDouble } from '../syntax/doubles.ts';
import { SortedSetValue } from '../values/sorted-set.ts';
import { demand } from './binary.ts';
import { Layout } from './format.ts';
import { packListpack, unpackListpack } from './listpack.ts';
import type { Loaders } from './loaders.ts';
import { unpackZiplist } from './old-packs.ts';
import type { RdbReader } from './reader.ts';
import type { RdbWriter } from './writer.ts';

/** In the oldest layout a score is text after a length byte, and these lengths stand for values. */
const SPECIAL_SCORES: Readonly<Record<number, Bytes>> = { 253: 'nan', 254: 'inf', 255: '-inf' };

export function writeSortedSet(output: RdbWriter, set: SortedSetValue): number {
  const { members, scores } = set.slice();
  if (set.isCompact) {
    output.string(packListpack(members.flatMap((member, at) => [member, formatDouble(scores[at]!)])));
    return Layout.sortedSetListpack;
  }
  output.length(members.length);
  for (let at = members.length - 1; at >= 0; at--) {
    output.string(members[at]!);
    output.double(scores[at]!);
  }
  return Layout.sortedSet;
}

function sortedSetOf(members: Bytes[], scores: number[], settings: Settings): SortedSetValue {
  demand(members.length === scores.length && !scores.some(Number.isNaN), 'a number for each member');
  const seen = new Dict<true>();
  for (const member of members) demand(seen.set(member, true), 'distinct members');
  return SortedSetValue.from({ members, scores }, settings);
}

function scoreFrom(text: Bytes): number {
  return parseDouble(text) ?? Number.NaN;
}

function fromPacked(items: readonly Bytes[], settings: Settings): SortedSetValue {
  const members = items.filter((_, at) => at % 2 === 0);
  return sortedSetOf(members, items.filter((_, at) => at % 2 === 1).map(scoreFrom), settings);
}

function fromPairs(input: RdbReader, readScore: () => number, settings: Settings): SortedSetValue {
  const members: Bytes[] = [];
  const scores = input.repeated(() => {
    members.push(input.string());
    return readScore();
  });
  return sortedSetOf(members, scores, settings);
}

function readTextScore(input: RdbReader): number {
  const length = input.byte();
  return scoreFrom(SPECIAL_SCORES[length] ?? input.take(length));
}

export const sortedSetLoaders: Loaders = {
  [Layout.sortedSet]: (input, settings) => fromPairs(input, () => input.double(), settings),
  [Layout.oldSortedSet]: (input, settings) => fromPairs(input, () => readTextScore(input), settings),
  [Layout.sortedSetListpack]: (input, settings) => fromPacked(input.packed(unpackListpack), settings),
  [Layout.oldSortedSetZiplist]: (input, settings) => fromPacked(input.packed(unpackZiplist), settings),
};
