import type { Bytes } from '../../resp/bytes.ts';
import { type Int64, toInt64 } from '../syntax/integers.ts';

/** The input is not what Redis writes. The message says where it went wrong. */
export class DamagedData extends Error {}

export function demand(condition: boolean, expectation: string): asserts condition {
  if (!condition) throw new DamagedData(`expected ${expectation}`);
}

// Up to this width, a double holds any integer exactly.
const MAX_EXACT_WIDTH = 6;

/** A negative value is written in two's complement. */
export function littleEndian(value: Int64, width: number): Bytes {
  if (width > MAX_EXACT_WIDTH) {
    return littleEndian(BigInt(value) & 0xffffffffn, 4) + littleEndian(BigInt(value) >> 32n, width - 4);
  }
  let bytes = '';
  for (let rest = Number(value); bytes.length < width; rest = Math.floor(rest / 256)) {
    bytes += String.fromCharCode(rest & 0xff);
  }
  return bytes;
}

export function bigEndian(value: Int64, width: number): Bytes {
  return [...littleEndian(value, width)].reverse().join('');
}

export function fitsBits(value: Int64, bits: number): boolean {
  return value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);
}

/** Reads bytes in order, and never past their end. */
export class Cursor {
  at = 0;
  private readonly source: Bytes;

  constructor(source: Bytes) {
    this.source = source;
  }

  get remaining(): number {
    return this.source.length - this.at;
  }

  byte(): number {
    demand(this.remaining > 0, 'more data');
    return this.source.charCodeAt(this.at++);
  }

  take(length: number): Bytes {
    demand(length <= this.remaining, 'more data');
    this.at += length;
    return this.source.slice(this.at - length, this.at);
  }

  /** Little-endian, and at most 6 bytes wide. */
  unsigned(width: number): number {
    let value = 0;
    for (let place = 0, weight = 1; place < width; place++, weight *= 256) value += this.byte() * weight;
    return value;
  }

  /** Little-endian. */
  signed(width: number): Int64 {
    if (width > MAX_EXACT_WIDTH) return toInt64(BigInt(this.unsigned(4)) + (BigInt(this.signed(width - 4)) << 32n));
    const value = this.unsigned(width);
    return fitsBits(value, width * 8) ? value : value - 2 ** (width * 8);
  }

  bigEndian32(): number {
    return this.byte() * 2 ** 24 + (this.byte() << 16) + (this.byte() << 8) + this.byte();
  }

  bigEndian64(): number | bigint {
    return toInt64((BigInt(this.bigEndian32()) << 32n) + BigInt(this.bigEndian32()));
  }
}
