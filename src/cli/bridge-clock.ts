import type { Clock } from '../world/clock.ts';

/** The longest delay that `setTimeout` takes. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Runs a world's clock in step with the wall clock, and sleeps while nothing is due. */
export class WallClock {
  private readonly clock: Clock;
  private readonly onFault: (error: unknown) => void;
  private originMs = performance.now();
  private running = false;
  private stopped = false;
  private timer: NodeJS.Timeout | undefined;
  private timerDueUs = Number.POSITIVE_INFINITY;
  private readonly entering: (() => void)[] = [];
  private whenSettled: (() => void)[] = [];

  /** `onFault` hears of an event that threw. The world goes on with the next one. */
  constructor(clock: Clock, onFault: (error: unknown) => void) {
    this.clock = clock;
    this.onFault = onFault;
    this.sleep();
  }

  /**
   * Runs `action` as an event of the world, once Node has polled every socket. So, as in Redis, all reads come first,
   * then all commands, then all writes, and a client process is woken once instead of for each reply.
   */
  enter(action: () => void): void {
    if (this.entering.push(action) === 1) setImmediate(this.admit);
  }

  /** Runs `action` as an event, once all that follows from the events so far has happened. */
  afterSettling(action: () => void): void {
    this.enter(() => this.whenSettled.push(action));
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private readonly admit = (): void => {
    const nowUs = this.nowUs();
    for (const action of this.entering.splice(0)) this.clock.schedule(nowUs, action);
    this.runUntil(nowUs);
  };

  /** Never goes back. The monotonic clock stands still while a laptop sleeps, so it is pulled up to the calendar's. */
  private nowUs(): number {
    const elapsedMs = performance.now() - this.originMs;
    const lagMs = Math.max(0, Date.now() - this.clock.epochMs - elapsedMs);
    this.originMs -= lagMs;
    return Math.floor((elapsedMs + lagMs) * 1000);
  }

  private runUntil(untilUs: number): void {
    if (this.running || this.stopped) return;
    this.running = true;
    this.clock.runUntil(untilUs).then(this.finishRun, (error: unknown) => {
      this.onFault(error);
      this.finishRun();
    });
  }

  private readonly finishRun = (): void => {
    this.running = false;
    if (this.whenSettled.length === 0) {
      this.sleep();
      return;
    }
    const nowUs = this.nowUs();
    // Input that came while the world was loading code has to be served first.
    if ((this.clock.nextEventUs ?? Number.POSITIVE_INFINITY) > nowUs) {
      for (const action of this.whenSettled.splice(0)) this.clock.schedule(nowUs, action);
    }
    this.runUntil(nowUs);
  };

  /** A timer that is already set for an earlier moment is left alone: waking early costs less than setting it anew. */
  private sleep(): void {
    const dueUs = this.clock.nextEventUs;
    if (dueUs === undefined || dueUs >= this.timerDueUs || this.stopped) return;
    clearTimeout(this.timer);
    this.timerDueUs = dueUs;
    this.timer = setTimeout(this.wake, Math.min(Math.max(Math.ceil((dueUs - this.nowUs()) / 1000), 0), MAX_TIMER_MS));
  }

  private readonly wake = (): void => {
    this.timerDueUs = Number.POSITIVE_INFINITY;
    this.runUntil(this.nowUs());
  };
}
