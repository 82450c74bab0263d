import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { keyFilter } from '../../syntax/glob.ts';
import { KEY_REPLY } from '../../time/costs.ts';
import { typeOf } from '../../values/value.ts';
import { cursorArgument, scanOptions } from '../scan.ts';

// While expired keys cannot be removed, they may be all there is. Redis then settles for one of them.
const MAX_FRUITLESS_DRAWS = 100;

function keys(call: Call): Reply {
  const { db } = call;
  const matches = keyFilter(call.arg(1));
  call.work += db.table.size;
  const found = db.table.keys.filter((key) => matches(key) && !db.hasExpired(key));
  call.extraUs += KEY_REPLY.costUs(found.length);
  return found;
}

function scan(call: Call): Reply {
  const { db } = call;
  const cursor = cursorArgument(call.arg(1));
  const { count, matches, type } = scanOptions(call);
  const [from, to] = db.table.scanRange(cursor, count);
  call.work += to - from;
  // Looking a key up may expire it and so reorder the table, hence the copy.
  const found = db.table.keys
    .slice(from, to)
    .filter((key) => matches(key))
    .filter((key) => {
      const value = db.lookup(key, type === undefined ? 'quiet' : 'count');
      return value !== undefined && (type === undefined || typeOf(value) === type);
    });
  return [String(from), found];
}

function randomkey(call: Call): Reply {
  const { db, server } = call;
  let fruitlessDraws = 0;
  while (db.table.size > 0) {
    const key = server.random.pick(db.table.keys);
    if (db.lookup(key, 'quiet') !== undefined) return key;
    if (db.table.has(key) && ++fruitlessDraws === MAX_FRUITLESS_DRAWS) return key;
    call.work++;
  }
  return null;
}

export const listingHandlers: Handlers = { keys, scan, randomkey };
