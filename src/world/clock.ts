import { EventQueue, type ScheduledEvent } from './event-queue.ts';

/** Simulated time, and the events that are due in it. Time moves only when someone runs the clock. */
export class Clock {
  /** The Unix time at which the world began. */
  readonly epochMs: number;
  /** Microseconds since the world began. */
  nowUs = 0;
  eventsRun = 0;
  private readonly queue = new EventQueue();
  private loading: Promise<() => void> | undefined;

  constructor(epochMs: number) {
    this.epochMs = epochMs;
  }

  get unixMs(): number {
    return this.epochMs + Math.floor(this.nowUs / 1000);
  }

  get nextEventUs(): number | undefined {
    return this.queue.first?.atUs;
  }

  schedule(atUs: number, run: () => void): ScheduledEvent {
    return this.queue.add(Math.max(atUs, this.nowUs), run);
  }

  cancel(event: ScheduledEvent): void {
    this.queue.remove(event);
  }

  /**
   * Stops the world until `code` has loaded, then calls `resume` before any other event and with no time passed.
   * So a replay is the same however long loading takes.
   */
  pauseFor(code: Promise<unknown>, resume: () => void): void {
    this.loading = code.then(() => resume);
  }

  /** Runs the events due by `untilUs`, but at most `maxEvents`. Tells whether it got there. */
  async runUntil(untilUs: number, maxEvents = Number.POSITIVE_INFINITY): Promise<boolean> {
    const lastEvent = this.eventsRun + maxEvents;
    for (;;) {
      while (this.loading !== undefined) {
        const resume = await this.loading;
        this.loading = undefined;
        resume();
      }
      const event = this.queue.first;
      if (event === undefined || event.atUs > untilUs) break;
      if (this.eventsRun >= lastEvent) return false;
      this.queue.remove(event);
      this.nowUs = event.atUs;
      this.eventsRun++;
      event.run();
    }
    this.nowUs = Math.max(this.nowUs, untilUs);
    return true;
  }

  /** Runs the next event if it is due by `untilUs`. If none is, moves the clock there and tells so. */
  async step(untilUs: number): Promise<'ran' | 'arrived'> {
    const eventsBefore = this.eventsRun;
    await this.runUntil(Math.min(this.nextEventUs ?? untilUs, untilUs), 1);
    return this.eventsRun > eventsBefore ? 'ran' : 'arrived';
  }

  runFor(durationUs: number): Promise<boolean> {
    return this.runUntil(this.nowUs + durationUs);
  }
}
