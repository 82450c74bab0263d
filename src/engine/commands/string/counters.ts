import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err } from '../../errors.ts';
import { addInt64, INT64_MIN, type Int64, int64Argument, parseInt64 } from '../../syntax/integers.ts';
import { addLongDoubles, formatLongDouble, MAX_LONG_DOUBLE_BYTES, parseLongDouble } from '../../syntax/long-double.ts';
import { ByteBuffer } from '../../values/byte-buffer.ts';
import { bytesOf, lengthOf } from '../../values/strings.ts';
import { findString } from './access.ts';

/** The key's string, cut where it is already too long to be any number. */
function numberText(call: Call): string {
  const value = findString(call, call.key, 'write') ?? '0';
  return bytesOf(value, 0, Math.min(lengthOf(value), MAX_LONG_DOUBLE_BYTES + 1));
}

function add(call: Call, amount: Int64): Reply {
  const { db, key } = call;
  const sum = addInt64(int64Argument(numberText(call)), amount);
  if (sum === undefined) throw err('increment or decrement would overflow');
  db.put(key, String(sum));
  db.changed(key, 'incrby');
  return sum;
}

function decrby(call: Call): Reply {
  const amount = int64Argument(call.arg(2));
  if (amount === INT64_MIN) throw err('decrement would overflow');
  return add(call, -amount);
}

function incrbyfloat(call: Call): Reply {
  const { db, key } = call;
  const [current, amount] = [parseLongDouble(numberText(call)), parseLongDouble(call.arg(2))];
  if (current === undefined || amount === undefined) throw err('value is not a valid float');
  const sum = addLongDoubles(current, amount);
  if (!sum.finite) throw err('increment would produce NaN or Infinity');
  const text = formatLongDouble(sum);
  db.put(key, parseInt64(text) === undefined ? text : embedded(text));
  db.changed(key, 'incrbyfloat');
  call.propagate(['SET', key, text, 'KEEPTTL']);
  return text;
}

/** A sum that happens to be whole still does not get the `int` encoding, which a plain string would. */
function embedded(text: string): ByteBuffer {
  const buffer = ByteBuffer.from(text);
  buffer.encoding = 'embstr';
  return buffer;
}

export const counterHandlers: Handlers = {
  incr: (call) => add(call, 1),
  decr: (call) => add(call, -1),
  incrby: (call) => add(call, int64Argument(call.arg(2))),
  decrby,
  incrbyfloat,
};
