import { Allowance } from './limits.ts';

const FREE_MISTAKES = 100;
const MISTAKES_PER_SECOND = 10;

/**
 * Slows the guessing of codes for the room as a whole, since a class behind NAT or a proxy has one address. After many
 * wrong codes every code waits its turn, right or wrong, so a guesser learns nothing sooner and locks nobody out.
 */
export class CodeGate {
  private readonly mistakes = new Allowance(FREE_MISTAKES, MISTAKES_PER_SECOND);
  private readonly waiting = new Set<() => void>();
  private timer: NodeJS.Timeout | undefined;

  /** Runs the check now or later. Returns the way to give up its place. */
  inTurn(check: () => void): () => void {
    this.waiting.add(check);
    this.advance();
    return () => this.waiting.delete(check);
  }

  noteMistake(): void {
    this.mistakes.spend(1);
  }

  private advance(): void {
    for (const check of this.waiting) {
      if (this.mistakes.isSpent) break;
      this.waiting.delete(check);
      check();
    }
    if (this.waiting.size === 0) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.advance();
    }, 1000 / MISTAKES_PER_SECOND).unref();
  }
}
