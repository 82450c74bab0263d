import type { Server } from '../../src/engine/server.ts';
import { type TypeName, typeOf } from '../../src/engine/values/value.ts';

const READERS: Record<TypeName, (key: string) => string[]> = {
  string: (key) => ['GET', key],
  list: (key) => ['LRANGE', key, '0', '-1'],
  set: (key) => ['SMEMBERS', key],
  zset: (key) => ['ZRANGE', key, '0', '-1', 'WITHSCORES'],
  hash: (key) => ['HGETALL', key],
  stream: (key) => ['XRANGE', key, '-', '+'],
};

/** The commands that read back all that a server holds, and leave the connection in database 0. */
export function readBack(server: Server): string[][] {
  return server.databases
    .toReversed()
    .flatMap((db) => [
      ['SELECT', String(db.index)],
      ['DBSIZE'],
      ...db.table.keys.flatMap((key, at) => [READERS[typeOf(db.table.values[at]!)](key), ['PEXPIRETIME', key]]),
    ]);
}
