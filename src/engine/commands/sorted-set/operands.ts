import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError, wrongType } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { SetValue } from '../../values/set.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';

/** One input of `ZUNION` and its kin: a sorted set, or a set whose members all score 1. */
export interface Operand {
  readonly size: number;
  weight: number;
  memberAt(index: number): Bytes;
  scoreAt(index: number): number;
  scoreOf(member: Bytes): number | undefined;
}

/** Looks up `numkeys key...`, with `numkeys` at `start`. */
export function operandArguments(call: Call, start: number): Operand[] {
  const count = integerArgument(call.arg(start));
  if (count < 1) throw err(`at least 1 input key is needed for '${call.command.name}' command`);
  if (start + count >= call.args.length) throw syntaxError();
  return call.args.slice(start + 1, start + 1 + count).map((key) => {
    const value = call.db.lookup(key, 'read') ?? new SetValue();
    if (value instanceof SortedSetValue) return sortedSetOperand(value);
    if (value instanceof SetValue) return setOperand(value);
    throw wrongType();
  });
}

function sortedSetOperand({ scores }: SortedSetValue): Operand {
  return {
    size: scores.size,
    weight: 1,
    memberAt: (index) => scores.keys[index]!,
    scoreAt: (index) => scores.values[index]!,
    scoreOf: (member) => scores.get(member),
  };
}

function setOperand(set: SetValue): Operand {
  return {
    size: set.size,
    weight: 1,
    memberAt: (index) => set.at(index),
    scoreAt: () => 1,
    scoreOf: (member) => (set.has(member) ? 1 : undefined),
  };
}
