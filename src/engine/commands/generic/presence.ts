import { type Reply, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { touchedUsage } from '../../keyspace/usage.ts';
import { typeOf } from '../../values/value.ts';

function removeKeys(call: Call, lazily: boolean): Reply {
  const { db, args } = call;
  let removed = 0;
  for (let at = 1; at < args.length; at++) {
    const key = args[at]!;
    const value = db.lookup(key, 'quiet');
    if (value === undefined) continue;
    call.free(value, lazily);
    db.remove(key);
    db.changed(key, 'del');
    removed++;
  }
  call.work += args.length - 2;
  return removed;
}

function exists(call: Call): Reply {
  const { db, args } = call;
  let found = 0;
  for (let at = 1; at < args.length; at++) if (db.lookup(args[at]!, 'check') !== undefined) found++;
  call.work += args.length - 2;
  return found;
}

/** Marks the keys itself, since it does so even for a client under `CLIENT NO-TOUCH`. */
function touch(call: Call): Reply {
  const { db, server } = call;
  const found = call.args.slice(1).filter((key) => db.lookup(key, 'check') !== undefined);
  for (const key of found) {
    const index = db.table.indexOf(key);
    db.table.usage[index] = touchedUsage(server, db.table.usage[index]!);
  }
  call.work += call.args.length - 2;
  return found.length;
}

function type({ db, key }: Call): Reply {
  const value = db.lookup(key, 'check');
  return status(value === undefined ? 'none' : typeOf(value));
}

export const presenceHandlers: Handlers = {
  del: (call) => removeKeys(call, call.server.settings['lazyfree-lazy-user-del']),
  unlink: (call) => removeKeys(call, true),
  exists,
  touch,
  type,
};
