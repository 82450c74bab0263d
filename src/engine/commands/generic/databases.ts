import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err } from '../../errors.ts';
import type { Database } from '../../keyspace/database.ts';
import { KeyTable } from '../../keyspace/key-table.ts';
import { rangedArgument } from '../../syntax/integers.ts';

export function indexArgument(text: Bytes, complaint?: string): number {
  return rangedArgument(text, -(2 ** 31), 2 ** 31 - 1, complaint);
}

export function databaseAt({ server }: Call, index: number): Database {
  const db = server.databases[index];
  if (db === undefined) throw err('DB index is out of range');
  return db;
}

/** Without `ASYNC` the caller waits for the freeing. Others wait too only where it cannot block, as in a transaction. */
export function flush(call: Call, databases: readonly Database[]): Reply {
  const { server } = call;
  const options = call.options(1);
  const callerWaits =
    options.accept('sync') || !(options.accept('async') || server.settings['lazyfree-lazy-user-flush']);
  options.end();
  const inBackground = !callerWaits || !(call.nested || call.client.socket === undefined);
  const fixedUs = call.durationUs;
  for (const db of databases) {
    server.saving.count(db.table.size);
    if (inBackground) server.stats.lazilyFreed += db.table.size;
    if (callerWaits) {
      call.work += db.table.size;
      for (const value of db.table.values) call.free(value, false);
    }
    db.replaceTable(new KeyTable());
  }
  if (inBackground && server.dispatcher.thread.delays) call.backgroundUs = Math.floor(call.durationUs - fixedUs);
  return OK;
}

function swapdb(call: Call): Reply {
  const firstIndex = indexArgument(call.arg(1), 'invalid first DB index');
  const secondIndex = indexArgument(call.arg(2), 'invalid second DB index');
  const [first, second] = [databaseAt(call, firstIndex), databaseAt(call, secondIndex)];
  call.server.saving.count(1);
  if (first === second) return OK;
  const { table } = first;
  first.replaceTable(second.table);
  second.replaceTable(table);
  return OK;
}

export const databaseHandlers: Handlers = {
  dbsize: ({ db }) => db.table.size,
  flushdb: (call) => flush(call, [call.db]),
  swapdb,
};
