import { type Bytes, bytesToArray } from '../../resp/bytes.ts';
import { MAX_TRANSFER_BYTES, type MemoryBudget } from '../limits.ts';
import { Cursor, demand } from './binary.ts';
import { COMPRESSED_STRING, INTEGER_STRING, INTEGER_WIDTHS, LENGTH_14, LENGTH_32, LENGTH_64 } from './format.ts';
import { decompress, MAX_EXPANSION } from './lzf.ts';

/** What an element takes while it is being loaded, however small it is in the input. */
const ITEM_BYTES = 32;

/** Reads RDB's primitives. It believes no stated size beyond what the input could hold and the budget allows. */
export class RdbReader extends Cursor {
  private readonly budget: MemoryBudget;
  private reservedBytes = 0;

  constructor(source: Bytes, budget: MemoryBudget) {
    super(source);
    this.budget = budget;
  }

  /** An unsigned 64-bit integer, in the form of a length. */
  integer(first = this.byte()): number | bigint {
    if (first < LENGTH_14) return first;
    if (first < LENGTH_32) return ((first - LENGTH_14) << 8) | this.byte();
    demand(first <= LENGTH_64, 'a length');
    return first === LENGTH_32 ? this.bigEndian32() : this.bigEndian64();
  }

  /** How many things follow, each at least a byte long. */
  count(): number {
    const count = Number(this.integer());
    demand(count <= this.remaining, 'no more items than bytes');
    return count;
  }

  /** A count, and then that many of something. */
  repeated<T>(read: () => T): T[] {
    const count = this.count();
    this.reserve(count * ITEM_BYTES);
    return Array.from({ length: count }, read);
  }

  string(): Bytes {
    const first = this.byte();
    if (first < INTEGER_STRING) return this.take(Number(this.integer(first)));
    demand(first <= COMPRESSED_STRING, 'a string');
    if (first < COMPRESSED_STRING) return String(this.signed(INTEGER_WIDTHS[first - INTEGER_STRING]!));
    const [storedBytes, length] = [this.count(), Number(this.integer())];
    demand(length <= Math.min(storedBytes * MAX_EXPANSION, MAX_TRANSFER_BYTES), 'a possible length');
    this.reserve(length);
    return decompress(this.take(storedBytes), length);
  }

  /** The elements that are packed into the next string. */
  packed(unpack: (pack: Bytes) => Iterable<Bytes>): Bytes[] {
    const items: Bytes[] = [];
    for (const item of unpack(this.string())) {
      this.reserve(ITEM_BYTES);
      items.push(item);
    }
    return items;
  }

  time(): number {
    const unixMs = this.signed(8);
    demand(typeof unixMs === 'number', 'a possible time');
    return unixMs;
  }

  double(): number {
    return new DataView(bytesToArray(this.take(8)).buffer).getFloat64(0, true);
  }

  private reserve(bytes: number): void {
    this.reservedBytes += bytes;
    this.budget.check(this.reservedBytes);
  }
}
