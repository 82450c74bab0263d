import { ClientPause } from '../clients/pause.ts';
import type { Member } from './member.ts';
import type { ClusterNode } from './node.ts';

const TIME_LIMIT_MS = 5000;

/** `CLUSTER FAILOVER`, on both sides: the master stops writing, the replica catches up, and only then is there an election. */
export class Handover {
  /** On the master: the replica that asked. */
  successor: Member | undefined;
  /** On the replica: it has every write, or was told not to wait. */
  mayElect = false;
  private readonly node: ClusterNode;
  private deadlineMs: number | undefined;
  private finalOffset: number | undefined;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  get requested(): boolean {
    return this.deadlineMs !== undefined;
  }

  request(master: Member, forced: boolean): void {
    const { node } = this;
    this.begin();
    this.mayElect = forced;
    node.proclaim('step', `${forced ? 'Forced' : 'Manual'} failover user request accepted.`, master);
    if (!forced) node.bus.send(master.outbound, { type: 'mfstart' });
  }

  hearRequest(replica: Member): void {
    const { node } = this;
    if (replica.master !== node.self || node.self.role !== 'master') return;
    this.begin();
    this.successor = replica;
    node.server.feature(ClientPause).begin(TIME_LIMIT_MS * 2, true, 'failover');
    node.proclaim('step', `Manual failover requested by replica ${replica.label}.`, replica);
    this.advance();
  }

  hearFinalOffset(sender: Member): void {
    const { node } = this;
    if (!this.requested || sender !== node.self.master || this.finalOffset !== undefined) return;
    this.finalOffset = sender.offset;
    node.log.notice(`Received replication offset for paused master manual failover: ${sender.offset}`);
    this.advance();
    node.candidacy.pursue();
  }

  advance(): void {
    const { node, deadlineMs, finalOffset } = this;
    if (deadlineMs === undefined) return;
    if (node.nowMs > deadlineMs) {
      node.log.warn('Manual failover timed out.');
      this.end();
    } else if (this.successor !== undefined) {
      node.heartbeats.send(this.successor.outbound, 'ping');
    } else if (!this.mayElect && finalOffset === node.replication.offset) {
      this.mayElect = true;
      node.log.notice('All master replication stream processed, manual failover can start.');
    }
  }

  end(): void {
    if (this.successor !== undefined) this.node.server.feature(ClientPause).end('failover');
    this.successor = this.deadlineMs = this.finalOffset = undefined;
    this.mayElect = false;
  }

  private begin(): void {
    this.end();
    this.deadlineMs = this.node.nowMs + TIME_LIMIT_MS;
    this.node.ticker.hurry();
  }
}
