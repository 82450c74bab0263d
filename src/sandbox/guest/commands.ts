// ioredis is bundled unmodified, so what the lab needs to know about commands is watched from outside.
import { Command, Redis } from 'ioredis';
import { currentLine } from './host.ts';
import { unwrittenLines } from './node/net.ts';
import { watchRejection } from './rejections.ts';

type Traced = Command & { line?: number };

const prototype = Command.prototype as unknown as Record<'initPromise' | 'toWritable', (...args: unknown[]) => unknown>;

export function watchCommands(): void {
  const { initPromise } = prototype;
  prototype.initPromise = function (this: Command) {
    initPromise.call(this);
    void watchRejection(this.promise);
  };
}

/** ioredis parses all of INFO on each connection, to learn only `loading` and `role`. Two sections hold both. */
export function shortenReadyCheck(): void {
  type Check = (this: Redis, callback: unknown) => void;
  const client = Redis.prototype as unknown as { _readyCheck: Check };
  const check = client._readyCheck;
  client._readyCheck = function (callback) {
    const info = (done: () => void): unknown => this.info('persistence', 'replication', done);
    const standIn = { info, options: this.options, _readyCheck: client._readyCheck.bind(this) };
    Reflect.apply(check, standIn, [callback]);
  };
}

/** Notes where each command was made, and when it is written. */
export function traceCommands(): void {
  const { initPromise, toWritable } = prototype;
  prototype.initPromise = function (this: Traced) {
    this.line ??= currentLine();
    initPromise.call(this);
    const { reject, line } = this;
    this.reject = (error) => reject(Object.assign(error, { line }));
  };
  prototype.toWritable = function (this: Traced, socket) {
    unwrittenLines.push(this.line ?? 0);
    return toWritable.call(this, socket);
  };
}
