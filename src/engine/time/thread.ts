import type { Call } from '../call.ts';

/** A client's turn ends after the command that passes this. It is about what Redis reads from a pipeline at once. */
const TURN_US = 500;

/**
 * The time that the server's one thread owes. Commands run in an instant and leave their cost here;
 * the dispatcher then keeps the process busy for that long before any reply leaves.
 */
export class Thread {
  /** Off, commands still report their durations, but nobody waits for them. */
  delays = false;
  /** The innermost command now running. */
  call: Call | undefined;
  /** Adds to the duration of every command, as swapping does. It is asked once the handler has returned. */
  surchargeUs: ((call: Call) => number) | undefined;
  /** The command, or else the name of the other work, that makes up the largest part of the time owed. */
  heaviest: Call | string | undefined;
  private heaviestUs = 0;
  private owedUs = 0;

  get turnIsOver(): boolean {
    return this.owedUs >= TURN_US;
  }

  get owesTime(): boolean {
    return this.owedUs >= 1;
  }

  spend(durationUs: number, cause?: Call | string): void {
    if (!this.delays) return;
    this.owedUs += durationUs;
    if (cause === undefined || durationUs <= this.heaviestUs) return;
    this.heaviest = cause;
    this.heaviestUs = durationUs;
  }

  /** Takes the whole microseconds owed. The fraction waits for the next time. */
  collect(): number {
    const wholeUs = Math.floor(this.owedUs);
    this.owedUs -= wholeUs;
    this.heaviest = undefined;
    this.heaviestUs = 0;
    return wholeUs;
  }
}
