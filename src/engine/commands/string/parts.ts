import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err } from '../../errors.ts';
import { int64Argument, integerArgument } from '../../syntax/integers.ts';
import { bytesOf, lengthOf, type StringValue } from '../../values/strings.ts';
import { checkReplySize, editable, findString, isReversedFromEnd, stringRange } from './access.ts';

/** Writes into the key's string, and gives its new length. */
function overwrite(call: Call, value: StringValue | undefined, offset: number, bytes: Bytes): number {
  const end = offset + bytes.length;
  if (end > call.server.settings['proto-max-bulk-len']) {
    throw err('string exceeds maximum allowed size (proto-max-bulk-len)');
  }
  const buffer = editable(call, call.key, value, end);
  buffer.write(offset, bytes);
  return buffer.size;
}

function append(call: Call): Reply {
  const { db, key } = call;
  const suffix = call.arg(2);
  const value = findString(call, key, 'write');
  if (value === undefined) db.put(key, suffix);
  const length = value === undefined ? suffix.length : overwrite(call, value, lengthOf(value), suffix);
  db.changed(key, 'append');
  return length;
}

function setrange(call: Call): Reply {
  const offset = integerArgument(call.arg(2));
  if (offset < 0) throw err('offset is out of range');
  const value = findString(call, call.key, 'write');
  if (call.arg(3) === '') return lengthOf(value ?? '');
  const length = overwrite(call, value, offset, call.arg(3));
  call.db.changed(call.key, 'setrange');
  return length;
}

function getrange(call: Call): Reply {
  const [start, end] = [int64Argument(call.arg(2)), int64Argument(call.arg(3))];
  const value = findString(call, call.key, 'read');
  if (value === undefined || isReversedFromEnd(start, end)) return '';
  const [from, to] = stringRange(start, end, lengthOf(value));
  checkReplySize(call, to - from);
  return bytesOf(value, from, to);
}

export const partHandlers: Handlers = {
  append,
  setrange,
  getrange,
  substr: getrange,
  strlen: (call) => lengthOf(findString(call, call.key, 'read') ?? ''),
};
