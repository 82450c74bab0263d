import type { KeyTable } from '../keyspace/key-table.ts';
import type { Server } from '../server.ts';
import { type TypeName, typeOf } from '../values/value.ts';

export type Fields = Record<string, string | number>;

const DISTRIBUTIONS: readonly (readonly [TypeName, string])[] = [
  ['string', 'strings_sizes'],
  ['list', 'lists_items'],
  ['set', 'sets_items'],
  ['zset', 'zsets_items'],
  ['hash', 'hashes_items'],
];
const TTL_SAMPLES = 1000;

export function keyspace({ databases, nowMs }: Server): Fields {
  const fields: Fields = {};
  for (const { index, table } of databases) {
    if (table.size === 0) continue;
    fields[`db${index}`] =
      `keys=${table.size},expires=${table.expiries.size},avg_ttl=${averageTtlMs(table, nowMs)},subexpiry=${table.fieldExpiries.size}`;
  }
  return fields;
}

/** From a sample, as in Redis. */
function averageTtlMs({ expiries }: KeyTable, nowMs: number): bigint {
  const sample = expiries.times.values.slice(0, TTL_SAMPLES).filter((atMs) => atMs >= nowMs);
  const totalMs = sample.reduce<bigint>((sum, atMs) => sum + BigInt(atMs) - BigInt(nowMs), 0n);
  return totalMs / BigInt(Math.max(sample.length, 1));
}

/** How many keys of each type have a size from each power of two up to the next. */
export function keySizes({ databases }: Server): Fields {
  const fields: Fields = {};
  for (const { index, table } of databases) {
    const counts: Record<TypeName, number[]> = { string: [], list: [], set: [], zset: [], hash: [], stream: [] };
    for (const value of table.values) {
      const bins = counts[typeOf(value)];
      const bits = 32 - Math.clz32(typeof value === 'string' ? value.length : value.size);
      bins[bits] = (bins[bits] ?? 0) + 1;
    }
    for (const [type, name] of DISTRIBUTIONS) {
      const bins = counts[type].flatMap((count, bits) => `${binName(bits)}=${count}`);
      if (bins.length > 0) fields[`db${index}_distrib_${name}`] = bins.join(',');
    }
  }
  return fields;
}

function binName(bits: number): string {
  return bits === 0 ? '0' : `${1 << ((bits - 1) % 10)}${['', 'K', 'M', 'G'][Math.floor((bits - 1) / 10)]}`;
}
