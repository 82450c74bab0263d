import type { Bytes } from '../../resp/bytes.ts';
import { type Int64, parseInt64 } from '../syntax/integers.ts';
import { Cursor, demand, fitsBits, littleEndian } from './binary.ts';

const WIDTHS = [2, 4, 8];

/** The members must be integers in ascending order. */
export function packIntset(members: readonly Bytes[]): Bytes {
  const integers = members.map((member) => parseInt64(member)!);
  const width = WIDTHS.find((each) => fitsBits(integers[0]!, each * 8) && fitsBits(integers.at(-1)!, each * 8))!;
  const body = integers.map((integer) => littleEndian(integer, width)).join('');
  return littleEndian(width, 4) + littleEndian(integers.length, 4) + body;
}

export function* unpackIntset(pack: Bytes): Generator<Bytes> {
  const input = new Cursor(pack);
  const [width, count] = [input.unsigned(4), input.unsigned(4)];
  demand(WIDTHS.includes(width) && count * width === input.remaining, 'an intset of the stated size');
  for (let previous: Int64 = Number.NEGATIVE_INFINITY; input.remaining > 0; ) {
    const integer = input.signed(width);
    demand(integer > previous, 'ascending integers');
    previous = integer;
    yield String(integer);
  }
}
