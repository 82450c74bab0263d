import type { Bytes } from '../../../resp/bytes.ts';
import { INDEX_BITS, MAX_RANK, REGISTERS } from './layout.ts';

// MurmurHash64A with Redis's seed. BigInt would be many times slower, so each 64-bit number is two 32-bit halves.
const SEED = 0xadc83b19 | 0;
const FACTOR_HIGH = 0xc6a4a793 | 0;
const FACTOR_LOW = 0x5bd1e995;
/** A shift by 47 moves the high half's top bits into the low half. */
const FOLD = 47 - 32;

const productLow = (low: number): number => Math.imul(low, FACTOR_LOW);

function productHigh(high: number, low: number): number {
  // The double's product is off by far less than 2^31, so with the exact low half taken off, rounding gives the carry.
  const carry = (((low >>> 0) * FACTOR_LOW - (productLow(low) >>> 0)) / 2 ** 32 + 0.5) | 0;
  return (carry + Math.imul(high, FACTOR_LOW) + Math.imul(low, FACTOR_HIGH)) | 0;
}

/** Four bytes, little-endian, with zeros past the end. */
function wordAt(bytes: Bytes, start: number): number {
  let word = 0;
  for (let at = Math.min(start + 4, bytes.length) - 1; at >= start; at--) word = (word << 8) | bytes.charCodeAt(at);
  return word;
}

const trailingZeros = (word: number): number => 31 - Math.clz32(word & -word);

/** The register that an element falls in, and above those `INDEX_BITS` its rank: one more than a run of zero bits. */
export function observationOf(element: Bytes): number {
  let high = productHigh(0, element.length);
  let low = productLow(element.length) ^ SEED;
  for (let at = 0; at < element.length; at += 8) {
    let blockHigh = wordAt(element, at + 4);
    let blockLow = wordAt(element, at);
    if (at + 8 <= element.length) {
      const mixedHigh = productHigh(blockHigh, blockLow);
      const mixedLow = productLow(blockLow) ^ (mixedHigh >>> FOLD);
      blockHigh = productHigh(mixedHigh, mixedLow);
      blockLow = productLow(mixedLow);
    }
    high = productHigh(high ^ blockHigh, low ^ blockLow);
    low = productLow(low ^ blockLow);
  }
  low ^= high >>> FOLD;
  high = productHigh(high, low);
  low = productLow(low) ^ (high >>> FOLD);
  return (rankOf(high, low >>> INDEX_BITS) << INDEX_BITS) | (low & (REGISTERS - 1));
}

function rankOf(high: number, restOfLow: number): number {
  if (restOfLow !== 0) return trailingZeros(restOfLow) + 1;
  return high === 0 ? MAX_RANK : 32 - INDEX_BITS + trailingZeros(high) + 1;
}
