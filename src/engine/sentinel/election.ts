import type { Bytes } from '../../resp/bytes.ts';
import { isArray, type Reply } from '../../resp/reply.ts';
import type { Group } from './group.ts';
import type { Peer } from './nodes.ts';

/** In place of a run id: only an opinion is asked for, or no vote was given. */
export const NOBODY = '*';

const MAX_STAGGER_MS = 1000;
const OPINION_LIFE_IN_PERIODS = 5;

/** Starts the wait before this Sentinel's next attempt. The random part keeps candidates from tying again. */
export function noteAttempt(group: Group): void {
  const { nowMs, server } = group.sentinel;
  group.attemptMs = nowMs + server.random.below(MAX_STAGGER_MS);
}

export function portOfCandidate({ sentinel, peers }: Group, candidate: Bytes | undefined): number | undefined {
  if (candidate === undefined) return undefined;
  return candidate === sentinel.id ? sentinel.server.port : peers.get(candidate)?.address.port;
}

/** The first to ask in an epoch gets the vote, which is on disk before anyone hears of it. */
export function vote(group: Group, candidate: Bytes, epoch: number): void {
  const { sentinel } = group;
  sentinel.learnEpoch(epoch);
  if (epoch <= group.ballot.epoch || epoch < sentinel.epoch) return;
  group.ballot = { candidate, epoch };
  sentinel.save();
  const aboutPort = portOfCandidate(group, candidate);
  sentinel.events.emit('+vote-for-leader', `${candidate} ${epoch}`, { aboutPort, epoch });
  if (candidate === sentinel.id) return;
  noteAttempt(group);
  if (aboutPort !== undefined) sentinel.server.noteSent(aboutPort, 'vote');
}

/** It takes both the quorum and a majority. */
export function hasWon(group: Group, epoch: number): boolean {
  const ballots = [group, ...group.peers.values()].map(({ ballot }) => ballot);
  const votes = ballots.filter((ballot) => ballot.epoch === epoch && ballot.candidate === group.sentinel.id);
  return votes.length >= Math.max(group.majority, group.options.quorum);
}

/** While the master seems down, asks the others whether they agree and, during a failover, for their votes. */
export function canvass(group: Group, atOnce: boolean): void {
  const { nowMs, periods, id, epoch } = group.sentinel;
  const { address, down } = group.master;
  for (const peer of group.peers.values()) {
    const ageMs = nowMs - peer.opinionMs;
    if (ageMs > OPINION_LIFE_IN_PERIODS * periods['ask-period']) forgetOpinion(peer);
    if (!down || !peer.contact.connected || (!atOnce && ageMs < periods['ask-period'])) continue;
    const [purpose, candidate] = group.failover ? (['vote-request', id] as const) : (['alarm', NOBODY] as const);
    const question = ['SENTINEL', 'is-master-down-by-addr', address.ip, String(address.port), String(epoch), candidate];
    peer.send(purpose, question, (reply) => takeOpinion(peer, reply));
  }
}

function forgetOpinion(peer: Peer): void {
  peer.seesMasterDown = false;
  if (peer.ballot.candidate !== undefined) peer.ballot = { candidate: undefined, epoch: peer.ballot.epoch };
}

function takeOpinion(peer: Peer, reply: Reply): void {
  const [down, candidate, epoch] = isArray(reply) ? reply : [];
  if (typeof candidate !== 'string' || typeof epoch !== 'number') return;
  const { nowMs, log } = peer.group.sentinel;
  peer.opinionMs = nowMs;
  peer.seesMasterDown = down === 1;
  if (candidate === NOBODY) return;
  if (epoch !== peer.ballot.epoch) log.notice(`${peer.name} voted for ${candidate} ${epoch}`);
  peer.ballot = { candidate, epoch };
}
