import { inspect } from '../../src/engine/inspect.ts';
import type { Server } from '../../src/engine/server.ts';
import { typeOf } from '../../src/engine/values/value.ts';
import { plainReply } from '../../src/resp/reply.ts';

/** All that a restart must bring back and a replica must have, in a form that ignores the order within sets and hashes. */
export async function contents(server: Server) {
  const all: Record<string, unknown> = { libraries: server.scripts?.librarySources.toSorted() ?? [] };
  for (const db of server.databases) {
    for (const key of db.table.keys.toSorted()) {
      const value = db.peek(key);
      if (value === undefined) continue;
      const ask = async (name: string, ...rest: string[]) =>
        plainReply(await inspect(server, db.index, [...name.split(' '), key, ...rest])) as string[];
      const readers = {
        string: () => ask('GET'),
        list: () => ask('LRANGE', '0', '-1'),
        // As in Redis, loading may turn a small sorted set into a listpack, which has no negative zero.
        zset: async () =>
          (await ask('ZRANGE', '0', '-1', 'WITHSCORES')).map((word, at) =>
            at % 2 === 1 && word === '-0' ? '0' : word,
          ),
        set: async () => (await ask('SMEMBERS')).sort(),
        hash: async () => {
          const fields = (await ask('HKEYS')).sort();
          return [
            fields,
            await ask('HMGET', ...fields),
            await ask('HPEXPIRETIME', 'FIELDS', `${fields.length}`, ...fields),
          ];
        },
        // Redis's own log of a stream does not keep `entries-read` and `lag` either.
        stream: async () => [
          await ask('XRANGE', '-', '+'),
          (await ask('XINFO GROUPS')).map((group) => group.slice(0, 8)),
        ],
      };
      all[`${db.index} ${key}`] = [await readers[typeOf(value)](), String(db.expiryOf(key))];
    }
  }
  return JSON.stringify(all, (_name, item) => (typeof item === 'bigint' ? String(item) : item));
}
