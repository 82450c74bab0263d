import type { Health, Member } from './member.ts';
import type { Rumour } from './messages.ts';
import type { ClusterNode } from './node.ts';

/** In node timeouts. */
const ACCUSATION_LIFE = 2;
/** In node timeouts: how long a failed master's replicas get to replace it, even if it comes back. */
const TIME_FOR_FAILOVER = 2;

/** One node's suspicion is `PFAIL`. Shared by a majority of the masters, it becomes `FAIL`. */
export class Failures {
  private readonly node: ClusterNode;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  countAccusers({ accusers }: Member): number {
    const { nowMs, timeoutMs } = this.node;
    for (const [accuser, atMs] of accusers) if (nowMs - atMs > timeoutMs * ACCUSATION_LIFE) accusers.delete(accuser);
    return accusers.size;
  }

  /** Any message counts as a sign of life, but silence counts only once a ping is out. */
  checkSilence(member: Member): void {
    const { node } = this;
    const { pingMs, heardMs, health } = member;
    if (health !== 'ok' || pingMs === 0 || node.nowMs - Math.max(pingMs, heardMs) <= node.timeoutMs) return;
    member.health = 'pfail';
    node.report('suspected', `*** NODE ${member.id} possibly failing`, member);
    // A lone master has nobody whose gossip would prompt this.
    if (node.self.role === 'master' && node.roster.voters.length === 1) this.judge(member);
  }

  hearRumour(sender: Member, subject: Member, { health, pongMs }: Rumour): void {
    if (sender.role === 'master') {
      if (health === 'ok') subject.accusers.delete(sender);
      else {
        subject.accusers.set(sender, this.node.nowMs);
        this.judge(subject);
      }
    }
    // Another's recent pong saves this node a ping.
    if (health === 'ok' && subject.pingMs === 0 && this.countAccusers(subject) === 0) {
      subject.pongMs = Math.max(subject.pongMs, pongMs);
    }
  }

  hearVerdict(sender: Member, subject: Member | undefined): void {
    if (subject === undefined || subject === this.node.self || subject.health === 'fail') return;
    this.record(subject, 'fail', `FAIL message received from ${sender.label} about ${subject.label}`);
  }

  hearAnswer(member: Member): void {
    const { node } = this;
    if (member.health === 'ok') return;
    const cleared = `Clear FAIL state for node ${member.label}:`;
    if (member.health === 'pfail') {
      member.health = 'ok';
      node.report('recovered', `Node ${member.id} is reachable again.`, member);
    } else if (!member.servesSlots) {
      const what = member.role === 'replica' ? 'replica' : 'master without slots';
      this.record(member, 'ok', `${cleared}${what} is reachable again.`);
    } else if (node.nowMs - member.failedMs > node.timeoutMs * TIME_FOR_FAILOVER) {
      this.record(member, 'ok', `${cleared} is reachable again and nobody is serving its slots after some time.`);
    }
  }

  private judge(suspect: Member): void {
    const { self, roster, bus } = this.node;
    const voices = this.countAccusers(suspect) + (self.role === 'master' ? 1 : 0);
    if (suspect.health !== 'pfail' || voices < roster.majority) return;
    this.record(suspect, 'fail', `Marking node ${suspect.label} as failing (quorum reached).`);
    bus.broadcast({ type: 'fail', id: suspect.id });
  }

  private record(member: Member, health: Exclude<Health, 'pfail'>, text: string): void {
    const { node } = this;
    member.health = health;
    member.failedMs = node.nowMs;
    node.roster.unsaved = true;
    node.proclaim(health === 'ok' ? 'recovered' : 'agreed-down', text, member);
  }
}
