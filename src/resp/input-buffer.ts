import type { Bytes } from './bytes.ts';

/** Bytes that break the protocol. The connection cannot be read any further. */
export class ProtocolError extends Error {}

/** Received bytes not yet parsed. Chunks are joined only once enough have come, so a big value is copied once. */
export class InputBuffer {
  protected text: Bytes = '';
  protected at = 0;
  private chunks: Bytes[] = [];
  private chunkBytes = 0;

  feed(chunk: Bytes): void {
    this.chunks.push(chunk);
    this.chunkBytes += chunk.length;
  }

  get bufferedBytes(): number {
    return this.text.length - this.at + this.chunkBytes;
  }

  /** Makes `count` bytes readable at `text[at]`, if that many have come. May move `at`. */
  protected has(count: number): boolean {
    if (this.at + count <= this.text.length) return true;
    if (this.bufferedBytes < count) return false;
    if (this.at < this.text.length) this.chunks.unshift(this.text.slice(this.at));
    this.text = this.chunks.length === 1 ? this.chunks[0]! : this.chunks.join('');
    this.at = 0;
    this.chunks = [];
    this.chunkBytes = 0;
    return true;
  }

  /** The index in `text` of the next `character`, or -1 if none has come. May move `at`. */
  protected find(character: string): number {
    const index = this.text.indexOf(character, this.at);
    if (index >= 0 || this.chunkBytes === 0) return index;
    this.has(this.bufferedBytes);
    return this.text.indexOf(character, this.at);
  }
}
