import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { StreamValue } from '../../values/stream.ts';
import { sortedByName } from '../../values/stream-group.ts';
import { compareIds, formatId } from '../../values/stream-id.ts';
import { endArgument, idArgument, startArgument } from './ids.ts';
import { findGroup } from './membership.ts';

export function xack(call: Call): Reply {
  const group = call.read(call.key, StreamValue)?.groups.get(call.arg(2));
  if (group === undefined) return 0;
  const ids = call.args.slice(3).map((text) => idArgument(text));
  const sizeBefore = group.pending.size;
  for (const id of ids) {
    const pending = group.pending.get(id);
    if (pending !== undefined) group.release(pending);
  }
  call.work += ids.length;
  if (group.pending.size < sizeBefore) call.db.changedQuietly(call.key, undefined, sizeBefore - group.pending.size);
  return sizeBefore - group.pending.size;
}

export function xpending(call: Call): Reply {
  const { length } = call.args;
  if (length === 3) return summary(call);
  if (length < 6 || length > 9) throw syntaxError();
  return details(call);
}

function summary(call: Call): Reply {
  const { pending, consumers } = findGroup(call, call.key, call.arg(2)).group;
  if (pending.size === 0) return [0, null, null, NULL_ARRAY];
  call.work += consumers.size;
  const shares = sortedByName(consumers)
    .filter((consumer) => consumer.pending.size > 0)
    .map((consumer) => [consumer.name, String(consumer.pending.size)]);
  return [pending.size, formatId(pending.first!), formatId(pending.last!), shares];
}

function details(call: Call): Reply {
  const options = call.options(3);
  const minIdleMs = options.accept('idle') ? integerArgument(options.value()) : 0;
  const [startText, endText] = [options.value(), options.value()];
  const count = integerArgument(options.value());
  const [start, end] = [startArgument(startText), endArgument(endText)];
  const { group } = findGroup(call, call.key, call.arg(2));
  const holder = options.remaining > 0 ? group.consumers.get(options.value()) : group;
  const rows: Reply[] = [];
  for (const pending of holder?.pending.ascendingFrom(start) ?? []) {
    if (rows.length >= count || compareIds(pending, end) > 0) break;
    call.work++;
    const idleMs = Math.max(call.server.nowMs - pending.deliveredAtMs, 0);
    if (idleMs >= minIdleMs) rows.push([formatId(pending), pending.consumer.name, idleMs, pending.deliveries]);
  }
  return rows;
}
