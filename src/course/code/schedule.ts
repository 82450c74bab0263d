import { Random } from '../../lab/apps/sandbox.ts';
import type { Interruption, Step } from '../../lab/apps/step.ts';

/** A place to interrupt: an instance's nth step since the trial began to allow it. */
export interface Point {
  readonly instance: string;
  readonly index: number;
}

interface Fault extends Point {
  readonly when: 'before' | 'after';
  readonly interruption: Interruption;
}

/** With the answer and the trial, this decides a whole run. */
export interface Schedule {
  readonly seed: number;
  readonly faults?: readonly Fault[];
  /** Pause at random steps, for at most this long in each instance. */
  readonly pausesMs?: number;
  /** Leave out the stalls that the trial itself asks for. */
  readonly ignoresOrders?: boolean;
}

// A poll repeats one command hundreds of times, and interrupting each would show nothing new.
const MAX_POINTS_PER_COMMAND = 2;
const PAUSE_SHARE = 0.3;
const MAX_PAUSES_PER_INSTANCE = 8;

/** Interrupts one run as its schedule says, and notes where other runs could be interrupted. */
export class Director {
  active = false;
  obeyedOrders = false;
  readonly points: Point[] = [];
  /** What the schedule has done so far, random pauses included. */
  readonly faults: Fault[] = [];
  private readonly schedule: Schedule;
  private readonly random: Random;
  private readonly stepCounts = new Map<string, number>();
  private readonly repeats = new Map<string, number>();
  private readonly indexes = new WeakMap<Step, number>();
  private readonly orders = new Map<string, { steps: number; readonly stallUs: number }>();

  constructor(schedule: Schedule) {
    this.schedule = schedule;
    this.random = new Random(schedule.seed, 'pauses');
  }

  /** A stall that the trial asks for. */
  order(instance: string, steps: number, stallUs: number): void {
    if (!this.schedule.ignoresOrders) this.orders.set(instance, { steps, stallUs });
  }

  decide(step: Step, when: 'before' | 'after'): Interruption | undefined {
    if (this.active && when === 'before') this.count(step);
    return this.ordered(step.instance, when) ?? this.scheduled(step, when);
  }

  private ordered(instance: string, when: 'before' | 'after'): Interruption | undefined {
    const order = this.orders.get(instance);
    if (order === undefined || (when === 'after' ? --order.steps : order.steps) > 0) return undefined;
    this.orders.delete(instance);
    this.obeyedOrders = true;
    return { stallUs: order.stallUs };
  }

  private scheduled(step: Step, when: 'before' | 'after'): Interruption | undefined {
    const { instance } = step;
    const index = this.indexes.get(step);
    if (!this.active || index === undefined) return undefined;
    const { faults, pausesMs } = this.schedule;
    const interruption =
      pausesMs !== undefined && when === 'before'
        ? this.pause(instance, pausesMs * 1000)
        : faults?.find((fault) => fault.when === when && fault.instance === instance && fault.index === index)
            ?.interruption;
    if (interruption !== undefined) this.faults.push({ instance, index, when, interruption });
    return interruption;
  }

  private count(step: Step): void {
    const { instance } = step;
    const index = bump(this.stepCounts, instance) - 1;
    this.indexes.set(step, index);
    const command = step.target === 'redis' ? step.args.slice(0, 2).join(' ') : step.query.sql;
    if (bump(this.repeats, `${instance} ${command}`) <= MAX_POINTS_PER_COMMAND) this.points.push({ instance, index });
  }

  /** Short pauses are as likely as long ones, since races hide at every scale. */
  private pause(instance: string, allowanceUs: number): Interruption | undefined {
    if (this.random.fraction() >= PAUSE_SHARE) return undefined;
    const stallUs = this.random.between(1, Math.ceil(allowanceUs / 3 / 4 ** this.random.below(4)));
    const earlier = this.faults.filter((fault) => fault.instance === instance);
    const pausedUs = earlier.reduce(
      (sum, { interruption }) => sum + (interruption === 'kill' ? 0 : interruption.stallUs),
      0,
    );
    return earlier.length < MAX_PAUSES_PER_INSTANCE && pausedUs + stallUs <= allowanceUs ? { stallUs } : undefined;
  }
}

function bump(counts: Map<string, number>, name: string): number {
  const count = (counts.get(name) ?? 0) + 1;
  counts.set(name, count);
  return count;
}
