import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { StreamValue } from '../../values/stream.ts';
import { formatId } from '../../values/stream-id.ts';
import type { StreamEntry } from '../../values/stream-node.ts';
import { endArgument, startArgument } from './ids.ts';

export function entryReply(entry: StreamEntry): Reply {
  return [formatId(entry), entry.pairs];
}

export function entriesReply(call: Call, entries: readonly StreamEntry[]): Reply[] {
  call.work += entries.length;
  return entries.map(entryReply);
}

export function xrange(call: Call, reversed: boolean): Reply {
  const start = startArgument(call.arg(reversed ? 3 : 2));
  const end = endArgument(call.arg(reversed ? 2 : 3));
  let count = Number.POSITIVE_INFINITY;
  for (const options = call.options(4); options.remaining > 0; ) {
    if (!options.accept('count')) throw syntaxError();
    count = integerArgument(options.value());
  }
  const stream = call.read(call.key, StreamValue);
  if (stream === undefined) return [];
  if (count <= 0) return NULL_ARRAY;
  return entriesReply(call, reversed ? stream.reverseRange(start, end, count) : stream.range(start, end, count));
}
