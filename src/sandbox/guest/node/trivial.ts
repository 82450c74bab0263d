// What ioredis imports from `dns`, `tls`, `util`, `assert` and `debug`. None of it has any work to do here.
import { queueMicrotask } from '../timers.ts';

export function lookup(_host: string, callback: (error: null, address: string) => void): void {
  queueMicrotask(() => callback(null, '127.0.0.1'));
}

export function connect(): never {
  throw new Error('TLS is not simulated');
}

export function deprecate<T>(callback: T): T {
  return callback;
}
