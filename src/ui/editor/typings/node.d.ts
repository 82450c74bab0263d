// biome-ignore-all lint/style/noRestrictedImports: these modules are declared here, and nothing imports them from Node
// What the sandbox has of Node, for the editor. The modules at the end are there only because ioredis's typings name them.

type BufferEncoding = 'utf8' | 'utf-8' | 'hex' | 'base64' | 'base64url' | 'latin1' | 'binary' | 'ascii' | 'utf16le';

interface Buffer extends Uint8Array {
  toString(encoding?: BufferEncoding, start?: number, end?: number): string;
  equals(other: Uint8Array): boolean;
  subarray(start?: number, end?: number): Buffer & Uint8Array<ArrayBuffer>;
  readUInt8(offset?: number): number;
  readUInt16BE(offset?: number): number;
  readUInt16LE(offset?: number): number;
  readUInt32BE(offset?: number): number;
  readUInt32LE(offset?: number): number;
  writeUInt8(value: number, offset?: number): number;
  writeUInt32BE(value: number, offset?: number): number;
  writeUInt32LE(value: number, offset?: number): number;
}

declare const Buffer: {
  from(data: string | ArrayLike<number> | ArrayBuffer, encoding?: BufferEncoding): Buffer;
  alloc(size: number, fill?: string | number): Buffer;
  concat(parts: readonly Uint8Array[]): Buffer;
  byteLength(text: string, encoding?: BufferEncoding): number;
  isBuffer(value: unknown): value is Buffer;
};

declare namespace NodeJS {
  interface Timeout {
    refresh(): this;
    ref(): this;
    unref(): this;
    [Symbol.toPrimitive](): number;
  }
  type Immediate = Timeout;
  interface ErrnoException extends Error {
    code?: string;
  }
}

/** Waits on the lab's clock. */
declare function setTimeout<A extends unknown[]>(run: (...args: A) => void, ms?: number, ...args: A): NodeJS.Timeout;
declare function setTimeout(run: (value: never) => void, ms?: number): NodeJS.Timeout;
declare function setInterval<A extends unknown[]>(run: (...args: A) => void, ms?: number, ...args: A): NodeJS.Timeout;
declare function setImmediate<A extends unknown[]>(run: (...args: A) => void, ...args: A): NodeJS.Immediate;
declare function setImmediate(run: (value: never) => void): NodeJS.Immediate;
declare function clearTimeout(timer: NodeJS.Timeout | number | undefined): void;
declare function clearInterval(timer: NodeJS.Timeout | number | undefined): void;
declare function clearImmediate(timer: NodeJS.Immediate | undefined): void;
declare function queueMicrotask(run: () => void): void;
/** For plain data, without cycles. */
declare function structuredClone<T>(value: T): T;

/** Prints in the terminal during a `:call`, and under the result of a check. */
declare const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error', (...values: unknown[]) => void>;
declare const crypto: { randomUUID(): string };
declare const global: typeof globalThis;
declare const performance: { now(): number };
declare const process: {
  readonly env: Record<string, string | undefined>;
  /** The same on every instance. */
  readonly pid: number;
  nextTick(run: () => void): void;
};

declare class AbortSignal {
  static timeout(ms: number): AbortSignal;
  readonly aborted: boolean;
  readonly reason: unknown;
  throwIfAborted(): void;
  addEventListener(type: 'abort', listener: () => void, options?: { once?: boolean }): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
}

declare class TextEncoder {
  encode(text?: string): Uint8Array;
}

declare class TextDecoder {
  decode(bytes: Uint8Array): string;
}

declare module 'node:crypto' {
  interface Hash {
    update(data: string | Uint8Array): Hash;
    digest(): Buffer;
    digest(encoding: BufferEncoding): string;
  }
  export function createHash(algorithm: 'md5' | 'sha1' | 'sha256'): Hash;
  export function randomUUID(): string;
  export function randomBytes(count: number): Buffer;
  /** From 0 up to, but without, `max`. */
  export function randomInt(max: number): number;
  export function randomInt(min: number, max: number): number;
}

declare module 'node:timers/promises' {
  /** Waits on the lab's clock. */
  export function setTimeout<T = void>(ms?: number, value?: T, options?: { signal?: AbortSignal }): Promise<T>;
  export function setImmediate<T = void>(value?: T): Promise<T>;
}

declare module 'node:buffer' {
  const exported: typeof Buffer;

  export { exported as Buffer };
}

declare module 'node:events' {
  // biome-ignore lint/suspicious/noExplicitAny: a listener states its own parameters
  type Listener = (...args: any[]) => void;
  export class EventEmitter {
    on(event: string | symbol, listener: Listener): this;
    once(event: string | symbol, listener: Listener): this;
    off(event: string | symbol, listener: Listener): this;
    addListener(event: string | symbol, listener: Listener): this;
    removeListener(event: string | symbol, listener: Listener): this;
    removeAllListeners(event?: string | symbol): this;
    listenerCount(event: string | symbol): number;
    setMaxListeners(count: number): this;
    emit(event: string | symbol, ...args: unknown[]): boolean;
  }
  export function once(
    emitter: EventEmitter,
    event: string | symbol,
    options?: { signal?: AbortSignal },
  ): Promise<Parameters<Listener>>;
  export default EventEmitter;
}

declare module 'node:util' {
  export function promisify(run: typeof setTimeout): (ms?: number) => Promise<void>;
  export function promisify<A extends unknown[], T>(
    run: (...args: [...A, (error: Error | null, value: T) => void]) => unknown,
  ): (...args: A) => Promise<T>;
}

declare module 'node:perf_hooks' {
  export const performance: { now(): number };
}

declare module 'crypto' {
  export * from 'node:crypto';
}

declare module 'timers/promises' {
  export * from 'node:timers/promises';
}

declare module 'buffer' {
  export * from 'node:buffer';
}

declare module 'events' {
  export * from 'node:events';
  export { default } from 'node:events';
}

declare module 'stream' {
  import { EventEmitter } from 'node:events';
  export type ReadableOptions = object;
  export class Readable extends EventEmitter {
    // biome-ignore lint/suspicious/noExplicitAny: as in Node, a stream's items are untyped
    [Symbol.asyncIterator](): AsyncIterator<any>;
    pause(): this;
    resume(): this;
  }
}

declare module 'net' {
  export type Socket = object;
  export interface TcpNetConnectOpts {
    host?: string;
    port: number;
    family?: number;
  }
  export interface IpcNetConnectOpts {
    path: string;
  }
}

declare module 'tls' {
  export type TLSSocket = object;
  export type ConnectionOptions = object;
}
