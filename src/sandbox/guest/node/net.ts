import { Buffer } from 'buffer';
import { EventEmitter } from 'events';
import { tell } from '../host.ts';
import { queueMicrotask, timers } from '../timers.ts';

export const sockets = new Map<number, Socket>();
/** The learner's line for each command that has been serialised and is about to be written. */
export const unwrittenLines: number[] = [];
let nextId = 1;

/** The part of Node's socket that ioredis uses. Only the port counts: every host name means the lab's network. */
class Socket extends EventEmitter {
  readonly id = nextId++;
  readonly remoteAddress = '127.0.0.1';
  readonly remotePort: number;
  connecting = true;
  writable = true;
  destroyed = false;
  private timeout: unknown;

  constructor(port: number) {
    super();
    this.remotePort = port;
    sockets.set(this.id, this);
    tell(['connect', this.id, port]);
  }

  write(data: string | Buffer): boolean {
    const lines = unwrittenLines.splice(0);
    if (typeof data === 'string') tell(['write', this.id, data, 'text', lines]);
    else tell(['write', this.id, Buffer.from(data).toString('latin1'), 'bytes', lines]);
    return true;
  }

  end(): void {
    this.destroy();
  }

  destroy(error?: Error): void {
    if (this.destroyed) return;
    this.destroyed = true;
    this.writable = false;
    this.setTimeout(0);
    sockets.delete(this.id);
    tell(['close', this.id]);
    queueMicrotask(() => {
      if (error !== undefined) this.emit('error', error);
      this.emit('close', error !== undefined);
    });
  }

  setTimeout(delayMs: number, callback?: () => void): void {
    timers.clearTimeout(this.timeout);
    if (delayMs > 0 && callback !== undefined) this.timeout = timers.setTimeout(callback, delayMs);
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  resume(): void {}

  opened(): void {
    this.connecting = false;
    this.emit('connect');
  }

  refused(): void {
    this.destroy(
      Object.assign(new Error(`connect ECONNREFUSED 127.0.0.1:${this.remotePort}`), { code: 'ECONNREFUSED' }),
    );
  }
}

export function createConnection({ port }: { port: number | string }): Socket {
  return new Socket(Number(port) || 0);
}

export function isIP(text: string): number {
  return /^\d+\.\d+\.\d+\.\d+$/.test(text) ? 4 : String(text).includes(':') ? 6 : 0;
}
