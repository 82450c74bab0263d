import type { Member } from './member.ts';
import type { ClusterNode } from './node.ts';

/** Lets the verdict reach every voter first. As much again is added by chance, to keep siblings apart. */
const BASE_DELAY_MS = 500;
const RANK_DELAY_MS = 1000;
const MIN_ELECTION_MS = 2000;
/** A failover gets a node timeout and this long before the log explains what holds it up. */
const PATIENCE_MS = 5000;
const REPEAT_LOG_MS = 10_000;

const OBSTACLES = {
  stale:
    "Disconnected from master for longer than allowed. Please check the 'cluster-replica-validity-factor' configuration option.",
  early: 'Waiting the delay before I can start a new failover.',
  expired: 'Failover attempt expired.',
  outvoted: 'Waiting for votes, but majority still not reached.',
};

interface Attempt {
  startMs: number;
  rank: number;
  /** Set once the votes have been asked for. */
  epoch?: number;
  ended?: boolean;
  readonly supporters: Set<Member>;
}

/** A replica's attempts to replace its master. */
export class Candidacy {
  private readonly node: ClusterNode;
  private attempt: Attempt | undefined;
  private lastComplaint: { readonly obstacle: string; readonly atMs: number } | undefined;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  /** Takes the next step, if one is due. */
  pursue(): void {
    const { self, handover, nowMs, timeoutMs } = this.node;
    const { master } = self;
    const { attempt } = this;
    const needed = handover.mayElect || (master?.health === 'fail' && !self.neverFailsOver);
    const electionMs = Math.max(timeoutMs * 2, MIN_ELECTION_MS);
    if (master === undefined || master.slots.length === 0 || !needed) this.lastComplaint = undefined;
    else if (!handover.mayElect && this.dataIsTooOld) this.complain('stale');
    else if (attempt === undefined || nowMs - attempt.startMs > electionMs * 2) this.plan();
    else if (nowMs - attempt.startMs > electionMs) this.giveUp(attempt);
    else if (attempt.epoch === undefined) this.awaitTurn(attempt);
    else if (attempt.ended) return;
    else if (attempt.supporters.size < this.node.roster.majority) this.complain('outvoted');
    else this.win(attempt, attempt.epoch);
  }

  countVote(voter: Member, epoch: number): void {
    if (voter.servesSlots && epoch === this.attempt?.epoch) this.attempt.supporters.add(voter);
    this.pursue();
  }

  /** Votes are for replacing one master, so they do not carry over to the next. The wait for a retry does. */
  masterChanged(): void {
    if (this.attempt?.epoch !== undefined) this.attempt.ended = true;
  }

  /** The node timeout itself does not count: nobody could have acted sooner. */
  private get dataIsTooOld(): boolean {
    const { server, replication, timeoutMs } = this.node;
    const factor = server.settings['cluster-replica-validity-factor'];
    const ageMs = (replication.outOfTouchMs ?? Number.POSITIVE_INFINITY) - timeoutMs;
    return factor > 0 && ageMs > server.settings['repl-ping-replica-period'] * 1000 + timeoutMs * factor;
  }

  private get siblings(): Member[] {
    const { roster, self } = this.node;
    return roster.replicasOf(self.head).filter((replica) => replica !== self);
  }

  /** How many siblings have more of the master's writes. */
  private get rank(): number {
    const { offset } = this.node.replication;
    return this.siblings.filter((sibling) => !sibling.neverFailsOver && sibling.offset > offset).length;
  }

  private plan(): void {
    const { node } = this;
    const manual = node.handover.requested;
    const rank = manual ? 0 : this.rank;
    const delayMs = manual ? 0 : BASE_DELAY_MS + node.server.random.below(BASE_DELAY_MS) + rank * RANK_DELAY_MS;
    this.attempt = { startMs: node.nowMs + delayMs, rank, supporters: new Set() };
    const { offset } = node.replication;
    node.proclaim('step', `Start of election delayed for ${delayMs} milliseconds (rank #${rank}, offset ${offset}).`);
    node.heartbeats.tell(this.siblings);
    if (manual) this.awaitTurn(this.attempt);
  }

  private awaitTurn(attempt: Attempt): void {
    const { node, rank } = this;
    if (rank > attempt.rank && !node.handover.requested) {
      const addedMs = (rank - attempt.rank) * RANK_DELAY_MS;
      attempt.startMs += addedMs;
      attempt.rank = rank;
      node.log.notice(`Replica rank updated to #${rank}, added ${addedMs} milliseconds of delay.`);
    }
    if (node.nowMs < attempt.startMs) {
      this.complain('early');
      return;
    }
    const epoch = node.roster.nextEpoch();
    attempt.epoch = epoch;
    node.proclaim('election-began', `Starting a failover election for epoch ${epoch}.`, node.self.master, epoch);
    node.bus.broadcast({ type: 'auth-req', manual: node.handover.requested });
  }

  private giveUp(attempt: Attempt): void {
    const { node } = this;
    if (!attempt.ended && attempt.epoch !== undefined) {
      node.report('election-failed', OBSTACLES.expired, node.self.master, attempt.epoch);
    }
    attempt.ended = true;
    this.complain('expired');
  }

  private win(attempt: Attempt, epoch: number): void {
    const { node } = this;
    attempt.ended = true;
    node.proclaim('elected', "Failover election won: I'm the new master.", node.self.master, epoch);
    node.self.configEpoch = epoch;
    node.log.notice(`configEpoch set to ${epoch} after successful failover`);
    node.replaceMaster();
  }

  private complain(obstacle: keyof typeof OBSTACLES): void {
    const { self, roster, log, nowMs, timeoutMs } = this.node;
    const { health, failedMs } = self.head;
    if (health === 'fail' && nowMs - failedMs < timeoutMs + PATIENCE_MS) return;
    if (this.lastComplaint?.obstacle === obstacle && nowMs - this.lastComplaint.atMs < REPEAT_LOG_MS) return;
    this.lastComplaint = { obstacle, atMs: nowMs };
    log.notice(`Currently unable to failover: ${OBSTACLES[obstacle]}`);
    if (obstacle !== 'outvoted' && obstacle !== 'expired') return;
    log.notice(`Needed quorum: ${roster.majority}. Number of votes received so far: ${this.attempt?.supporters.size}`);
  }
}
