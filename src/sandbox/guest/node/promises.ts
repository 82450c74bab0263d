// Node's ways of turning a timer, an event or a callback into a promise.
import type { EventEmitter } from 'events';
import { type AbortSignal, namedError } from '../abort.ts';
import { timers } from '../timers.ts';

interface Options {
  readonly signal?: AbortSignal;
}

type Settle = (value: unknown) => void;

/** `begin` starts a wait, and gives what undoes it. */
function abortable({ signal }: Options = {}, begin: (resolve: Settle, reject: Settle) => () => void): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const aborted = (): Error =>
      Object.assign(namedError('AbortError', 'The operation was aborted'), {
        code: 'ABORT_ERR',
        cause: signal?.reason,
      });
    if (signal?.aborted) throw aborted();
    const end = (settle: Settle, value: unknown): void => {
      undo();
      signal?.removeEventListener('abort', abort);
      settle(value);
    };
    const abort = (): void => end(reject, aborted());
    const undo = begin(
      (value) => end(resolve, value),
      (error) => end(reject, error),
    );
    signal?.addEventListener('abort', abort);
  });
}

const clearing = (timer: unknown) => (): void => timers.clearTimeout(timer);

export const timerPromises = {
  setTimeout: (delayMs?: number, value?: unknown, options?: Options): Promise<unknown> =>
    abortable(options, (resolve) => clearing(timers.setTimeout(resolve, delayMs, value))),
  setImmediate: (value?: unknown, options?: Options): Promise<unknown> =>
    abortable(options, (resolve) => clearing(timers.setImmediate(resolve, value))),
};

export function once(emitter: EventEmitter, event: string, options?: Options): Promise<unknown> {
  return abortable(options, (resolve, reject) => {
    const listener = (...args: unknown[]): void => resolve(args);
    emitter.on(event, listener);
    if (event !== 'error') emitter.on('error', reject);
    return () => emitter.off(event, listener).off('error', reject);
  });
}

export function promisify(original: (...args: never[]) => unknown): unknown {
  if (original === timers.setTimeout) return timerPromises.setTimeout;
  if (original === timers.setImmediate) return timerPromises.setImmediate;
  return function (this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      Reflect.apply(original, this, [
        ...args,
        (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)),
      ]);
    });
  };
}
