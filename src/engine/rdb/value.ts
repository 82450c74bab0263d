import type { Bytes } from '../../resp/bytes.ts';
import type { Settings } from '../settings.ts';
import { HashValue } from '../values/hash.ts';
import { ListValue } from '../values/list.ts';
import { SetValue } from '../values/set.ts';
import { SortedSetValue } from '../values/sorted-set.ts';
import type { StreamValue } from '../values/stream.ts';
import { bytesOf, isString } from '../values/strings.ts';
import { hasVanished, type Value } from '../values/value.ts';
import { demand } from './binary.ts';
import { Layout } from './format.ts';
import { hashLoaders, writeHash } from './hash.ts';
import { listLoaders, writeList } from './list.ts';
import type { Loaders } from './loaders.ts';
import type { RdbReader } from './reader.ts';
import { setLoaders, writeSet } from './set.ts';
import { sortedSetLoaders, writeSortedSet } from './sorted-set.ts';
import { streamLoaders, writeStream } from './stream.ts';
import { RdbWriter } from './writer.ts';

const LOADERS: Loaders = {
  [Layout.string]: (input) => input.string(),
  ...listLoaders,
  ...setLoaders,
  ...sortedSetLoaders,
  ...hashLoaders,
  ...streamLoaders,
};

/** The two parts are given apart, because an RDB file puts the key between them. */
export function encodeValue(value: Value, settings: Settings): { layout: number; body: Bytes } {
  const output = new RdbWriter(settings.rdbcompression);
  const layout = writeValue(output, value);
  return { layout, body: output.output };
}

/** Throws `DamagedData`, or the budget's refusal. */
export function decodeValue(input: RdbReader, layout: number, settings: Settings): Value {
  const load = LOADERS[layout];
  demand(load !== undefined, 'a known type of value');
  const value = load(input, settings);
  demand(typeof value === 'string' || !hasVanished(value), 'at least one element');
  return value;
}

function writeValue(output: RdbWriter, value: Value): number {
  if (isString(value)) {
    output.string(bytesOf(value));
    return Layout.string;
  }
  if (value instanceof ListValue) return writeList(output, value);
  if (value instanceof SetValue) return writeSet(output, value);
  if (value instanceof SortedSetValue) return writeSortedSet(output, value);
  if (value instanceof HashValue) return writeHash(output, value);
  return writeStream(output, value as StreamValue);
}
