import type { Bytes } from '../../../resp/bytes.ts';

/** A stretch that both strings share. */
export interface Match {
  readonly firstStart: number;
  readonly secondStart: number;
  readonly length: number;
}

/**
 * A longest common subsequence as its unbroken stretches, the last one first. Where several are equally long,
 * this is the one that Redis picks. The shorter string must be under 65,536 bytes.
 */
export function commonStretches(first: Bytes, second: Bytes): Match[] {
  const skipsFirst = choices(first, second);
  const matches: Match[] = [];
  let [firstEnd, secondEnd] = [first.length, second.length];
  while (firstEnd > 0 && secondEnd > 0) {
    const reach = Math.min(firstEnd, secondEnd);
    let length = 0;
    while (length < reach && first[firstEnd - length - 1] === second[secondEnd - length - 1]) length++;
    const cell = (firstEnd - 1) * second.length + secondEnd - 1;
    if (length > 0) {
      firstEnd -= length;
      secondEnd -= length;
      matches.push({ firstStart: firstEnd, secondStart: secondEnd, length });
    } else if ((skipsFirst[cell >> 3]! >> (cell & 7)) & 1) firstEnd--;
    else secondEnd--;
  }
  return matches;
}

/**
 * One bit for each pair of prefixes: whether dropping the first one's last byte leaves more in common than dropping
 * the second one's. Only one row of lengths is kept, so this takes a 32nd of the memory of the whole table.
 */
function choices(first: Bytes, second: Bytes): Uint8Array {
  const bits = new Uint8Array(Math.ceil((first.length * second.length) / 8));
  const lengths = new Uint16Array(second.length);
  for (let row = 0, cell = 0; row < first.length; row++) {
    const byte = first.charCodeAt(row);
    for (let column = 0, diagonal = 0, left = 0; column < second.length; column++, cell++) {
      const above = lengths[column]!;
      if (second.charCodeAt(column) === byte) left = diagonal + 1;
      else if (above > left) {
        left = above;
        bits[cell >> 3]! |= 1 << (cell & 7);
      }
      lengths[column] = left;
      diagonal = above;
    }
  }
  return bits;
}
