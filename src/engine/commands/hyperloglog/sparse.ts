import { corrupted, HEADER_BYTES, REGISTERS } from './layout.ts';

// The sparse encoding is a list of runs of equal registers:
//   00llllll            up to 64 zeros
//   01llllll llllllll   up to 16,384 zeros
//   1rrrrrll            up to 4 registers of one rank up to 32
// Lengths and ranks are stored less one.
const LONG_ZEROS = 0x40;
const RANKED = 0x80;
const MAX_SHORT_ZEROS = 64;
const MAX_RANKED_RUN = 4;
const MAX_SPARSE_RANK = 32;
/** After a change, Redis takes this many steps in search of runs to join. The stored bytes depend on it. */
const JOIN_STEPS = 5;

/** No sound sparse string is longer: each run has at least one register and at most two bytes. */
export const MAX_SPARSE_BYTES = HEADER_BYTES + REGISTERS * 2;

const rankOf = (code: number): number => (code >= RANKED ? ((code >> 2) & 31) + 1 : 0);
const widthOf = (code: number): number => (code >= LONG_ZEROS && code < RANKED ? 2 : 1);

function lengthAt(bytes: Uint8Array, at: number): number {
  const code = bytes[at]!;
  if (code >= RANKED) return (code & 3) + 1;
  return (code < LONG_ZEROS ? code : ((code - LONG_ZEROS) << 8) | (bytes[at + 1] ?? 0)) + 1;
}

export function encodeRun(rank: number, length: number): number[] {
  if (length === 0) return [];
  if (rank > 0) return [RANKED | ((rank - 1) << 2) | (length - 1)];
  return length <= MAX_SHORT_ZEROS ? [length - 1] : [LONG_ZEROS | ((length - 1) >> 8), (length - 1) & 0xff];
}

/** Visits the registers that are not zero. Throws unless the runs cover all registers exactly. */
export function visitSparse(bytes: Uint8Array, visit: (register: number, rank: number) => void): void {
  let register = 0;
  for (let at = HEADER_BYTES; at < bytes.length; at += widthOf(bytes[at]!)) {
    const end = register + lengthAt(bytes, at);
    const rank = rankOf(bytes[at]!);
    if (end > REGISTERS) throw corrupted();
    if (rank > 0) for (; register < end; register++) visit(register, rank);
    register = end;
  }
  if (register < REGISTERS) throw corrupted();
}

/**
 * Gives the string with the register raised: the same array if it held as much already, and `undefined` if the
 * rank is too high for this encoding or the string would grow past `maxBytes`.
 */
export function raiseSparse(
  bytes: Uint8Array,
  register: number,
  rank: number,
  maxBytes: number,
): Uint8Array | undefined {
  if (rank > MAX_SPARSE_RANK) return undefined;
  const { at, previousAt, first } = locate(bytes, register);
  const oldRank = rankOf(bytes[at]!);
  if (oldRank >= rank) return bytes;
  const before = register - first;
  const after = lengthAt(bytes, at) - before - 1;
  const runs = encodeRun(oldRank, before).concat(encodeRun(rank, 1), encodeRun(oldRank, after));
  const raised = spliced(bytes, at, widthOf(bytes[at]!), runs);
  return raised.length > Math.max(bytes.length, maxBytes) ? undefined : joinRuns(raised, previousAt);
}

/** The run that holds a register, its first register, and the run before it (or itself, at the start). */
function locate(bytes: Uint8Array, register: number): { at: number; previousAt: number; first: number } {
  let previousAt = HEADER_BYTES;
  for (let at = HEADER_BYTES, first = 0; at < bytes.length; at += widthOf(bytes[at]!)) {
    const end = first + lengthAt(bytes, at);
    if (register < end) return { at, previousAt, first };
    previousAt = at;
    first = end;
  }
  throw corrupted();
}

function joinRuns(unjoined: Uint8Array, start: number): Uint8Array {
  let bytes = unjoined;
  for (let at = start, step = 0; step < JOIN_STEPS && at + 1 < bytes.length; step++) {
    const rank = rankOf(bytes[at]!);
    const length = lengthAt(bytes, at) + lengthAt(bytes, at + 1);
    const joins = rank > 0 && rank === rankOf(bytes[at + 1]!) && length <= MAX_RANKED_RUN;
    if (joins) bytes = spliced(bytes, at, 2, encodeRun(rank, length));
    else at += widthOf(bytes[at]!);
  }
  return bytes;
}

function spliced(bytes: Uint8Array, at: number, removed: number, added: readonly number[]): Uint8Array {
  const rest = bytes.subarray(at + removed);
  const result = new Uint8Array(at + added.length + rest.length);
  result.set(bytes.subarray(0, at));
  result.set(added, at);
  result.set(rest, at + added.length);
  // A damaged string may end in half a run. Redis counts that run as whole, and so drops the result's last byte.
  return result.subarray(0, bytes.length - removed + added.length);
}
