import { CommandError } from '../../errors.ts';

// A HyperLogLog is a string: `HYLL`, the encoding, three spare bytes, the last count in eight little-endian bytes
// (whose top bit marks it as stale), and then the registers.
export const MAGIC = 'HYLL';
export const ENCODING_AT = 4;
export const COUNT_AT = 8;
export const STALE_AT = 15;
export const STALE = 0x80;
export const HEADER_BYTES = 16;

export const DENSE = 0;
export const SPARSE = 1;

export const INDEX_BITS = 14;
export const REGISTERS = 2 ** INDEX_BITS;
export const MAX_RANK = 64 - INDEX_BITS + 1;

export const corrupted = (): CommandError => new CommandError('INVALIDOBJ Corrupted HLL object detected');
