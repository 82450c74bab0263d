import type { Bytes } from '../../resp/bytes.ts';
import type { Database } from '../keyspace/database.ts';
import { RdbReader } from '../rdb/reader.ts';
import { decodeValue, encodeValue } from '../rdb/value.ts';
import type { Server } from '../server.ts';
import type { Settings } from '../settings.ts';
import type { Int64 } from '../syntax/integers.ts';
import { hasVanished, type StoredObject, type Value } from '../values/value.ts';
import type { Volume } from './costs.ts';

const MAX_EMBEDDED_BYTES = 44;

interface SavedDatabase {
  readonly index: number;
  readonly keys: readonly Bytes[];
  readonly values: readonly Value[];
  readonly expiringKeys: readonly Bytes[];
  readonly expiryTimes: readonly Int64[];
}

/** All that an RDB file holds, as plain data that never changes. Any number of servers can load one. */
export class Snapshot {
  readonly takenMs: number;
  readonly usedMemoryBytes: number;
  readonly volume: Volume;
  /** Those that hold anything. */
  readonly databases: readonly SavedDatabase[];
  readonly librarySources: readonly Bytes[];

  constructor(server: Server, volume: Volume) {
    this.takenMs = server.nowMs;
    this.usedMemoryBytes = server.memory.usedBytes;
    this.volume = volume;
    this.librarySources = server.scripts?.librarySources ?? [];
    this.databases = server.databases
      .filter(({ table }) => table.size > 0)
      .map(({ index, table }) => ({
        index,
        keys: table.keys.slice(),
        values: table.values.map((value) => (typeof value === 'string' ? value : value.clone())),
        expiringKeys: table.expiries.times.keys.slice(),
        expiryTimes: table.expiries.times.values.slice(),
      }));
  }

  /** Adds the keys to a server that has none. Whatever expired before `cutoffMs` is left out. */
  restoreKeys(server: Server, cutoffMs: number): { loaded: number; expired: number } {
    const counts = { loaded: 0, expired: 0 };
    for (const { index, keys, values, expiringKeys, expiryTimes } of this.databases) {
      const db = server.databases[index]!;
      const expired = new Set(expiringKeys.filter((_, at) => expiryTimes[at]! < cutoffMs));
      for (let at = 0; at < keys.length; at++) {
        if (expired.size === 0 || !expired.has(keys[at]!)) restoreKey(server, db, keys[at]!, values[at]!, cutoffMs);
      }
      for (const [at, key] of expiringKeys.entries()) if (db.table.has(key)) db.setExpiry(key, expiryTimes[at]!);
      counts.loaded += db.table.size;
      counts.expired += expired.size;
    }
    return counts;
  }
}

function restoreKey(server: Server, db: Database, key: Bytes, saved: Value, cutoffMs: number): void {
  const value = typeof saved === 'string' ? saved : reloaded(server, saved);
  if (typeof value === 'string' || value.nextExpiryMs() === Number.POSITIVE_INFINITY) {
    db.put(key, value);
    return;
  }
  value.expireFields(cutoffMs);
  if (hasVanished(value)) return;
  db.put(key, value);
  db.reencoded(key);
}

/** Loading chooses each encoding afresh. Where that may change it, the value goes through real RDB bytes. */
function reloaded({ settings, budget }: Server, value: StoredObject): Value {
  if (!mayChangeEncoding(value, settings)) return value.clone();
  const { layout, body } = encodeValue(value, settings);
  return decodeValue(new RdbReader(body, budget), layout, settings);
}

function mayChangeEncoding({ type, encoding, size }: StoredObject, settings: Settings): boolean {
  if (type === 'list' || type === 'stream') return false;
  if (type === 'string') return size <= MAX_EMBEDDED_BYTES;
  const intsetLimit = settings['set-max-intset-entries'];
  if (encoding === 'intset') return size > intsetLimit;
  const limit = settings[`${type}-max-listpack-entries`];
  return encoding.startsWith('listpack') ? size > limit : size <= Math.max(limit, type === 'set' ? intsetLimit : 0);
}
