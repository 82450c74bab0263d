import type { Bytes } from '../../resp/bytes.ts';
import type { Database } from '../keyspace/database.ts';
import type { Effect } from '../observer.ts';
import { RdbReader } from '../rdb/reader.ts';
import { decodeValue, encodeValue } from '../rdb/value.ts';
import type { StreamPosition } from '../roles.ts';
import type { Server } from '../server.ts';
import type { Settings } from '../settings.ts';
import type { Int64 } from '../syntax/integers.ts';
import { hasVanished, type StoredObject, type Value } from '../values/value.ts';
import type { Volume } from './costs.ts';

const MAX_EMBEDDED_BYTES = 44;

export interface SavedDatabase {
  readonly index: number;
  readonly keys: readonly Bytes[];
  readonly values: readonly Value[];
  readonly expiringKeys: readonly Bytes[];
  readonly expiryTimes: readonly Int64[];
}

/** All that an RDB file holds. */
export interface SavedData {
  readonly takenMs: number;
  readonly usedMemoryBytes: number;
  readonly position: StreamPosition | undefined;
  /** Those that hold anything. */
  readonly databases: readonly SavedDatabase[];
  readonly librarySources: readonly Bytes[];
}

interface Restored {
  loaded: number;
  expired: number;
  /** What a replica would have to hear, to lose the same keys and fields. */
  readonly removals: Effect[];
}

/** An RDB file as plain data that never changes. Any number of servers can load one. */
export class Snapshot implements SavedData {
  readonly takenMs: number;
  readonly usedMemoryBytes: number;
  readonly position: StreamPosition | undefined;
  readonly databases: readonly SavedDatabase[];
  readonly librarySources: readonly Bytes[];
  readonly volume: Volume;

  constructor(data: SavedData, volume: Volume) {
    this.takenMs = data.takenMs;
    this.usedMemoryBytes = data.usedMemoryBytes;
    this.position = data.position;
    this.databases = data.databases;
    this.librarySources = data.librarySources;
    this.volume = volume;
  }

  static of(server: Server, volume: Volume): Snapshot {
    const databases = server.databases
      .filter(({ table }) => table.size > 0)
      .map(({ index, table }) => ({
        index,
        keys: table.keys.slice(),
        values: table.values.map((value) => (typeof value === 'string' ? value : value.clone())),
        expiringKeys: table.expiries.times.keys.slice(),
        expiryTimes: table.expiries.times.values.slice(),
      }));
    const { nowMs: takenMs, memory, replication, scripts } = server;
    const librarySources = scripts?.librarySources ?? [];
    return new Snapshot(
      { takenMs, usedMemoryBytes: memory.usedBytes, position: replication?.position, databases, librarySources },
      volume,
    );
  }

  /** Adds the keys to a server that has none. Whatever expired before `cutoffMs` is left out. */
  restoreKeys(server: Server, cutoffMs: number): Restored {
    const restored: Restored = { loaded: 0, expired: 0, removals: [] };
    for (const { index, keys, values, expiringKeys, expiryTimes } of this.databases) {
      const db = server.databases[index]!;
      const expired = new Set(expiringKeys.filter((_, at) => expiryTimes[at]! < cutoffMs));
      for (let at = 0; at < keys.length; at++) {
        const key = keys[at]!;
        const args =
          expired.size > 0 && expired.has(key) ? ['DEL', key] : restoreKey(server, db, key, values[at]!, cutoffMs);
        if (args !== undefined && this.position !== undefined)
          restored.removals.push({ db: index, args, audience: 'replicas' });
      }
      for (const [at, key] of expiringKeys.entries()) if (db.table.has(key)) db.setExpiry(key, expiryTimes[at]!);
      restored.loaded += db.table.size;
      restored.expired += expired.size;
    }
    return restored;
  }
}

/** Gives the command that removes the fields that were left out, if any were. */
function restoreKey(server: Server, db: Database, key: Bytes, saved: Value, cutoffMs: number): Bytes[] | undefined {
  const value = typeof saved === 'string' ? saved : reloaded(server, saved);
  if (typeof value === 'string' || value.nextExpiryMs() === Number.POSITIVE_INFINITY) {
    db.put(key, value);
    return undefined;
  }
  const fields = value.expireFields(cutoffMs);
  if (!hasVanished(value)) {
    db.put(key, value);
    db.reencoded(key);
  }
  return fields.length === 0 ? undefined : ['HDEL', key].concat(fields);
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
