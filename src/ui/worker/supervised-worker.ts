import { type Remote, wrap } from 'comlink';
import type { Pulse } from './pulse.ts';
import type { Dispatch, Roles } from './worker.ts';

const MAX_SILENT_SECONDS = 30;

/** The worker is gone: it failed, fell silent, or was stopped on purpose. */
export class WorkerEnded extends Error {
  readonly why: 'crashed' | 'hung' | 'stopped';

  constructor(why: WorkerEnded['why'], detail = '') {
    super(detail);
    this.why = why;
  }
}

interface Listener {
  progress?(share: number): void;
  ended?(reason: WorkerEnded): void;
}

type Method<R extends keyof Roles, M extends keyof Roles[R]> = Extract<Roles[R][M], (...args: never) => unknown>;

/** A worker whose calls always settle, even if it dies or gets stuck. */
export class SupervisedWorker<R extends keyof Roles> {
  private readonly role: R;
  private readonly listener: Listener;
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly dispatch: Remote<Dispatch> = wrap(this.worker);
  private readonly waiting = new Set<(reason: WorkerEnded) => void>();
  // Counts ticks and not time, so a laptop that slept is not taken for a hang.
  private readonly watchdog = setInterval(() => this.checkPulse(), 1000);
  private silentSeconds = 0;
  private reason: WorkerEnded | undefined;

  constructor(role: R, listener: Listener = {}) {
    this.role = role;
    this.listener = listener;
    this.worker.addEventListener('error', ({ message }) => this.end(new WorkerEnded('crashed', message)));
    this.worker.addEventListener('message', ({ data }: MessageEvent<Partial<Pulse>>) => {
      this.silentSeconds = 0;
      if (data.share !== undefined) listener.progress?.(data.share);
    });
  }

  call<M extends keyof Roles[R] & string>(
    method: M,
    ...args: Parameters<Method<R, M>>
  ): Promise<Awaited<ReturnType<Method<R, M>>>> {
    return new Promise((resolve, reject) => {
      if (this.reason) return reject(this.reason);
      this.waiting.add(reject);
      void this.dispatch(this.role, method, args)
        .then((result) => resolve(result as never), reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  stop(): void {
    this.end(new WorkerEnded('stopped'));
  }

  private checkPulse(): void {
    this.silentSeconds = this.waiting.size === 0 ? 0 : this.silentSeconds + 1;
    if (this.silentSeconds >= MAX_SILENT_SECONDS) this.end(new WorkerEnded('hung'));
  }

  private end(reason: WorkerEnded): void {
    if (this.reason) return;
    this.reason = reason;
    this.worker.terminate();
    clearInterval(this.watchdog);
    for (const reject of this.waiting) reject(reason);
    if (reason.why !== 'stopped') this.listener.ended?.(reason);
  }
}
