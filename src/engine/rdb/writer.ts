import { type Bytes, bytesFromArray } from '../../resp/bytes.ts';
import { type Int64, parseInt64 } from '../syntax/integers.ts';
import { bigEndian, fitsBits, littleEndian } from './binary.ts';
import { COMPRESSED_STRING, INTEGER_STRING, INTEGER_WIDTHS, LENGTH_14, LENGTH_32, LENGTH_64 } from './format.ts';
import { compress } from './lzf.ts';

const MAX_UNCOMPRESSED_BYTES = 20;
const MIN_SAVING_BYTES = 4;

/** Writes RDB's primitives. */
export class RdbWriter {
  output: Bytes = '';
  private readonly compresses: boolean;

  constructor(compresses: boolean) {
    this.compresses = compresses;
  }

  raw(bytes: Bytes): void {
    this.output += bytes;
  }

  /** Hands over the output so far, as one piece of memory in place of a chain of many small ones. */
  take(): Bytes {
    const { output } = this;
    this.output = '';
    output.charCodeAt(0);
    return output;
  }

  byte(value: number): void {
    this.raw(String.fromCharCode(value));
  }

  /** A length, or any other 64-bit integer. */
  length(value: Int64): void {
    if (value < 0 || value >= 2 ** 32) this.raw(String.fromCharCode(LENGTH_64) + bigEndian(value, 8));
    else if (value >= 2 ** 14) this.raw(String.fromCharCode(LENGTH_32) + bigEndian(value, 4));
    else if (value >= 2 ** 6) this.raw(bigEndian((LENGTH_14 << 8) | Number(value), 2));
    else this.byte(Number(value));
  }

  string(bytes: Bytes): void {
    const integer = parseInt64(bytes);
    if (integer !== undefined && fitsBits(integer, 32)) {
      const kind = INTEGER_WIDTHS.findIndex((width) => fitsBits(integer, width * 8));
      this.byte(INTEGER_STRING + kind);
      this.raw(littleEndian(integer, INTEGER_WIDTHS[kind]!));
      return;
    }
    const tries = this.compresses && bytes.length > MAX_UNCOMPRESSED_BYTES;
    const compressed = tries ? compress(bytes, bytes.length - MIN_SAVING_BYTES) : undefined;
    if (compressed !== undefined) {
      this.byte(COMPRESSED_STRING);
      this.length(compressed.length);
    }
    this.length(bytes.length);
    this.raw(compressed ?? bytes);
  }

  time(unixMs: number): void {
    this.raw(littleEndian(unixMs, 8));
  }

  double(value: number): void {
    const view = new DataView(new ArrayBuffer(8));
    view.setFloat64(0, value, true);
    this.raw(bytesFromArray(new Uint8Array(view.buffer)));
  }
}
