import { type Address, BUS_PORT_OFFSET, LOOPBACK, Member, NO_ADDRESS } from './member.ts';
import type { Heartbeat, Rumour, Sender } from './messages.ts';
import type { ClusterNode } from './node.ts';

const BAN_MS = 60_000;
const MIN_HANDSHAKE_MS = 1000;

export const localAddress = (port: number): Address => ({ ip: LOOPBACK, port, busPort: port + BUS_PORT_OFFSET });

/** How nodes come to know each other, and how they forget. */
export class Membership {
  /** Until when gossip may not bring a forgotten node back. */
  readonly bannedUntilMs = new Map<string, number>();
  private readonly node: ClusterNode;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  /** Every heartbeat passes them on, so one `CLUSTER FORGET` reaches all nodes. */
  get bans(): Heartbeat['forgotten'] {
    const { nowMs } = this.node;
    for (const [id, untilMs] of this.bannedUntilMs) if (untilMs <= nowMs) this.bannedUntilMs.delete(id);
    return Array.from(this.bannedUntilMs, ([id, untilMs]) => [id, untilMs - nowMs]);
  }

  isBanned(id: string): boolean {
    return (this.bannedUntilMs.get(id) ?? 0) > this.node.nowMs;
  }

  beginHandshake(address: Address, greeting: 'meet' | 'ping'): void {
    const { node } = this;
    const begun = ({ handshake, address: { ip, port, busPort } }: Member): boolean =>
      handshake !== undefined && ip === address.ip && port === address.port && busPort === address.busPort;
    if (node.roster.members.some(begun)) return;
    const member = new Member(node.newId(), address, node.newId());
    member.handshake = { sinceMs: node.nowMs, greeting };
    node.roster.add(member);
    node.ticker.hurry();
  }

  dropUnanswered(): void {
    const { roster, nowMs, timeoutMs } = this.node;
    for (const member of roster.others) {
      const sinceMs = member.handshake?.sinceMs ?? nowMs;
      if (nowMs - sinceMs > Math.max(timeoutMs, MIN_HANDSHAKE_MS)) roster.remove(member);
    }
  }

  forget(id: string, forMs = BAN_MS): void {
    const { roster, nowMs } = this.node;
    const member = roster.find(id);
    this.bannedUntilMs.set(id, nowMs + forMs);
    if (member !== undefined) roster.remove(member);
  }

  /** A node learns its own address from the first one that reaches it. */
  hearGreeting(sender: Member | undefined, from: Sender, type: 'ping' | 'meet'): void {
    const { self, roster, log } = this.node;
    if (self.address.ip === '') {
      self.address = localAddress(self.port);
      roster.unsaved = true;
      log.notice(`IP address for this node updated to ${LOOPBACK}`);
    }
    if (sender !== undefined) this.relocate(sender, from.port);
    else if (type === 'meet') this.beginHandshake(localAddress(from.port), 'ping');
  }

  /** Whether the node that answered on a member's connection is that member. */
  identify(dialled: Member, from: Sender): boolean {
    const { roster } = this.node;
    if (dialled.id === from.id) return true;
    if (dialled.handshake === undefined) {
      dialled.address = NO_ADDRESS;
      dialled.outbound?.close();
    } else if (roster.find(from.id) !== undefined) {
      roster.remove(dialled);
    } else {
      dialled.id = from.id;
      dialled.role = from.role;
      dialled.handshake = undefined;
      this.node.report('discovered', `Handshake with node ${from.id} completed.`, dialled);
    }
    roster.unsaved = true;
    return dialled.id === from.id;
  }

  hearGossip(sender: Member, beat: Heartbeat): void {
    const { roster, self, failures } = this.node;
    for (const rumour of beat.rumours) {
      const subject = roster.find(rumour.id);
      if (subject === undefined) this.discover(rumour);
      else if (subject !== self) failures.hearRumour(sender, subject, rumour);
    }
    this.copyDetails(sender, beat);
    for (const [id, forMs] of beat.forgotten) {
      // A ban that is passed back and forth must not grow by the time on the way.
      if (id !== self.id && id !== self.master?.id && !this.isBanned(id)) this.forget(id, forMs - (forMs % 1000));
    }
  }

  private discover({ id, address, role }: Rumour): void {
    if (this.isBanned(id)) return;
    const { node } = this;
    const member = node.roster.add(new Member(id, address, node.newId()));
    member.role = role;
    node.report('discovered', `GOSSIP ${id} ${address.ip}:${address.port}@${address.busPort}`, member);
  }

  private relocate(member: Member, port: number): void {
    if (member.port === port) return;
    const { roster, self, log, replication } = this.node;
    member.address = localAddress(port);
    member.outbound?.close();
    roster.unsaved = true;
    log.notice(`Address updated for node ${member.label}, now ${LOOPBACK}:${port}`);
    if (self.master === member) replication.follow(port);
  }

  private copyDetails(sender: Member, beat: Heartbeat): void {
    const { roster } = this.node;
    const { hostname, nickname, neverFailsOver } = beat;
    const shardId = sender.master?.shardId ?? beat.shardId;
    const sameNames = sender.hostname === hostname && sender.nickname === nickname;
    if (sameNames && sender.shardId === shardId && sender.neverFailsOver === neverFailsOver) return;
    Object.assign(sender, { hostname, nickname, neverFailsOver, shardId });
    for (const replica of roster.replicasOf(sender)) replica.shardId = shardId;
    roster.unsaved = true;
  }
}
