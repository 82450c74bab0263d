import { type Bytes, bytesFromArray } from '../../resp/bytes.ts';
import {
  allocationOf,
  embeddedStringBytes,
  isShortString,
  OBJECT_BYTES,
  stringBytes,
  stringFramingBytes,
  stringRoom,
} from '../memory/layout.ts';
import { StoredObject } from './value.ts';

/** Large enough to hold a dense HyperLogLog in one piece. */
export const PAGE_BYTES = 16_384;

/** Stands for any page of zeros. */
export const ZERO_PAGE: Uint8Array = new Uint8Array(0);
/** Stands for any page with every bit set, so that the inverse of an untouched range costs nothing either. Never written. */
export const ONES_PAGE: Uint8Array = new Uint8Array(PAGE_BYTES).fill(0xff);

const ZERO_TEXT = '\0'.repeat(PAGE_BYTES);
// Redis doubles a string that outgrows its room, but adds no more than this at once.
const MAX_SPARE_BYTES = 1024 * 1024;
// A sparse HyperLogLog takes less spare room than other strings. It grows by two or three bytes at once, as chance has it,
// so the first room and the step are averages.
const EMPTY_SKETCH_BYTES = 18.25;
const SKETCH_STEP_BYTES = 2.5;
const MAX_SPARSE_SKETCH_BYTES = 3000;
const MAX_SKETCH_SPARE_BYTES = 300;
const DENSE_SKETCH_BYTES = 12_304;

/**
 * A string that is changed in place. It is kept in pages that exist only as far as they were written: whatever lies
 * past the end of a page's array is zero, and so is everything past `size`.
 */
export class ByteBuffer extends StoredObject {
  readonly type = 'string';
  encoding: 'raw' | 'embstr' = 'raw';
  size: number;
  /** What Redis would have allocated, spare room included. */
  private allocatedBytes: number;
  /** The size up to which that allocation will do. */
  private room: number;
  private pages: (Uint8Array | undefined)[] = [];

  /** That many zero bytes. */
  constructor(size: number) {
    super();
    this.size = size;
    this.allocatedBytes = stringBytes(size);
    this.room = isShortString(size) ? size : stringRoom(size);
  }

  static from(bytes: Bytes): ByteBuffer {
    const buffer = new ByteBuffer(bytes.length);
    buffer.write(0, bytes);
    return buffer;
  }

  /** Takes a HyperLogLog's array over. */
  static around(array: Uint8Array): ByteBuffer {
    const buffer = new ByteBuffer(array.length);
    if (array.length < DENSE_SKETCH_BYTES) buffer.allocatedBytes = sparseSketchBytes(array.length);
    for (let at = 0; at < array.length; at += PAGE_BYTES) buffer.pages.push(array.subarray(at, at + PAGE_BYTES));
    return buffer;
  }

  get memoryBytes(): number {
    return this.encoding === 'embstr' ? embeddedStringBytes(this.size) - OBJECT_BYTES : this.allocatedBytes;
  }

  /** Pads with zeros up to that size, if it is larger. */
  extend(size: number): void {
    if (size <= this.size) return;
    this.size = size;
    if (size <= this.room) return;
    const capacity = size + Math.min(size, MAX_SPARE_BYTES);
    this.allocatedBytes = allocationFor(capacity);
    this.room = stringRoom(capacity);
  }

  byteAt(offset: number): number {
    return this.page(Math.floor(offset / PAGE_BYTES))[offset % PAGE_BYTES] ?? 0;
  }

  /** The offset must be below `size`. */
  setByte(offset: number, byte: number): void {
    const within = offset % PAGE_BYTES;
    this.writablePage(Math.floor(offset / PAGE_BYTES), within + 1)[within] = byte;
  }

  /** Extends the string as far as needed. */
  write(offset: number, bytes: Bytes): void {
    this.extend(offset + bytes.length);
    for (let done = 0; done < bytes.length; ) {
      const start = (offset + done) % PAGE_BYTES;
      const end = Math.min(start + bytes.length - done, PAGE_BYTES);
      const page = this.writablePage(Math.floor((offset + done) / PAGE_BYTES), end);
      for (let at = start; at < end; at++) page[at] = bytes.charCodeAt(done++);
    }
  }

  /** The bytes `[from, to)`, which must lie within `size`. */
  slice(from: number, to: number): Bytes {
    let text = '';
    for (let at = from; at < to; at = from + text.length) {
      const start = at % PAGE_BYTES;
      const end = Math.min(start + to - at, PAGE_BYTES);
      const stored = this.page(Math.floor(at / PAGE_BYTES)).subarray(start, end);
      text += bytesFromArray(stored) + ZERO_TEXT.slice(0, end - start - stored.length);
    }
    return text;
  }

  /** For reading only. */
  page(index: number): Uint8Array {
    return this.pages[index] ?? ZERO_PAGE;
  }

  /** Takes the array over. It must hold nothing but zeros past `size`. */
  setPage(index: number, page: Uint8Array): void {
    if (page !== this.page(index)) this.pages[index] = page;
  }

  /** A page that may be written, with at least `length` bytes. */
  writablePage(index: number, length: number): Uint8Array {
    const page = this.page(index);
    if (page.length >= length && page !== ONES_PAGE) return page;
    const grown = new Uint8Array(Math.min(Math.max(length, page.length * 2), PAGE_BYTES));
    grown.set(page);
    this.pages[index] = grown;
    return grown;
  }

  clone(): ByteBuffer {
    const copy = new ByteBuffer(this.size);
    copy.encoding = this.encoding;
    copy.pages = this.pages.map((page) => (page === ONES_PAGE ? page : page?.slice()));
    return copy;
  }
}

/** What Redis allocates for a string with this much room. */
export function allocationFor(capacity: number): number {
  return allocationOf(capacity + stringFramingBytes(capacity));
}

/** The allocation that a sparse HyperLogLog has reached by the time it is this long. */
function sparseSketchBytes(size: number): number {
  let room = EMPTY_SKETCH_BYTES;
  while (room + SKETCH_STEP_BYTES <= size) {
    room += SKETCH_STEP_BYTES;
    room += Math.min(room, MAX_SKETCH_SPARE_BYTES);
  }
  room = Math.min(room, Math.max(size, MAX_SPARSE_SKETCH_BYTES));
  // Where chance decides between two size classes, this is their mean.
  return (allocationFor(Math.floor(room) - 1) + allocationFor(Math.ceil(room) + 1)) / 2;
}
