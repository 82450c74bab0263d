import { inspect } from '../../engine/inspect.ts';
import { keyBytes } from '../../engine/keyspace/footprints.ts';
import { memoryOf, type TypeName, typeOf } from '../../engine/values/value.ts';
import { bytesToText } from '../../resp/bytes.ts';
import type { Run } from '../run.ts';
import { currentMasters } from '../topologies/masters.ts';
import { readingOf } from './probe.ts';

export interface StoredKey {
  readonly key: string;
  readonly type: TypeName;
  /** Absent for a key that never expires. */
  readonly ttlMs: number | undefined;
  /** Every string in the value, in the order that Redis lists them. */
  readonly texts: readonly string[];
  readonly memoryBytes: number;
}

const READERS: Readonly<Record<TypeName, readonly string[]>> = {
  string: ['GETRANGE', '0', '65535'],
  list: ['LRANGE', '0', '-1'],
  set: ['SMEMBERS'],
  zset: ['ZRANGE', '0', '-1'],
  hash: ['HGETALL'],
  stream: ['XRANGE', '-', '+'],
};

/** All that the masters hold, in every database. For the small datasets of code exercises. */
export async function contentsOf(run: Run): Promise<StoredKey[]> {
  const stored: StoredKey[] = [];
  const places = currentMasters(run).flatMap(({ server }) => server.databases.map((db) => ({ server, db })));
  for (const { server, db } of places) {
    for (const key of db.table.keys) {
      const value = db.peek(key);
      if (value === undefined) continue;
      const [command, ...rest] = READERS[typeOf(value)];
      const read = readingOf(await inspect(server, db.index, [command!, key, ...rest])).value;
      const expiry = db.expiryOf(key);
      const ttlMs = expiry === undefined ? undefined : Number(expiry) - server.nowMs;
      stored.push({
        key: bytesToText(key),
        type: typeOf(value),
        ttlMs,
        texts: ([read] as unknown[]).flat(4).map(String),
        memoryBytes: keyBytes(key) + memoryOf(value),
      });
    }
  }
  return stored;
}
