import type { Bytes } from '../../../resp/bytes.ts';
import { type Reply, status } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, notSimulated, syntaxError } from '../../errors.ts';
import { int64Argument } from '../../syntax/integers.ts';

const VALUES_AFTER = new Map([
  ['copy', 0],
  ['replace', 0],
  ['auth', 1],
  ['auth2', 2],
]);

/** All that Redis does before it would connect to the other server. */
export function migrate(call: Call): Reply {
  const keys = keysToMove(call);
  int64Argument(call.arg(5));
  int64Argument(call.arg(4));
  if (keys.every((key) => call.db.lookup(key, 'read') === undefined)) return status('NOKEY');
  throw notSimulated('moving a key to another server');
}

function keysToMove(call: Call): readonly Bytes[] {
  const key = call.arg(3);
  for (const options = call.options(6); options.remaining > 0; ) {
    const keyword = options.keyword();
    if (keyword === 'keys') {
      if (key !== '') throw err('When using MIGRATE KEYS option, the key argument must be set to the empty string');
      return call.args.slice(call.args.length - options.remaining);
    }
    const count = VALUES_AFTER.get(keyword);
    if (count === undefined) throw syntaxError();
    for (let taken = 0; taken < count; taken++) options.value();
  }
  return [key];
}
