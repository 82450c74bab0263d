import type { Bytes } from '../../resp/bytes.ts';
import type { Call } from '../call.ts';
import { err, syntaxError } from '../errors.ts';
import { MAX_REPLY_ITEMS, replyTooLarge } from '../limits.ts';
import { INT64_MAX, rangedArgument } from '../syntax/integers.ts';

export function sampleCountArgument(text: Bytes): number {
  return rangedArgument(text, -INT64_MAX, INT64_MAX);
}

/** The `count [WITHVALUES]` of `HRANDFIELD` and the `count [WITHSCORES]` of `ZRANDMEMBER`. */
export function pairedSampleArguments(call: Call, keyword: string): { count: number; paired: boolean } {
  const count = sampleCountArgument(call.arg(2));
  const options = call.options(3);
  const paired = options.accept(keyword);
  if (options.remaining > 0) throw syntaxError();
  if (paired && (BigInt(call.arg(2)) > INT64_MAX / 2n || BigInt(call.arg(2)) < -(INT64_MAX / 2n)))
    throw err('value is out of range');
  return { count, paired };
}

/** Random indexes below `size`, in O(count): distinct ones for a positive count, independent ones for a negative. */
export function sampleIndexes(call: Call, size: number, count: number): number[] {
  const { random } = call.server;
  if (-count > MAX_REPLY_ITEMS) throw replyTooLarge();
  call.work += count < 0 ? -count : Math.min(count, size);
  if (count < 0) return Array.from({ length: -count }, () => random.below(size));
  if (count >= size) return Array.from({ length: size }, (_, index) => index);
  // The first steps of a shuffle, remembering only the places that were disturbed.
  const displaced = new Map<number, number>();
  return Array.from({ length: count }, (_, step) => {
    const place = random.between(step, size - 1);
    const index = displaced.get(place) ?? place;
    displaced.set(place, displaced.get(step) ?? step);
    return index;
  });
}
