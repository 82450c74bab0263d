import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import type { ScoredMembers } from '../../structures/rank-tree.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { SCORE_REPLY } from '../../time/costs.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { entriesReply, reverseEntries } from './entries.ts';
import { type Axis, intervalArgument } from './intervals.ts';

const NO_LIMIT = -1;

interface RangeQuery {
  /** These two are undefined until the command's name or an option settles them. */
  axis: Axis | undefined;
  reverse: boolean | undefined;
  offset: number;
  limit: number;
  withScores: boolean;
}

function rangeQuery(call: Call, keyIndex: number, axis?: Axis, reverse?: boolean): RangeQuery {
  const query: RangeQuery = { axis, reverse, offset: 0, limit: NO_LIMIT, withScores: false };
  const options = call.options(keyIndex + 3);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (keyword === 'withscores' && call.command.name !== 'zrangestore') query.withScores = true;
    else if (keyword === 'rev' && query.reverse === undefined) query.reverse = true;
    else if (keyword === 'byscore' && query.axis === undefined) query.axis = 'score';
    else if (keyword === 'bylex' && query.axis === undefined) query.axis = 'lex';
    else if (keyword === 'limit' && options.remaining >= 2) {
      query.offset = integerArgument(options.value());
      query.limit = integerArgument(options.value());
    } else throw syntaxError();
  }
  if (query.limit !== NO_LIMIT && (query.axis ?? 'rank') === 'rank') {
    throw err('syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX');
  }
  if (query.withScores && query.axis === 'lex')
    throw err('syntax error, WITHSCORES not supported in combination with BYLEX');
  return query;
}

/** The entries that a query selects, in its order, with the two bounds following the key. */
function select(call: Call, keyIndex: number, query: RangeQuery): ScoredMembers {
  const { axis = 'rank', reverse = false, offset, limit } = query;
  const interval = intervalArgument(axis, call.arg(keyIndex + 1), call.arg(keyIndex + 2), reverse);
  const set = call.read(call.arg(keyIndex), SortedSetValue);
  if (set === undefined) return { members: [], scores: [] };
  const [from, to] = interval(set, offset);
  const count = limit < 0 ? to - from : Math.min(limit, to - from);
  call.work += count;
  return reverse ? reverseEntries(set.slice(to - count, to)) : set.slice(from, from + count);
}

function range(call: Call, axis?: Axis, reverse?: boolean): Reply {
  const query = rangeQuery(call, 1, axis, reverse);
  const entries = select(call, 1, query);
  if (query.withScores) call.extraUs += SCORE_REPLY.costUs(entries.members.length);
  return entriesReply(entries, query.withScores);
}

function zrangestore(call: Call): Reply {
  const { settings } = call.server;
  const query = rangeQuery(call, 2);
  const { members, scores } = select(call, 2, query);
  // Only a range of ranks is sized ahead. Any other fills a listpack first, and there a score of -0 becomes 0.
  const result = new SortedSetValue();
  if (query.axis === undefined && members.length > settings['zset-max-listpack-entries']) result.expand();
  for (const [at, member] of members.entries()) result.add(member, scores[at]!, settings);
  return call.store(call.key, result, 'zrangestore');
}

function countRange(call: Call, axis: Axis): Reply {
  const interval = intervalArgument(axis, call.arg(2), call.arg(3), false);
  const set = call.read(call.key, SortedSetValue);
  if (set === undefined) return 0;
  const [from, to] = interval(set, 0);
  return to - from;
}

function removeRange(call: Call, axis: Axis): Reply {
  const interval = intervalArgument(axis, call.arg(2), call.arg(3), false);
  const set = call.write(call.key, SortedSetValue);
  if (set === undefined) return 0;
  const [from, to] = interval(set, 0);
  if (from === to) return 0;
  set.extract(from, to);
  call.work += to - from;
  call.db.changed(call.key, `zremrangeby${axis}`, to - from);
  return to - from;
}

export const rangeHandlers: Handlers = {
  zrange: (call) => range(call),
  zrevrange: (call) => range(call, 'rank', true),
  zrangebyscore: (call) => range(call, 'score', false),
  zrevrangebyscore: (call) => range(call, 'score', true),
  zrangebylex: (call) => range(call, 'lex', false),
  zrevrangebylex: (call) => range(call, 'lex', true),
  zrangestore,
  zcount: (call) => countRange(call, 'score'),
  zlexcount: (call) => countRange(call, 'lex'),
  zremrangebyrank: (call) => removeRange(call, 'rank'),
  zremrangebyscore: (call) => removeRange(call, 'score'),
  zremrangebylex: (call) => removeRange(call, 'lex'),
};
