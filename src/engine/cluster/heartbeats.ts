import type { Link } from './link.ts';
import { type Member, NO_ADDRESS } from './member.ts';
import type { Heartbeat, Rumour } from './messages.ts';
import type { ClusterNode } from './node.ts';

const CANDIDATES_FOR_PING = 5;
const MIN_RUMOURS = 3;

/** Whom a node pings and when, and what it tells them of the others. */
export class Heartbeats {
  private readonly node: ClusterNode;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  private get intervalMs(): number {
    return this.node.server.settings['cluster-ping-interval'] || this.node.timeoutMs / 2;
  }

  /** The first moment at which `keepInTouch` or the failure detector could have work with a connected member. */
  dueMs({ pingMs, pongMs }: Member): number {
    return pingMs === 0 ? pongMs + this.intervalMs : pingMs + this.node.timeoutMs / 2;
  }

  connect(member: Member): void {
    if (member.outbound !== undefined) return;
    this.node.bus.dial(member, (link) => {
      this.send(link, member.handshake?.greeting ?? 'ping');
      if (member.handshake !== undefined) member.handshake.greeting = 'ping';
    });
  }

  /** Pings a member that has been quiet for long, and gives up a connection that may itself be the trouble. */
  keepInTouch(member: Member): void {
    const { nowMs, timeoutMs } = this.node;
    const { outbound, pingMs, pongMs, heardMs } = member;
    if (outbound === undefined) return;
    if (pingMs === 0) {
      if (nowMs - pongMs > this.intervalMs) this.send(outbound, 'ping');
    } else if (nowMs - outbound.createdMs > timeoutMs && nowMs - Math.max(pingMs, heardMs) > timeoutMs / 2) {
      outbound.close();
    }
  }

  /** Of a few members picked by chance, pings the one heard of longest ago. */
  pingSomeone(): void {
    const { roster, server } = this.node;
    let stalest: Member | undefined;
    for (let draw = 0; draw < CANDIDATES_FOR_PING; draw++) {
      const member = server.random.pick(roster.members);
      if (member.outbound === undefined || member.pingMs !== 0 || member.handshake !== undefined) continue;
      if (stalest === undefined || member.pongMs < stalest.pongMs) stalest = member;
    }
    this.send(stalest?.outbound, 'ping');
  }

  /** Spreads a change at once, without waiting to be pinged. */
  tell(members: readonly Member[]): void {
    for (const { outbound, handshake } of members) if (handshake === undefined) this.send(outbound, 'pong');
  }

  send(link: Link | undefined, type: Heartbeat['type']): void {
    if (link === undefined) return;
    const { self, bus, handover, membership, nowMs } = this.node;
    const { shardId, hostname, nickname, neverFailsOver } = self;
    if (type === 'ping') link.member!.pingMs ||= nowMs;
    const paused = handover.successor !== undefined;
    const rumours = this.rumoursFor(link.member);
    bus.send(link, { type, shardId, hostname, nickname, neverFailsOver, paused, rumours, forgotten: membership.bans });
  }

  /** A tenth of the nodes by chance, and every one that is under suspicion. */
  private rumoursFor(listener: Member | undefined): Rumour[] {
    const { roster, server } = this.node;
    const subjects = roster.others.filter((member) => member.handshake === undefined && member.address !== NO_ADDRESS);
    const chosen = subjects.filter(({ health }) => health === 'pfail');
    const pool = subjects.filter(
      (member) => member !== listener && member.health !== 'pfail' && (member.outbound || member.slots.length > 0),
    );
    const wanted = Math.max(MIN_RUMOURS, Math.floor(roster.members.length / 10));
    for (let count = 0; count < wanted && pool.length > 0; count++) {
      chosen.push(...pool.splice(server.random.below(pool.length), 1));
    }
    // Gossip carries whole seconds.
    return chosen.map(({ id, address, role, health, pongMs }) => ({
      id,
      address,
      role,
      health,
      pongMs: pongMs - (pongMs % 1000),
    }));
  }
}
