import { bytesToArray } from '../../../resp/bytes.ts';
import { CommandError } from '../../errors.ts';
import { type Int64, toInt64 } from '../../syntax/integers.ts';
import { PAGE_BYTES } from '../../values/byte-buffer.ts';
import { byteOf, bytesOf, lengthOf, type StringValue } from '../../values/strings.ts';
import { DENSE_BYTES, denseRank, raiseDense } from './dense.ts';
import {
  COUNT_AT,
  corrupted,
  DENSE,
  ENCODING_AT,
  HEADER_BYTES,
  MAGIC,
  REGISTERS,
  SPARSE,
  STALE,
  STALE_AT,
} from './layout.ts';
import { encodeRun, MAX_SPARSE_BYTES, raiseSparse, visitSparse } from './sparse.ts';

/** A HyperLogLog string being worked on. `bytes` may be the stored string's own memory, or may take its place. */
export class Sketch {
  bytes: Uint8Array;

  private constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  static empty(): Sketch {
    const header = `${MAGIC}${String.fromCharCode(SPARSE)}`.padEnd(HEADER_BYTES, '\0');
    return new Sketch(Uint8Array.from([...bytesToArray(header), ...encodeRun(0, REGISTERS)]));
  }

  /** Checks the header only, as Redis does. Damage among the registers shows when they are read. */
  static of(value: StringValue): Sketch {
    const size = lengthOf(value);
    const encoding = byteOf(value, ENCODING_AT);
    const fits = encoding === DENSE ? size === DENSE_BYTES : encoding === SPARSE && size >= HEADER_BYTES;
    if (!fits || bytesOf(value, 0, MAGIC.length) !== MAGIC) {
      throw new CommandError('WRONGTYPE Key is not a valid HyperLogLog string value.');
    }
    if (typeof value !== 'string' && size <= PAGE_BYTES)
      return new Sketch(value.writablePage(0, size).subarray(0, size));
    // One run more than a sound string can have is enough to show the damage.
    return new Sketch(bytesToArray(bytesOf(value, 0, Math.min(size, MAX_SPARSE_BYTES + 1))));
  }

  get isDense(): boolean {
    return this.bytes[ENCODING_AT] === DENSE;
  }

  /** `undefined` once a register has changed. */
  get cachedCount(): Int64 | undefined {
    return this.bytes[STALE_AT]! & STALE ? undefined : toInt64(this.countView().getBigInt64(0, true));
  }

  cacheCount(count: Int64): void {
    this.countView().setBigInt64(0, BigInt(count), true);
  }

  markStale(): void {
    this.bytes[STALE_AT]! |= STALE;
  }

  /** Tells whether the register held less. */
  raise(register: number, rank: number, maxSparseBytes: number): boolean {
    const { bytes } = this;
    if (this.isDense) return raiseDense(bytes, register, rank);
    if (bytes.length > MAX_SPARSE_BYTES) throw corrupted();
    const raised = raiseSparse(bytes, register, rank, maxSparseBytes);
    if (raised === undefined) {
      this.makeDense();
      return raiseDense(this.bytes, register, rank);
    }
    this.bytes = raised;
    return raised !== bytes;
  }

  makeDense(): void {
    if (this.isDense) return;
    const dense = new Uint8Array(DENSE_BYTES);
    dense.set(this.bytes.subarray(0, HEADER_BYTES));
    dense[ENCODING_AT] = DENSE;
    visitSparse(this.bytes, (register, rank) => raiseDense(dense, register, rank));
    this.bytes = dense;
  }

  /** Raises each of `ranks`, one for each register, to this sketch's. */
  mergeInto(ranks: Uint8Array): void {
    const merge = (register: number, rank: number): void => {
      if (rank > ranks[register]!) ranks[register] = rank;
    };
    if (!this.isDense) visitSparse(this.bytes, merge);
    else for (let register = 0; register < REGISTERS; register++) merge(register, denseRank(this.bytes, register));
  }

  private countView(): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + COUNT_AT);
  }
}
