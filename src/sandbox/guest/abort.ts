import { guarded } from './host.ts';
import { timers } from './timers.ts';

type Listener = (event: { readonly type: 'abort'; readonly target: AbortSignal }) => void;

const ABORT = Symbol('abort');

export const namedError = (name: string, message: string): Error => Object.assign(new Error(message), { name });

export class AbortSignal {
  aborted = false;
  reason: unknown;
  onabort: Listener | null = null;
  private readonly listeners = new Set<Listener>();

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    signal[ABORT](reason);
    return signal;
  }

  static timeout(delayMs: number): AbortSignal {
    const signal = new AbortSignal();
    timers.setTimeout(
      () => signal[ABORT](namedError('TimeoutError', 'The operation was aborted due to timeout')),
      delayMs,
    );
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) signal[ABORT](source.reason);
      else source.addEventListener('abort', () => signal[ABORT](source.reason));
    }
    return signal;
  }

  addEventListener(type: string, listener: Listener): void {
    if (type === 'abort') this.listeners.add(listener);
  }

  removeEventListener(type: string, listener: Listener): void {
    if (type === 'abort') this.listeners.delete(listener);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  [ABORT](reason: unknown = namedError('AbortError', 'This operation was aborted')): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of [this.onabort, ...this.listeners])
      guarded(() => listener?.call(this, { type: 'abort', target: this }));
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    this.signal[ABORT](reason);
  }
}
