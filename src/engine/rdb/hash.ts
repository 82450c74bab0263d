import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { parseInt64 } from '../syntax/integers.ts';
import { HashValue } from '../values/hash.ts';
import { demand } from './binary.ts';
import { Layout } from './format.ts';
import { packListpack, unpackListpack } from './listpack.ts';
import type { Loaders } from './loaders.ts';
import { unpackZiplist, unpackZipmap } from './old-packs.ts';
import type { RdbReader } from './reader.ts';
import type { RdbWriter } from './writer.ts';

const NO_EXPIRY = 0;
const MAX_EXPIRY_MS = 2 ** 48 - 1;

type Row = readonly [field: Bytes, value: Bytes, expiryMs?: number];

export function writeHash(output: RdbWriter, hash: HashValue): number {
  const { fields, values, encoding } = hash;
  if (encoding === 'hashtable') return writeTable(output, hash);
  if (encoding === 'listpack') {
    output.string(packListpack(fields.flatMap((field, at) => [field, values[at]!])));
    return Layout.hashListpack;
  }
  const earliestMs = hash.nextExpiryMs();
  output.time(Number.isFinite(earliestMs) ? earliestMs : NO_EXPIRY);
  output.string(
    packListpack(fields.flatMap((field, at) => [field, values[at]!, `${hash.expiryOf(field) ?? NO_EXPIRY}`])),
  );
  return Layout.hashListpackWithExpiries;
}

/** Expiries are written as one more than their distance from the earliest, which leaves 0 to mean none. */
function writeTable(output: RdbWriter, hash: HashValue): number {
  const earliestMs = hash.nextExpiryMs();
  const expires = Number.isFinite(earliestMs);
  if (expires) output.time(earliestMs);
  output.length(hash.size);
  for (const [at, field] of hash.fields.entries()) {
    const expiryMs = hash.expiryOf(field);
    if (expires) output.length(expiryMs === undefined ? NO_EXPIRY : expiryMs - earliestMs + 1);
    output.string(field);
    output.string(hash.values[at]!);
  }
  return expires ? Layout.hashWithExpiries : Layout.hash;
}

function hashOf(rows: readonly Row[], settings: Settings): HashValue {
  const hash = new HashValue();
  hash.expect(rows.length, settings);
  for (const [field, value] of rows) demand(hash.set(field, value, settings), 'distinct fields');
  return hash;
}

function withExpiries(hash: HashValue, rows: readonly Row[]): HashValue {
  hash.expectExpiries();
  for (const [field, , expiryMs = NO_EXPIRY] of rows) {
    demand(expiryMs >= 0 && expiryMs <= MAX_EXPIRY_MS, 'a possible expiry');
    if (expiryMs !== NO_EXPIRY) hash.setExpiry(field, expiryMs);
  }
  return hash;
}

function rowsOf(items: readonly Bytes[], width: 2 | 3): Row[] {
  demand(items.length % width === 0, 'whole fields');
  return Array.from({ length: items.length / width }, (_, row) => {
    const at = row * width;
    return [items[at]!, items[at + 1]!, width === 2 ? NO_EXPIRY : Number(parseInt64(items[at + 2]!))];
  });
}

function readExpiringTable(input: RdbReader, settings: Settings): HashValue {
  const earliestMs = input.time();
  const rows = input.repeated((): Row => {
    const distance = Number(input.integer());
    return [input.string(), input.string(), distance === NO_EXPIRY ? NO_EXPIRY : earliestMs + distance - 1];
  });
  return withExpiries(hashOf(rows, settings), rows);
}

function readExpiringListpack(input: RdbReader, settings: Settings): HashValue {
  input.time();
  const rows = rowsOf(input.packed(unpackListpack), 3);
  // A field goes ahead of those that expire with it, so the last must come first to keep their order.
  return withExpiries(hashOf(rows, settings), rows.toReversed());
}

export const hashLoaders: Loaders = {
  [Layout.hash]: (input, settings) =>
    hashOf(
      input.repeated((): Row => [input.string(), input.string()]),
      settings,
    ),
  [Layout.hashListpack]: (input, settings) => hashOf(rowsOf(input.packed(unpackListpack), 2), settings),
  [Layout.oldHashZiplist]: (input, settings) => hashOf(rowsOf(input.packed(unpackZiplist), 2), settings),
  [Layout.oldHashZipmap]: (input, settings) => hashOf(rowsOf(input.packed(unpackZipmap), 2), settings),
  [Layout.hashWithExpiries]: readExpiringTable,
  [Layout.hashListpackWithExpiries]: readExpiringListpack,
};
