import { Random } from '../../lab/apps/sandbox.ts';
import type { Interruption, Step } from '../../lab/apps/step.ts';

/** A place to interrupt: an instance's nth step since the trial began to allow it. */
export interface Point {
  readonly instance: string;
  readonly index: number;
}

/** With the answer and the trial, this decides a whole run. */
export interface Schedule {
  readonly seed: number;
  readonly fault?: Point & { readonly when: 'before' | 'after'; readonly interruption: Interruption };
  /** Pause at random steps, for at most this long in each instance. */
  readonly pausesMs?: number;
}

// A poll repeats one command hundreds of times, and interrupting each would show nothing new.
const MAX_POINTS_PER_COMMAND = 2;
const PAUSE_SHARE = 0.3;

/** Interrupts one run as its schedule says, and notes where other runs could be interrupted. */
export class Director {
  active = false;
  readonly points: Point[] = [];
  private readonly schedule: Schedule;
  private readonly random: Random;
  private readonly stepCounts = new Map<string, number>();
  private readonly repeats = new Map<string, number>();
  private readonly pausedUs = new Map<string, number>();
  private readonly indexes = new WeakMap<Step, number>();

  constructor(schedule: Schedule) {
    this.schedule = schedule;
    this.random = new Random(schedule.seed, 'pauses');
  }

  decide(step: Step, when: 'before' | 'after'): Interruption | undefined {
    if (!this.active) return undefined;
    if (when === 'before') this.count(step);
    const { fault, pausesMs } = this.schedule;
    if (fault?.when === when && fault.instance === step.instance && fault.index === this.indexes.get(step))
      return fault.interruption;
    return pausesMs !== undefined && when === 'before' ? this.pause(step.instance, pausesMs * 1000) : undefined;
  }

  private count(step: Step): void {
    const { instance } = step;
    const index = bump(this.stepCounts, instance, 1) - 1;
    this.indexes.set(step, index);
    const command = step.target === 'redis' ? step.args.slice(0, 2).join(' ') : step.query.sql;
    if (bump(this.repeats, `${instance} ${command}`, 1) <= MAX_POINTS_PER_COMMAND)
      this.points.push({ instance, index });
  }

  /** Short pauses are as likely as long ones, since races hide at every scale. */
  private pause(instance: string, allowanceUs: number): Interruption | undefined {
    if (this.random.fraction() >= PAUSE_SHARE) return undefined;
    const stallUs = this.random.between(1, Math.ceil(allowanceUs / 3 / 4 ** this.random.below(4)));
    if ((this.pausedUs.get(instance) ?? 0) + stallUs > allowanceUs) return undefined;
    bump(this.pausedUs, instance, stallUs);
    return { stallUs };
  }
}

function bump(counts: Map<string, number>, name: string, amount: number): number {
  const count = (counts.get(name) ?? 0) + amount;
  counts.set(name, count);
  return count;
}
