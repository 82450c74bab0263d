import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { countArgument, INT64_MAX, integerArgument, rangedArgument, resolveRange } from '../../syntax/integers.ts';
import { ListValue } from '../../values/list.ts';
import { findElement, type Search, seek } from './positions.ts';

function lindex(call: Call): Reply {
  const list = call.read(call.key, ListValue);
  if (list === undefined) return null;
  const index = seek(call, list, integerArgument(call.arg(2)));
  return index === undefined ? null : list.at(index);
}

function lrange(call: Call): Reply {
  const start = integerArgument(call.arg(2));
  const stop = integerArgument(call.arg(3));
  const list = call.read(call.key, ListValue);
  if (list === undefined) return [];
  const [from, to] = resolveRange(start, stop, list.size);
  call.work += to - from;
  return list.slice(from, to);
}

function lpos(call: Call): Reply {
  const search = searchOptions(call);
  const list = call.read(call.key, ListValue);
  const found = list === undefined ? [] : findElement(call, list, call.arg(2), search);
  return search.count === undefined ? (found[0] ?? null) : found;
}

function searchOptions(call: Call): Search {
  const search: Search = {};
  const options = call.options(3);
  while (options.remaining > 0) {
    if (options.accept('rank')) search.rank = rankArgument(options.value());
    else if (options.accept('count')) search.count = countArgument(options.value(), "COUNT can't be negative");
    else if (options.accept('maxlen')) search.maxVisits = countArgument(options.value(), "MAXLEN can't be negative");
    else throw syntaxError();
  }
  return search;
}

function rankArgument(text: string): number {
  const rank = rangedArgument(text, -INT64_MAX, INT64_MAX);
  if (rank !== 0) return rank;
  throw err(
    "RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
  );
}

export const readingHandlers: Handlers = {
  llen: (call) => call.read(call.key, ListValue)?.size ?? 0,
  lindex,
  lrange,
  lpos,
};
