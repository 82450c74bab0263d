import type { Bytes } from '../../resp/bytes.ts';
import { littleEndian } from './binary.ts';

/** CRC-64/Jones, reflected. */
const POLYNOMIAL = 0x95ac9329ac4bc9b5n;

// In halves, so that the loop over the data needs no BigInt.
const LOW = new Int32Array(256);
const HIGH = new Int32Array(256);
for (let byte = 0; byte < 256; byte++) {
  let remainder = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >> 1n) ^ (remainder & 1n ? POLYNOMIAL : 0n);
  LOW[byte] = Number(remainder & 0xffffffffn);
  HIGH[byte] = Number(remainder >> 32n);
}

/** The checksum as the 8 bytes that end a payload or a file. */
export function crc64(bytes: Bytes): Bytes {
  let low = 0;
  let high = 0;
  for (let at = 0; at < bytes.length; at++) {
    const index = (low ^ bytes.charCodeAt(at)) & 0xff;
    low = ((low >>> 8) | (high << 24)) ^ LOW[index]!;
    high = (high >>> 8) ^ HIGH[index]!;
  }
  return littleEndian(low, 4) + littleEndian(high, 4);
}
