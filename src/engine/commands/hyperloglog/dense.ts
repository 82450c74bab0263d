import { HEADER_BYTES, REGISTERS } from './layout.ts';

// The dense encoding packs six bits for each register, starting from each byte's lowest bit.
const REGISTER_BITS = 6;
const REGISTER_MASK = 63;

export const DENSE_BYTES = HEADER_BYTES + (REGISTERS * REGISTER_BITS) / 8;

export function denseRank(bytes: Uint8Array, register: number): number {
  const bit = register * REGISTER_BITS;
  const at = HEADER_BYTES + (bit >> 3);
  const spills = (bit & 7) + REGISTER_BITS > 8;
  return ((bytes[at]! | (spills ? bytes[at + 1]! << 8 : 0)) >> (bit & 7)) & REGISTER_MASK;
}

/** Tells whether the register held less. */
export function raiseDense(bytes: Uint8Array, register: number, rank: number): boolean {
  const old = denseRank(bytes, register);
  if (old >= rank) return false;
  const bit = register * REGISTER_BITS;
  const at = HEADER_BYTES + (bit >> 3);
  const flips = (old ^ rank) << (bit & 7);
  bytes[at]! ^= flips;
  if (flips > 0xff) bytes[at + 1]! ^= flips >> 8;
  return true;
}
