import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { type Int64, int64Argument, integerArgument, rangedArgument } from '../../syntax/integers.ts';
import { lengthOf, type StringValue } from '../../values/strings.ts';
import { countBytes, editable, findString, isReversedFromEnd, stringRange } from '../string/access.ts';
import { bitfield } from './bitfield.ts';
import { bitop } from './bitop.ts';
import { bitOf, countOnes, findBit, flipBit, offsetArgument } from './bits.ts';

function setbit(call: Call): Reply {
  const { key } = call;
  const offset = offsetArgument(call, call.arg(2));
  const bit = rangedArgument(call.arg(3), 0, 1, 'bit is not an integer or out of range');
  const value = findString(call, key, 'write');
  const size = Math.floor(offset / 8) + 1;
  const grows = size > lengthOf(value ?? '');
  const buffer = editable(call, key, value, size);
  const old = bitOf(buffer, offset);
  if (old !== bit) flipBit(buffer, offset);
  if (old !== bit || grows) call.db.changed(key, 'setbit');
  return old;
}

function getbit(call: Call): Reply {
  const offset = offsetArgument(call, call.arg(2));
  return bitOf(findString(call, call.key, 'read') ?? '', offset);
}

/** The bits in one unit of a range, which the argument at this index may name. */
function unitBits(call: Call, index: number): number {
  if (call.args.length <= index) return 8;
  const unit = call.options(index).keyword();
  if (unit !== 'bit' && unit !== 'byte') throw syntaxError();
  return unit === 'bit' ? 1 : 8;
}

function bitRange(value: StringValue, start: Int64, end: Int64, unit: number): [from: number, to: number] {
  const [from, to] = stringRange(start, end, (lengthOf(value) * 8) / unit);
  return [from * unit, to * unit];
}

function bitcount(call: Call): Reply {
  const { args } = call;
  if (args.length === 3 || args.length > 5) throw syntaxError();
  const [start, end] = [int64Argument(args[2] ?? '0'), int64Argument(args[3] ?? '-1')];
  const unit = unitBits(call, 4);
  const value = findString(call, call.key, 'read');
  if (value === undefined || isReversedFromEnd(start, end)) return 0;
  const [from, to] = bitRange(value, start, end, unit);
  countBytes(call, (to - from) / 8);
  return countOnes(value, from, to);
}

function bitpos(call: Call): Reply {
  const { args } = call;
  const bit = integerArgument(call.arg(2));
  if (bit !== 0 && bit !== 1) throw err('The bit argument must be 1 or 0.');
  if (args.length > 6) throw syntaxError();
  const start = int64Argument(args[3] ?? '0');
  const unit = unitBits(call, 5);
  const end = int64Argument(args[4] ?? '-1');
  const value = findString(call, call.key, 'read');
  if (value === undefined) return bit === 0 ? 0 : -1;
  const [from, to] = bitRange(value, start, end, unit);
  const found = findBit(value, bit, from, to);
  countBytes(call, ((found < 0 ? to : found) - from) / 8);
  // Unless an end is given, the string counts as followed by zeros.
  return found < 0 && bit === 0 && args[4] === undefined && from < to ? to : found;
}

export const handlers: Handlers = { setbit, getbit, bitcount, bitpos, bitop, bitfield, bitfield_ro: bitfield };
