import type { Member } from './member.ts';
import type { Sender } from './messages.ts';
import type { ClusterNode } from './node.ts';

/** In node timeouts: a winner gets this long to spread the news before a sibling may be elected too. */
const TIME_BETWEEN_VOTES = 2;

/** A master with slots has one vote in each epoch. A refusal is only logged: the candidate hears nothing. */
export function considerVote(node: ClusterNode, candidate: Member, from: Sender, manual: boolean): void {
  const { roster, self } = node;
  if (!self.servesSlots) return;
  const objection = objectionTo(node, candidate, from, manual);
  if (objection !== undefined) {
    node.log.warn(`Failover auth denied to ${objection}`);
    return;
  }
  const epoch = roster.currentEpoch;
  roster.lastVoteEpoch = epoch;
  node.votedForPort = candidate.port;
  candidate.master!.votedOutMs = node.nowMs;
  // On disk first, or a restart could make it vote twice.
  if (!node.save()) return;
  node.bus.send(candidate.outbound, { type: 'auth-ack' });
  node.proclaim('voted', `Failover auth granted to ${candidate.label} for epoch ${epoch}`, candidate, epoch);
}

function objectionTo(node: ClusterNode, candidate: Member, from: Sender, manual: boolean): string | undefined {
  const { currentEpoch, lastVoteEpoch } = node.roster;
  const { master, label } = candidate;
  if (from.currentEpoch < currentEpoch) return `${label}: reqEpoch (${from.currentEpoch}) < curEpoch(${currentEpoch})`;
  if (lastVoteEpoch === currentEpoch) return `${label}: already voted for epoch ${currentEpoch}`;
  if (candidate.role === 'master') return `${label}: it is a master node`;
  if (master === undefined) return `${label}: I don't know its master`;
  if (master.health !== 'fail' && !manual) return `${label}: its master is up`;
  const waitMs = master.votedOutMs + node.timeoutMs * TIME_BETWEEN_VOTES - node.nowMs;
  if (waitMs > 0) {
    return `${candidate.id} ${candidate.nickname}: can't vote about this master before ${waitMs} milliseconds`;
  }
  const rival = node.ownership.rivalOf(from);
  return rival && `${label}: slot ${rival.slot} epoch (${rival.owner.configEpoch}) > reqEpoch (${from.configEpoch})`;
}
