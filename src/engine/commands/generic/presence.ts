import { type Reply, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { touchedUsage } from '../../keyspace/usage.ts';
import { typeOf } from '../../values/value.ts';
import { elementsOf } from './elements.ts';

// `UNLINK` hands a value with more elements than this to a background thread.
const MAX_INLINE_FREE_ELEMENTS = 64;

function removeKeys(call: Call, maxInlineElements: number): Reply {
  const { db, args } = call;
  let removed = 0;
  for (let at = 1; at < args.length; at++) {
    const key = args[at]!;
    const value = db.lookup(key, 'quiet');
    if (value === undefined) continue;
    const elements = elementsOf(value);
    call.work += elements > maxInlineElements ? 1 : elements;
    db.remove(key);
    db.changed(key, 'del');
    removed++;
  }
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
  del: (call) => removeKeys(call, Number.POSITIVE_INFINITY),
  unlink: (call) => removeKeys(call, MAX_INLINE_FREE_ELEMENTS),
  exists,
  touch,
  type,
};
