import { SLOT_COUNT } from '../../resp/slots.ts';
import type { ClusterNode } from './node.ts';
import { countSlots } from './ranges.ts';

/** A master that starts, or rejoins the majority, first gives the others time to tell it that it was replaced. */
const START_DELAY_MS = 2000;
const MIN_REJOIN_DELAY_MS = 500;
const MAX_REJOIN_DELAY_MS = 5000;

/** `cluster_state`: whether this node serves keys at all. */
export class Availability {
  isUp = false;
  private readonly node: ClusterNode;
  private inMinorityMs = 0;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  review(): void {
    const { node } = this;
    const { roster, server, nowMs } = node;
    const waits = !this.isUp && node.self.role === 'master';
    if (waits && nowMs - server.startedMs < START_DELAY_MS) return;
    const outnumbered = roster.voters.filter(({ health }) => health === 'ok').length < roster.majority;
    if (outnumbered) this.inMinorityMs = nowMs;
    const isUp = !outnumbered && (this.isCovered || !server.settings['cluster-require-full-coverage']);
    const rejoinDelayMs = Math.min(Math.max(node.timeoutMs, MIN_REJOIN_DELAY_MS), MAX_REJOIN_DELAY_MS);
    if (isUp === this.isUp || (waits && nowMs - this.inMinorityMs < rejoinDelayMs)) return;
    this.isUp = isUp;
    if (isUp) node.proclaim('cluster-ok', 'Cluster state changed: ok');
    else {
      node.log.warn('Cluster state changed: fail');
      node.report('cluster-down', 'Cluster state changed: fail');
    }
  }

  private get isCovered(): boolean {
    let served = 0;
    for (const { health, slots } of this.node.roster.members) if (health !== 'fail') served += countSlots(slots);
    return served === SLOT_COUNT;
  }
}
