import type { Bytes } from '../../resp/bytes.ts';
import { MAX_TRANSFER_BYTES } from '../limits.ts';

/** Redis keeps and frees the stream in blocks that take this much memory, of which a little is their header. */
const BLOCK_BYTES = 20_504;
const BLOCK_CAPACITY = BLOCK_BYTES - 64;

/** The latest part of the replication stream. The stream's first byte has offset 1. */
export class Backlog {
  firstOffset: number;
  length = 0;
  private readonly blocks: Bytes[] = [];
  private open: Bytes[] = [];
  private openLength = 0;

  constructor(firstOffset: number) {
    this.firstOffset = firstOffset;
  }

  get memoryBytes(): number {
    return Math.ceil(this.length / BLOCK_CAPACITY) * BLOCK_BYTES;
  }

  append(bytes: Bytes): void {
    this.open.push(bytes);
    this.openLength += bytes.length;
    this.length += bytes.length;
    if (this.openLength < BLOCK_CAPACITY) return;
    const text = this.open.join('');
    let at = 0;
    for (; text.length - at >= BLOCK_CAPACITY; at += BLOCK_CAPACITY)
      this.blocks.push(text.slice(at, at + BLOCK_CAPACITY));
    this.open = [text.slice(at)];
    this.openLength = text.length - at;
  }

  /** Only whole blocks go, so a little more than the size stays. */
  trimTo(sizeBytes: number): void {
    while (this.length - BLOCK_CAPACITY > Math.min(sizeBytes, MAX_TRANSFER_BYTES)) {
      this.blocks.shift();
      this.length -= BLOCK_CAPACITY;
      this.firstOffset += BLOCK_CAPACITY;
    }
  }

  reaches(offset: number): boolean {
    return offset >= this.firstOffset && offset <= this.firstOffset + this.length;
  }

  from(offset: number): Bytes {
    const skipped = offset - this.firstOffset;
    const pieces = this.blocks.slice(Math.floor(skipped / BLOCK_CAPACITY)).concat(this.open);
    return pieces.join('').slice(skipped % BLOCK_CAPACITY);
  }
}
