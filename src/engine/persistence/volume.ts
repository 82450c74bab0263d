import type { Bytes } from '../../resp/bytes.ts';
import { encodeValue } from '../rdb/value.ts';
import type { Server } from '../server.ts';
import type { Settings } from '../settings.ts';
import { piecesOf } from '../time/costs.ts';
import { memoryOf, type Value } from '../values/value.ts';
import type { Volume } from './costs.ts';

const EMPTY_FILE_BYTES = 88;
const DATABASE_HEADER_BYTES = 5;
const EXPIRY_BYTES = 9;
const SAMPLED_KEYS = 200;
/** A larger value is not encoded just to learn its size. */
const MAX_ENCODED_BYTES = 16 * 1024;
const PIECES_PER_KEY_UNIT = 3;
/** What an element of a large collection takes in memory and not in a file. */
const ELEMENT_OVERHEAD_BYTES = { string: 0, list: 0, stream: 0, set: 37, hash: 42, zset: 83 };

/** The size that an RDB file of the present data would have: from a sample of the small values, and all large ones. */
export function measure({ databases, settings, scripts }: Server): Volume {
  let bytes = EMPTY_FILE_BYTES;
  let keyUnits = 0;
  for (const source of scripts?.librarySources ?? []) bytes += source.length;
  for (const { table } of databases) {
    if (table.size === 0) continue;
    const stride = Math.ceil(table.size / SAMPLED_KEYS);
    const small = { count: 0, sampled: 0, sampledBytes: 0 };
    for (let at = 0; at < table.size; at++) {
      const value = table.values[at]!;
      keyUnits += 1 + (piecesOf(value) - 1) / PIECES_PER_KEY_UNIT;
      if (table.keySizes[at]! > MAX_ENCODED_BYTES) bytes += table.keys[at]!.length + largeValueBytes(value, settings);
      else if (small.count++ % stride === 0) {
        small.sampled++;
        small.sampledBytes += entryBytes(table.keys[at]!, value, settings);
      }
    }
    bytes += DATABASE_HEADER_BYTES + table.expiries.size * EXPIRY_BYTES;
    bytes += Math.round((small.sampledBytes * small.count) / Math.max(small.sampled, 1));
  }
  return { bytes, keyUnits };
}

function entryBytes(key: Bytes, value: Value, settings: Settings): number {
  return 1 + encodeValue(key, settings).body.length + encodeValue(value, settings).body.length;
}

/** A string is taken to compress as its beginning does. */
function largeValueBytes(value: Value, settings: Settings): number {
  if (typeof value === 'string') {
    const head = value.slice(0, 1024);
    return Math.ceil((encodeValue(head, settings).body.length * value.length) / Math.max(head.length, 1));
  }
  if (value.type === 'string') return value.size;
  return Math.max(memoryOf(value) - piecesOf(value) * ELEMENT_OVERHEAD_BYTES[value.type], value.size * 2);
}
