import type { Bytes } from '../../../resp/bytes.ts';
import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError } from '../../errors.ts';
import type { ScoredMembers } from '../../structures/rank-tree.ts';
import { doubleReply, formatAllDigits, formatDouble } from '../../syntax/doubles.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { pairedSampleArguments, sampleIndexes } from '../sampling.ts';
import { cursorArgument, EMPTY_SCAN, scanOptions } from '../scan.ts';
import { entriesReply, reverseEntries } from './entries.ts';

function scoreReply(set: SortedSetValue | undefined, member: Bytes): Reply {
  const score = set?.scoreOf(member);
  return score === undefined ? null : doubleReply(score);
}

function zmscore(call: Call): Reply {
  const set = call.read(call.key, SortedSetValue);
  call.work += call.args.length - 2;
  return call.args.slice(2).map((member) => scoreReply(set, member));
}

function rank(call: Call, reverse: boolean): Reply {
  if (call.args.length > 4) throw arityError(call.command.name);
  const options = call.options(3);
  const withScore = options.accept('withscore');
  options.end();
  const set = call.read(call.key, SortedSetValue);
  const ascending = set?.rankOf(call.arg(2));
  if (set === undefined || ascending === undefined) return withScore ? NULL_ARRAY : null;
  const position = reverse ? set.size - 1 - ascending : ascending;
  return withScore ? [position, scoreReply(set, call.arg(2))] : position;
}

/** The entries by index: in rank order where clients can see that order, and else as they are stored, in O(1). */
function indexed(set: SortedSetValue): ScoredMembers {
  return set.isCompact ? set.slice() : { members: set.scores.keys, scores: set.scores.values };
}

function zrandmember(call: Call): Reply {
  if (call.args.length === 2) {
    const set = call.read(call.key, SortedSetValue);
    return set === undefined ? null : call.server.random.pick(set.scores.keys);
  }
  const { count, paired } = pairedSampleArguments(call, 'withscores');
  const set = call.read(call.key, SortedSetValue);
  if (set === undefined) return [];
  if (count >= set.size) {
    call.work += set.size;
    return entriesReply(reverseEntries(set.slice()), paired);
  }
  const picks = sampleIndexes(call, set.size, count);
  if (count > 0 && set.isCompact) picks.sort((a, b) => a - b);
  const { members, scores } = indexed(set);
  return entriesReply({ members: picks.map((at) => members[at]!), scores: picks.map((at) => scores[at]!) }, paired);
}

function zscan(call: Call): Reply {
  const cursor = cursorArgument(call.arg(2));
  const set = call.read(call.key, SortedSetValue);
  if (set === undefined) return EMPTY_SCAN;
  const { count, matches } = scanOptions(call);
  const [from, to] = set.isCompact ? [0, set.size] : set.scores.scanRange(cursor, count);
  const { members, scores } = indexed(set);
  // Alone among the commands, this one prints a skiplist's scores with all 17 digits.
  const format = set.isCompact ? formatDouble : formatAllDigits;
  const items: Reply[] = [];
  for (let at = from; at < to; at++) if (matches(members[at]!)) items.push(members[at]!, format(scores[at]!));
  call.work += to - from;
  return [String(from), items];
}

export const memberHandlers: Handlers = {
  zcard: (call) => call.read(call.key, SortedSetValue)?.size ?? 0,
  zscore: (call) => scoreReply(call.read(call.key, SortedSetValue), call.arg(2)),
  zmscore,
  zrank: (call) => rank(call, false),
  zrevrank: (call) => rank(call, true),
  zrandmember,
  zscan,
};
