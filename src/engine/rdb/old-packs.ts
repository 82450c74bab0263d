import type { Bytes } from '../../resp/bytes.ts';
import { Cursor, demand } from './binary.ts';

const END = 0xff;
/** In place of a length, announces one of 4 bytes. */
const LONG_LENGTH = 0xfe;
const UNKNOWN_COUNT = 0xffff;
const ZIPLIST_INTEGER_WIDTHS: Readonly<Record<number, number>> = { 254: 1, 192: 2, 240: 3, 208: 4, 224: 8 };
const ZIPLIST_ZERO = 0xf1;

/** The compact encoding of Redis 6 and earlier. */
export function* unpackZiplist(pack: Bytes): Generator<Bytes> {
  const input = new Cursor(pack);
  demand(input.unsigned(4) === pack.length, 'a ziplist of the stated size');
  const [lastStart, statedCount] = [input.unsigned(4), input.unsigned(2)];
  let start = input.at;
  let count = 0;
  for (let first = input.byte(); first !== END; first = input.byte(), count++) {
    const previousBytes = input.at - 1 - start;
    start += previousBytes;
    demand(shortLength(input, first) === previousBytes, 'an item to start with the length of the one before');
    yield ziplistItem(input);
  }
  const counted = statedCount === count || statedCount === UNKNOWN_COUNT;
  demand(input.remaining === 0 && start === lastStart && counted, 'the stated items');
}

/** The small hash of Redis 2.4 and earlier, as fields and values in turn. */
export function* unpackZipmap(pack: Bytes): Generator<Bytes> {
  const input = new Cursor(pack);
  const statedCount = input.byte();
  let count = 0;
  for (let first = input.byte(); first !== END; first = input.byte(), count++) {
    yield input.take(shortLength(input, first));
    const [length, spareBytes] = [shortLength(input, input.byte()), input.byte()];
    yield input.take(length);
    input.take(spareBytes);
  }
  demand(input.remaining === 0 && (statedCount === count || statedCount === LONG_LENGTH), 'the stated fields');
}

function shortLength(input: Cursor, first: number): number {
  return first < LONG_LENGTH ? first : input.unsigned(4);
}

function ziplistItem(input: Cursor): Bytes {
  const kind = input.byte();
  if (kind < 0x40) return input.take(kind);
  if (kind < 0x80) return input.take(((kind - 0x40) << 8) | input.byte());
  if (kind < 0xc0) return input.take(input.bigEndian32());
  const width = ZIPLIST_INTEGER_WIDTHS[kind];
  if (width !== undefined) return String(input.signed(width));
  demand(kind >= ZIPLIST_ZERO && kind < END, 'a ziplist item');
  return String(kind - ZIPLIST_ZERO);
}
