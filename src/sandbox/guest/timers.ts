import { guarded, tell } from './host.ts';
import { watchRejection } from './rejections.ts';

type Callback = (...args: unknown[]) => void;

// Node runs an immediate after pending I/O. It must take some time here, or a loop of them would stop the clock.
const IMMEDIATE_MS = 0.05;

const active = new Map<number, Timer>();
let nextId = 1;

class Timer {
  readonly id = nextId++;
  readonly run: () => unknown;
  readonly delayMs: number;
  readonly repeats: boolean;

  constructor(run: () => unknown, delayMs: number, repeats: boolean) {
    this.run = run;
    this.delayMs = delayMs;
    this.repeats = repeats;
    this.refresh();
  }

  refresh(): this {
    active.set(this.id, this);
    tell(['timer', this.id, this.delayMs]);
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }
}

export function fireTimer(id: number): void {
  const timer = active.get(id);
  if (timer === undefined) return;
  if (timer.repeats) timer.refresh();
  else active.delete(id);
  const result = timer.run();
  if (result instanceof Promise) void watchRejection(result);
}

/** As in Node, a delay is whole milliseconds, and one out of range is 1. */
const clamped = (delayMs: unknown): number =>
  Number(delayMs) >= 1 && Number(delayMs) < 2 ** 31 ? Math.trunc(Number(delayMs)) : 1;

function clear(timer: unknown): void {
  if (active.delete(Number(timer))) tell(['clear', Number(timer)]);
}

export function queueMicrotask(callback: Callback, ...args: unknown[]): void {
  void Promise.resolve().then(() => guarded(() => callback(...args)));
}

export const timers = {
  setTimeout: (callback: Callback, delayMs?: unknown, ...args: unknown[]): Timer =>
    new Timer(() => callback(...args), clamped(delayMs), false),
  setInterval: (callback: Callback, delayMs?: unknown, ...args: unknown[]): Timer =>
    new Timer(() => callback(...args), clamped(delayMs), true),
  setImmediate: (callback: Callback, ...args: unknown[]): Timer =>
    new Timer(() => callback(...args), IMMEDIATE_MS, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};
