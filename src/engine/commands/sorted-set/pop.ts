import type { Bytes } from '../../../resp/bytes.ts';
import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import type { ScoredMembers } from '../../structures/rank-tree.ts';
import { doubleReply } from '../../syntax/doubles.ts';
import { countArgument } from '../../syntax/integers.ts';
import { secondsTimeout } from '../../syntax/timeouts.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { type MultiPop, multiPopArguments } from '../multi-pop.ts';
import { entriesReply, reverseEntries } from './entries.ts';

const ENDS = ['min', 'max'] as const;
type End = (typeof ENDS)[number];

function take(call: Call, key: Bytes, set: SortedSetValue, end: End, most: number): ScoredMembers {
  const count = Math.min(most, set.size);
  const taken = end === 'min' ? set.extract(0, count) : reverseEntries(set.extract(set.size - count, set.size));
  call.work += count;
  if (count > 0) call.db.changed(key, end === 'min' ? 'zpopmin' : 'zpopmax', count);
  return taken;
}

function pop(call: Call, end: End): Reply {
  if (call.args.length > 3) throw syntaxError();
  const counted = call.args.length === 3;
  const count = counted ? countArgument(call.arg(2)) : 1;
  const set = call.write(call.key, SortedSetValue);
  if (set === undefined) return [];
  const taken = take(call, call.key, set, end, count);
  return counted ? entriesReply(taken, true) : [taken.members[0]!, doubleReply(taken.scores[0]!)];
}

/** Pops from the first of the keys that exists. */
function popFirst(call: Call, { keys, end, count }: MultiPop<End>): Reply | undefined {
  for (const key of keys) {
    const set = call.write(key, SortedSetValue);
    if (set === undefined) continue;
    const { members, scores } = take(call, key, set, end, count);
    call.propagate([`ZPOP${end.toUpperCase()}`, key, String(members.length)]);
    return [key, members.map((member, at) => [member, doubleReply(scores[at]!)])];
  }
  return undefined;
}

function waitFor(call: Call, keys: readonly Bytes[], timeoutMs: number): Reply {
  return call.block({ keys, type: 'zset', timeoutMs, timeoutReply: NULL_ARRAY });
}

function blockingPop(call: Call, end: End): Reply {
  const timeoutMs = secondsTimeout(call.args.at(-1)!, call.server.nowMs);
  const keys = call.args.slice(1, -1);
  for (const key of keys) {
    const set = call.write(key, SortedSetValue);
    if (set === undefined) continue;
    const { members, scores } = take(call, key, set, end, 1);
    call.propagate([`ZPOP${end.toUpperCase()}`, key]);
    return [key, members[0]!, doubleReply(scores[0]!)];
  }
  return waitFor(call, keys, timeoutMs);
}

function bzmpop(call: Call): Reply {
  const request = multiPopArguments(call, 2, ENDS);
  const timeoutMs = secondsTimeout(call.arg(1), call.server.nowMs);
  return popFirst(call, request) ?? waitFor(call, request.keys, timeoutMs);
}

export const popHandlers: Handlers = {
  zpopmin: (call) => pop(call, 'min'),
  zpopmax: (call) => pop(call, 'max'),
  bzpopmin: (call) => blockingPop(call, 'min'),
  bzpopmax: (call) => blockingPop(call, 'max'),
  zmpop: (call) => popFirst(call, multiPopArguments(call, 1, ENDS)) ?? NULL_ARRAY,
  bzmpop,
};
