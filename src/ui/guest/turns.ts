import type { Host } from './host.ts';

const IDLE_MS = 120_000;

/** Runs a frame's jobs one at a time, each while the server is this frame's, and gives the workers back in between. */
export class Turns {
  private readonly host: Host;
  private readonly sleep: () => void;
  private holding = false;
  private queue: Promise<unknown> = Promise.resolve();
  private running: Promise<unknown> = Promise.resolve();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host, sleep: () => void) {
    this.host = host;
    this.sleep = sleep;
  }

  take<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(async () => {
      clearTimeout(this.idleTimer);
      if (!this.holding) await this.host.claim();
      this.holding = true;
      const work = job();
      this.running = work.catch(() => {});
      return work.finally(() => {
        this.idleTimer = setTimeout(() => this.rest(), IDLE_MS);
      });
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** It does not queue, since a job in the queue may be waiting for the frame that waits for this. */
  async rest(): Promise<void> {
    this.holding = false;
    await this.running;
    this.sleep();
  }
}
