// An unhandled rejection ends a Node process, but QuickJS does not tell its host of them. So the promises of commands,
// queries and the learner's async functions keep track themselves: `await` and `then` both read a promise's `constructor`.
import { tell, thrown } from './host.ts';

const NativePromise = Promise;
const { then } = Promise.prototype;
const HANDLED = Symbol('handled');

type Watched = Promise<unknown> & { [HANDLED]?: true };

const watched = Object.create(Promise.prototype, {
  constructor: {
    get(this: Watched) {
      this[HANDLED] = true;
      return NativePromise;
    },
  },
  // biome-ignore lint/suspicious/noThenProperty: it is a promise's own
  then: {
    value(this: Watched, ...handlers: []) {
      return watchRejection(then.apply(this, handlers));
    },
  },
});

let rejected: { promise: Watched; error: unknown }[] = [];

export function watchRejection<T>(promise: Promise<T>): Promise<T> {
  // Watching it twice would count as handling it.
  if (Object.getPrototypeOf(promise) === watched) return promise;
  void then.call(promise, undefined, (error) => rejected.push({ promise, error }));
  return Object.setPrototypeOf(promise, watched);
}

/** Call it once no promise job is left. */
export function reportUnhandled(): void {
  if (rejected.length === 0) return;
  const unhandled = rejected.find(({ promise }) => !promise[HANDLED]);
  rejected = [];
  if (unhandled === undefined) return;
  const { text, line } = thrown(unhandled.error);
  tell(['crashed', { text: `${text} (unhandled rejection)`, line }]);
}
