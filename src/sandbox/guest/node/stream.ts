import { EventEmitter } from 'events';
import { queueMicrotask } from '../timers.ts';

/** Enough of an object-mode stream for ioredis's `scanStream`: `data` events with pause and resume, and `for await`. */
export abstract class Readable extends EventEmitter {
  private readonly buffered: unknown[] = [];
  private flowing = false;
  private reading = false;
  private ended = false;

  abstract _read(): void;

  push(chunk: unknown): void {
    this.reading = false;
    this.buffered.push(chunk);
    queueMicrotask(() => this.flow());
  }

  override on(event: string, listener: (...args: never[]) => void): this {
    super.on(event, listener as () => void);
    return event === 'data' ? this.resume() : this;
  }

  pause(): this {
    this.flowing = false;
    return this;
  }

  resume(): this {
    this.flowing = true;
    queueMicrotask(() => this.flow());
    return this;
  }

  destroy(): void {
    this.ended = true;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<unknown> {
    let settle: (next: Promise<IteratorResult<unknown>>) => void = () => {};
    this.on('data', (value) => {
      this.pause();
      settle(Promise.resolve({ value }));
    });
    this.on('end', () => settle(Promise.resolve({ done: true, value: undefined })));
    this.on('error', (error) => settle(Promise.reject(error)));
    for (;;) {
      const { done, value } = await new Promise<IteratorResult<unknown>>((resolve) => {
        settle = resolve;
        this.resume();
      });
      if (done) return;
      yield value;
    }
  }

  private flow(): void {
    while (this.flowing && !this.ended && this.buffered.length > 0) {
      const chunk = this.buffered.shift();
      this.ended = chunk === null;
      this.emit(chunk === null ? 'end' : 'data', chunk);
    }
    if (!this.flowing || this.ended || this.reading) return;
    this.reading = true;
    this._read();
  }
}
