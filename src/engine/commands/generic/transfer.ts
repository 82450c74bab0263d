import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { type CommandError, err, syntaxError } from '../../errors.ts';
import type { Database } from '../../keyspace/database.ts';
import { piecesOf } from '../../time/costs.ts';
import { memoryOf } from '../../values/value.ts';
import { databaseAt, indexArgument } from './databases.ts';

const sameObject = (): CommandError => err('source and destination objects are the same');

/** Moves an existing key to a free name, with its expiry and its usage. */
function relocate(source: Database, key: Bytes, target: Database, newKey: Bytes): void {
  const index = source.table.indexOf(key);
  const value = source.table.values[index]!;
  const usage = source.table.usage[index]!;
  const atMs = source.expiryOf(key);
  source.remove(key);
  target.put(newKey, value);
  target.table.usage[target.table.indexOf(newKey)] = usage;
  if (atMs !== undefined) target.setExpiry(newKey, atMs);
}

/** Tells whether the key moved. */
function rename(call: Call, overwrites: boolean): boolean {
  const { db, key } = call;
  const newKey = call.arg(2);
  if (db.lookup(key, 'write') === undefined) throw err('no such key');
  if (key === newKey) return false;
  const displaced = db.lookup(newKey, 'write');
  if (displaced !== undefined) {
    if (!overwrites) return false;
    call.free(displaced);
    db.remove(newKey);
  }
  relocate(db, key, db, newKey);
  db.changed(key, 'rename_from', 0);
  db.changed(newKey, 'rename_to');
  return true;
}

function move(call: Call): Reply {
  const { db, key } = call;
  const target = databaseAt(call, indexArgument(call.arg(2)));
  if (target === db) throw sameObject();
  if (db.lookup(key, 'write') === undefined || target.lookup(key, 'write') !== undefined) return 0;
  relocate(db, key, target, key);
  db.changed(key, 'move_from', 0);
  target.changed(key, 'move_to');
  return 1;
}

function copyOptions(call: Call): { target: Database; overwrites: boolean } {
  const parsed = { target: call.db, overwrites: false };
  const options = call.options(3);
  while (options.remaining > 0) {
    if (options.accept('replace')) parsed.overwrites = true;
    else if (options.accept('db')) parsed.target = databaseAt(call, indexArgument(options.value()));
    else throw syntaxError();
  }
  return parsed;
}

function copy(call: Call): Reply {
  const { db, key } = call;
  const newKey = call.arg(2);
  const { target, overwrites } = copyOptions(call);
  if (target === db && newKey === key) throw sameObject();
  const value = db.lookup(key, 'read');
  if (value === undefined) return 0;
  const displaced = target.lookup(newKey, 'write');
  if (displaced !== undefined && !overwrites) return 0;
  call.server.budget.check(memoryOf(value) - (displaced === undefined ? 0 : memoryOf(displaced)));
  call.work += piecesOf(value);
  call.free(displaced);
  target.remove(newKey);
  target.put(newKey, typeof value === 'string' ? value : value.clone());
  const atMs = db.expiryOf(key);
  if (atMs !== undefined) target.setExpiry(newKey, atMs);
  target.changed(newKey, 'copy_to');
  return 1;
}

export const transferHandlers: Handlers = {
  rename: (call) => {
    rename(call, true);
    return OK;
  },
  renamenx: (call) => (rename(call, false) ? 1 : 0),
  move,
  copy,
};
