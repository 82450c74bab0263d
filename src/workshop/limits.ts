import type { Reason } from '../protocol/workshop-refusals.ts';

const MB = 2 ** 20;

export const LIMITS = {
  learners: 500,
  questions: 200,
  devicesPerLearner: 20,
  connectionsPerPerson: 10,
  /** Connections that have not entered yet. */
  strangers: 600,
  handInBytesPerLearner: 32 * MB,
  backupBytesPerLearner: 16 * MB,
  backupRecordsPerLearner: 5000,
  roomBytes: 2048 * MB,
  unreadBytes: { learner: 4 * MB, instructor: 64 * MB },
};

/** Ends a request. The connection tells the page why. */
export class Refusal extends Error {
  readonly reason: Reason;

  constructor(reason: Reason, detail = '') {
    super(detail);
    this.reason = reason;
  }
}

/** A token bucket that can be overdrawn once, for costs that are known only afterwards. */
export class Allowance {
  private readonly burst: number;
  private readonly perSecond: number;
  private left: number;
  private countedAtMs = performance.now();

  constructor(burst: number, perSecond: number) {
    this.burst = burst;
    this.perSecond = perSecond;
    this.left = burst;
  }

  get isSpent(): boolean {
    this.spend(0);
    return this.left <= 0;
  }

  spend(amount: number): void {
    const nowMs = performance.now();
    this.left = Math.min(this.burst, this.left + ((nowMs - this.countedAtMs) / 1000) * this.perSecond) - amount;
    this.countedAtMs = nowMs;
  }
}

/** What one person may send and ask for, over all their connections. The burst covers a long time offline. */
export class Rate {
  private readonly requests = new Allowance(1000, 30);
  private readonly bytes = new Allowance(64 * MB, MB / 2);

  admit(): void {
    if (this.requests.isSpent || this.bytes.isSpent) throw new Refusal('too-fast');
    this.requests.spend(1);
  }

  count(bytes: number): void {
    this.bytes.spend(bytes);
  }
}
