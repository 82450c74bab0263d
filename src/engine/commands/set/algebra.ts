import type { Bytes } from '../../../resp/bytes.ts';
import { type Reply, set as setReply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { countArgument, INT64_MAX, parseInt64, rangedArgument } from '../../syntax/integers.ts';
import { SetValue } from '../../values/set.ts';

/** The sets under the keys in arguments `[from, to)`. A missing key counts as an empty set. */
function operands(call: Call, from: number, to = call.args.length): SetValue[] {
  return call.args.slice(from, to).map((key) => call.read(key, SetValue) ?? new SetValue());
}

/** Walks the smallest set, and stops at `limit` members. */
function commonMembers(call: Call, sets: readonly SetValue[], limit = Number.POSITIVE_INFINITY): Bytes[] {
  const others = [...new Set(sets)].sort((a, b) => a.size - b.size);
  const smallest = others.shift()!;
  const common: Bytes[] = [];
  for (let index = 0; index < smallest.size && common.length < limit; index++) {
    const member = smallest.at(index);
    if (others.every((other) => other.has(member))) common.push(member);
    call.work += sets.length;
  }
  return common;
}

function intersection(call: Call, sets: readonly SetValue[]): SetValue {
  const members = commonMembers(call, sets);
  const numeric = members.every((member) => parseInt64(member) !== undefined);
  return SetValue.of(members, numeric ? 'intset' : 'listpack', call.server.settings);
}

function union(call: Call, sets: readonly SetValue[]): SetValue {
  const result = new SetValue();
  for (const set of new Set(sets)) {
    for (let index = 0; index < set.size; index++) result.add(set.at(index), call.server.settings);
    call.work += set.size;
  }
  return result;
}

/** Either asks the others about each member of the first set, or strikes their members from a copy: whichever is less work. */
function difference(call: Call, sets: readonly SetValue[]): SetValue {
  const first = sets[0]!;
  const others = sets.slice(1).filter((set) => set.size > 0);
  if (others.includes(first)) return new SetValue();
  const askingWork = first.size * (others.length + 1);
  const strikingWork = others.reduce((sum, set) => sum + set.size, first.size);
  // Asking often stops early, so it counts half.
  if (Math.floor(askingWork / 2) <= strikingWork) {
    call.work += askingWork;
    const kept = first.members().filter((member) => !others.some((other) => other.has(member)));
    return SetValue.of(kept, 'intset', call.server.settings);
  }
  call.work += strikingWork - first.size;
  const result = union(call, [first]);
  for (const other of new Set(others)) for (const member of other.members()) result.delete(member);
  return result;
}

function sintercard(call: Call): Reply {
  const keyCount = rangedArgument(call.arg(1), 1, INT64_MAX, 'numkeys should be greater than 0');
  if (keyCount > call.args.length - 2) throw err("Number of keys can't be greater than number of args");
  const options = call.options(2 + keyCount);
  let limit = 0;
  while (options.remaining > 0) {
    if (!options.accept('limit')) throw syntaxError();
    limit = countArgument(options.value(), "LIMIT can't be negative");
  }
  return commonMembers(call, operands(call, 2, 2 + keyCount), limit === 0 ? undefined : limit).length;
}

export const algebraHandlers: Handlers = {
  sinter: (call) => setReply(commonMembers(call, operands(call, 1))),
  sunion: (call) => setReply(union(call, operands(call, 1)).members()),
  sdiff: (call) => setReply(difference(call, operands(call, 1)).members()),
  sinterstore: (call) => call.store(call.key, intersection(call, operands(call, 2)), 'sinterstore'),
  sunionstore: (call) => call.store(call.key, union(call, operands(call, 2)), 'sunionstore'),
  sdiffstore: (call) => call.store(call.key, difference(call, operands(call, 2)), 'sdiffstore'),
  sintercard,
};
