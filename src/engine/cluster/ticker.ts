import type { Timer } from '../../world/process.ts';
import { NO_ADDRESS } from './member.ts';
import type { ClusterNode } from './node.ts';

const TICK_MS = 100;
const RANDOM_PING_MS = 1000;

/** A node looks around ten times a second. While all is well it sleeps through the ticks that would find nothing to do. */
export class Ticker {
  private readonly node: ClusterNode;
  /** Real nodes never start in the same millisecond, so their ticks are not in step. */
  private readonly phaseMs: number;
  private randomPingMs: number;
  private dueMs = Number.POSITIVE_INFINITY;
  private timer: Timer | undefined;

  constructor(node: ClusterNode) {
    const { random, startedMs } = node.server;
    this.node = node;
    this.phaseMs = random.below(TICK_MS);
    this.randomPingMs = startedMs + random.below(RANDOM_PING_MS);
  }

  /** Something has changed, so the next tick must not be skipped. */
  hurry(): void {
    this.wakeAfter(this.node.nowMs);
  }

  tick(): void {
    const { node } = this;
    this.timer?.cancel();
    this.dueMs = Number.POSITIVE_INFINITY;
    // A stuck script has the thread.
    if (node.server.busyScript === undefined) this.lookAround();
    this.wakeAfter(this.quietUntilMs);
  }

  private lookAround(): void {
    const { node } = this;
    const { roster, heartbeats, nowMs } = node;
    node.membership.dropUnanswered();
    const { others } = roster;
    for (const member of others) heartbeats.connect(member);
    if (nowMs >= this.randomPingMs) {
      this.randomPingMs = nowMs + RANDOM_PING_MS;
      heartbeats.pingSomeone();
    }
    for (const member of others) {
      if (member.handshake !== undefined || member.address === NO_ADDRESS) continue;
      heartbeats.keepInTouch(member);
      node.failures.checkSilence(member);
    }
    node.handover.advance();
    node.candidacy.pursue();
    node.replicaMigration.consider();
    node.reviewState();
    node.settle();
  }

  private get quietUntilMs(): number {
    const { roster, self, availability, handover, replicaMigration, heartbeats } = this.node;
    if (!availability.isUp || handover.requested || replicaMigration.pending) return 0;
    let untilMs = this.randomPingMs - 1;
    for (const member of roster.members) {
      if (member === self) continue;
      if (member.outbound === undefined || member.handshake !== undefined || member.health !== 'ok') return 0;
      untilMs = Math.min(untilMs, heartbeats.dueMs(member));
    }
    return untilMs;
  }

  private wakeAfter(atMs: number): void {
    const { server, nowMs } = this.node;
    const fromMs = Math.floor(Math.max(atMs, nowMs));
    const dueMs = fromMs + TICK_MS - ((fromMs + this.phaseMs) % TICK_MS);
    if (dueMs >= this.dueMs) return;
    this.timer?.cancel();
    this.dueMs = dueMs;
    this.timer = server.after((dueMs - nowMs) * 1000, () => this.tick());
  }
}
