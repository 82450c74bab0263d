import type { Bytes } from './bytes.ts';

export const SLOT_COUNT = 16_384;

const POLYNOMIAL = 0x1021;

const CRC_OF_BYTE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? (crc << 1) ^ POLYNOMIAL : crc << 1;
  return crc;
});

/** The XMODEM variant. */
export function crc16(bytes: Bytes): number {
  let crc = 0;
  for (let at = 0; at < bytes.length; at++)
    crc = ((crc << 8) & 0xffff) ^ CRC_OF_BYTE[(crc >> 8) ^ bytes.charCodeAt(at)]!;
  return crc;
}

/** What lies between the first `{` and the next `}`, unless that is nothing. */
export function hashTagOf(key: Bytes): Bytes | undefined {
  const open = key.indexOf('{');
  const close = open < 0 ? -1 : key.indexOf('}', open);
  return close > open + 1 ? key.slice(open + 1, close) : undefined;
}

export function slotOf(key: Bytes): number {
  return crc16(hashTagOf(key) ?? key) % SLOT_COUNT;
}

/** The slot of every key that a glob pattern matches, if no wildcard comes before the end of the part that is hashed. */
export function slotOfPattern(pattern: Bytes): number | undefined {
  const fixed = /^[^*?[\\]*/.exec(pattern)![0];
  return fixed === pattern || hashTagOf(fixed) !== undefined ? slotOf(fixed) : undefined;
}
