import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { Dict } from '../../structures/dict.ts';
import type { ScoredMembers } from '../../structures/rank-tree.ts';
import { doubleArgument } from '../../syntax/doubles.ts';
import { countArgument } from '../../syntax/integers.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { entriesReply } from './entries.ts';
import { type Operand, operandArguments } from './operands.ts';

type Aggregate = (total: number, score: number) => number;

interface Combination {
  readonly operands: Operand[];
  aggregate: Aggregate;
  withScores: boolean;
}

/** Gives its result in no order. */
type Operation = (call: Call, combination: Combination) => ScoredMembers;

const zeroIfNaN = (score: number): number => (Number.isNaN(score) ? 0 : score);
const sum: Aggregate = (total, score) => zeroIfNaN(total + score);
// Unlike `Math.min` and `Math.max`, this keeps the earlier score against NaN and against a zero of the other sign.
const keepUnless =
  (beats: (score: number, total: number) => boolean): Aggregate =>
  (total, score) =>
    beats(score, total) ? score : total;
const AGGREGATES = new Map<string, Aggregate>([
  ['sum', sum],
  ['min', keepUnless((score, total) => score < total)],
  ['max', keepUnless((score, total) => score > total)],
]);

function combinationArguments(call: Call, start: number, weighted: boolean): Combination {
  const operands = operandArguments(call, start);
  const parsed: Combination = { operands, aggregate: sum, withScores: false };
  const options = call.options(start + 1 + operands.length);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (keyword === 'weights' && weighted && options.remaining >= operands.length) {
      for (const operand of operands) operand.weight = doubleArgument(options.value(), 'weight value is not a float');
    } else if (keyword === 'aggregate' && weighted) {
      const aggregate = AGGREGATES.get(options.keyword());
      if (aggregate === undefined) throw syntaxError();
      parsed.aggregate = aggregate;
    } else if (keyword === 'withscores' && !call.command.flags.has('write')) parsed.withScores = true;
    else throw syntaxError();
  }
  return parsed;
}

/** Redis adds scores up in this order, and the last digit of a sum depends on it. */
function smallestFirst(operands: Operand[]): Operand[] {
  return operands.sort((a, b) => a.size - b.size);
}

function union(call: Call, { operands, aggregate }: Combination): ScoredMembers {
  const totals = new Dict<number>();
  for (const operand of smallestFirst(operands)) {
    for (let at = 0; at < operand.size; at++) {
      const member = operand.memberAt(at);
      const score = zeroIfNaN(operand.weight * operand.scoreAt(at));
      const index = totals.indexOf(member);
      if (index < 0) totals.append(member, score);
      else totals.values[index] = aggregate(totals.values[index]!, score);
    }
    call.work += operand.size;
  }
  return { members: totals.keys, scores: totals.values };
}

function intersection(
  call: Call,
  { operands, aggregate }: Combination,
  limit = Number.POSITIVE_INFINITY,
): ScoredMembers {
  const [smallest, ...others] = smallestFirst(operands) as [Operand, ...Operand[]];
  const totalOf = (member: Bytes, first: number): number | undefined => {
    let total = zeroIfNaN(smallest.weight * first);
    for (const other of others) {
      call.work++;
      const score = other.scoreOf(member);
      if (score === undefined) return undefined;
      total = aggregate(total, other.weight * score);
    }
    return total;
  };
  return gather(call, smallest, totalOf, limit);
}

function difference(call: Call, { operands }: Combination): ScoredMembers {
  const [first, ...others] = operands as [Operand, ...Operand[]];
  // Listing what the smaller operands hold is cheaper than asking each of them about every member.
  const listed = new Set<Bytes>();
  const asked = others.filter((other) => other.size >= first.size);
  for (const other of others) {
    if (other.size < first.size) for (let at = 0; at < other.size; at++) listed.add(other.memberAt(at));
  }
  call.work += listed.size + asked.length * first.size;
  return gather(call, first, (member, score) =>
    listed.has(member) || asked.some((other) => other.scoreOf(member) !== undefined) ? undefined : score,
  );
}

/** The members of an operand to which `judge` gives a score. */
function gather(
  call: Call,
  operand: Operand,
  judge: (member: Bytes, score: number) => number | undefined,
  limit = Number.POSITIVE_INFINITY,
): ScoredMembers {
  const found: ScoredMembers = { members: [], scores: [] };
  for (let at = 0; at < operand.size && found.members.length < limit; at++) {
    call.work++;
    const member = operand.memberAt(at);
    const score = judge(member, operand.scoreAt(at));
    if (score === undefined) continue;
    found.members.push(member);
    found.scores.push(score);
  }
  return found;
}

function inRankOrder({ members, scores }: ScoredMembers): ScoredMembers {
  const order = Array.from(members.keys());
  order.sort((a, b) => scores[a]! - scores[b]! || (members[a]! < members[b]! ? -1 : 1));
  return { members: order.map((at) => members[at]!), scores: order.map((at) => scores[at]!) };
}

function combine(call: Call, operation: Operation): Reply {
  const combination = combinationArguments(call, 1, operation !== difference);
  return entriesReply(inRankOrder(operation(call, combination)), combination.withScores);
}

function combineAndStore(call: Call, operation: Operation): Reply {
  const entries = operation(call, combinationArguments(call, 2, operation !== difference));
  return call.store(call.key, SortedSetValue.from(entries, call.server.settings), call.command.name);
}

function zintercard(call: Call): Reply {
  const operands = operandArguments(call, 1);
  const options = call.options(2 + operands.length);
  let limit = 0;
  while (options.accept('limit')) limit = countArgument(options.value(), "LIMIT can't be negative");
  options.end();
  return intersection(call, { operands, aggregate: sum, withScores: false }, limit || undefined).members.length;
}

export const combineHandlers: Handlers = {
  zunion: (call) => combine(call, union),
  zinter: (call) => combine(call, intersection),
  zdiff: (call) => combine(call, difference),
  zunionstore: (call) => combineAndStore(call, union),
  zinterstore: (call) => combineAndStore(call, intersection),
  zdiffstore: (call) => combineAndStore(call, difference),
  zintercard,
};
