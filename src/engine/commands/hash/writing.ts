import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, err } from '../../errors.ts';
import { addInt64, int64Argument } from '../../syntax/integers.ts';
import { addLongDoubles, formatLongDouble, parseLongDouble } from '../../syntax/long-double.ts';
import { HashValue } from '../../values/hash.ts';

/** Stores the fields and values from argument `start` on, records the write, and counts the new fields. */
export function setPairs(call: Call, hash: HashValue, start: number, keepsExpiries: boolean): number {
  const { args } = call;
  const { settings } = call.server;
  const count = (args.length - start) / 2;
  let added = 0;
  hash.expect(count, settings);
  for (let at = start; at < args.length; at += 2) {
    if (hash.set(args[at]!, args[at + 1]!, settings)) added++;
    else if (!keepsExpiries) hash.clearExpiry(args[at]!);
  }
  call.work += count;
  call.db.changed(call.key, 'hset', count);
  return added;
}

function hset(call: Call): number {
  if (call.args.length % 2 === 1) throw arityError(call.command.name);
  const hash = call.write(call.key, HashValue) ?? call.create(call.key, new HashValue());
  return setPairs(call, hash, 2, false);
}

function hmset(call: Call): Reply {
  hset(call);
  return OK;
}

/** Stores the command's one field, which keeps any expiry. */
function setField(call: Call, existing: HashValue | undefined, value: Bytes, event: string): void {
  const hash = existing ?? call.create(call.key, new HashValue());
  hash.set(call.arg(2), value, call.server.settings);
  call.db.changed(call.key, event);
}

function hsetnx(call: Call): Reply {
  const hash = call.write(call.key, HashValue);
  if (hash?.has(call.arg(2))) return 0;
  setField(call, hash, call.arg(3), 'hset');
  return 1;
}

function hincrby(call: Call): Reply {
  const increment = int64Argument(call.arg(3));
  const hash = call.write(call.key, HashValue);
  const sum = addInt64(int64Argument(hash?.get(call.arg(2)) ?? '0', 'hash value is not an integer'), increment);
  if (sum === undefined) throw err('increment or decrement would overflow');
  setField(call, hash, String(sum), 'hincrby');
  return sum;
}

function hincrbyfloat(call: Call): Reply {
  const { key } = call;
  const field = call.arg(2);
  const increment = parseLongDouble(call.arg(3));
  if (increment === undefined) throw err('value is not a valid float');
  if (!increment.finite) throw err('value is NaN or Infinity');
  const hash = call.write(key, HashValue);
  const current = parseLongDouble(hash?.get(field) ?? '0');
  if (current === undefined) throw err('hash value is not a float');
  const sum = addLongDoubles(current, increment);
  if (!sum.finite) throw err('increment would produce NaN or Infinity');
  const text = formatLongDouble(sum);
  setField(call, hash, text, 'hincrbyfloat');
  const expires = hash?.expiryOf(field) !== undefined;
  call.propagate(expires ? ['HSETEX', key, 'KEEPTTL', 'FIELDS', '1', field, text] : ['HSET', key, field, text]);
  return text;
}

function hdel(call: Call): Reply {
  const { key, args } = call;
  const hash = call.write(key, HashValue);
  if (hash === undefined) return 0;
  let removed = 0;
  for (let at = 2; at < args.length; at++) if (hash.delete(args[at]!)) removed++;
  call.work += args.length - 2;
  if (removed > 0) call.db.changed(key, 'hdel', removed);
  return removed;
}

export const writingHandlers: Handlers = { hset, hmset, hsetnx, hincrby, hincrbyfloat, hdel };
