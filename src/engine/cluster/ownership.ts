import type { Member } from './member.ts';
import type { Sender, Update } from './messages.ts';
import type { ClusterNode } from './node.ts';
import { common, countSlots, rangeTexts, type Slots, sameSlots, slotsFrom, without } from './ranges.ts';
import { dropKeysIn } from './slot-index.ts';

/** Who is master of what. Of two claims to a slot, the one with the higher config epoch wins. */
export class Ownership {
  private readonly node: ClusterNode;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  /** Takes in a heartbeat's role and slots. False if a later one has overtaken it. */
  hearClaim(sender: Member, from: Sender): boolean {
    const { roster } = this.node;
    if (from.role === 'master') {
      roster.makeMaster(sender);
      this.raiseEpoch(sender, from.configEpoch);
      this.weigh(sender, from.slots, from.configEpoch);
      this.breakTie(sender, from.configEpoch);
    } else if (!this.hearReplica(sender, from)) return false;
    if (!sameSlots(sender.head.slots, from.slots)) this.correct(sender, from);
    this.avoidChain();
    return true;
  }

  hearUpdate({ id, configEpoch, slots }: Update): void {
    const { roster, self } = this.node;
    const owner = roster.find(id);
    if (owner === undefined || owner === self || owner.configEpoch >= configEpoch) return;
    roster.makeMaster(owner);
    this.raiseEpoch(owner, configEpoch);
    this.weigh(owner, slots, configEpoch);
  }

  /** A master that has a better right than this claim to some of its slots, and the first of those. */
  rivalOf({ slots, configEpoch }: Sender): { readonly owner: Member; readonly slot: number } | undefined {
    for (const owner of this.node.roster.members) {
      if (owner.configEpoch <= configEpoch) continue;
      const [contested] = common(without(owner.slots, owner.disowned), slots);
      if (contested !== undefined) return { owner, slot: contested[0] };
    }
    return undefined;
  }

  /** Puts this node's claims above all others, without asking anyone. False if they already are. */
  outrankAll(): boolean {
    const { roster, self, log } = this.node;
    const highest = Math.max(roster.currentEpoch, ...roster.members.map(({ configEpoch }) => configEpoch));
    if (self.configEpoch === highest && highest > 0) return false;
    self.configEpoch = roster.nextEpoch();
    log.notice(`New configEpoch set to ${self.configEpoch}`);
    return true;
  }

  /** For a node whose shard has no slot left. */
  followHeir(heir: Member): void {
    const text = `Configuration change detected. Reconfiguring myself as a replica of ${heir.label}`;
    this.node.proclaim('master-switched', text, heir);
    this.node.follow(heir);
  }

  give(slots: Slots, owner: Member): void {
    this.node.roster.assign(slots, owner);
    this.node.report('slots-changed', `${rangeTexts(slots).join(' ')} -> ${owner.id}`, owner);
  }

  private raiseEpoch(member: Member, configEpoch: number): void {
    if (configEpoch <= member.configEpoch) return;
    member.configEpoch = configEpoch;
    this.node.roster.unsaved = true;
  }

  private weigh(claimant: Member, claimed: Slots, configEpoch: number): void {
    const { roster, self, server } = this.node;
    claimant.disowned = without(claimant.slots, claimed);
    let won = without(claimed, claimant.slots);
    if (won.length === 0) return;
    // Only the operator ends an import.
    won = without(won, slotsFrom(roster.importing.keys()));
    for (const owner of roster.members) {
      if (owner.configEpoch >= configEpoch) won = without(won, without(owner.slots, owner.disowned));
    }
    if (won.length === 0) return;
    const lost = common(self.head.slots, won);
    this.give(won, claimant);
    if (lost.length === 0) return;
    const mayFollow = server.settings['cluster-allow-replica-migration'] || sameSlots(lost, claimed);
    if (self.head.slots.length === 0 && mayFollow) this.followHeir(claimant);
    else if (self.role === 'master') dropKeysIn(server, lost);
  }

  /** Of two masters with one epoch, the one with the lower id moves on. */
  private breakTie(sender: Member, configEpoch: number): void {
    const { self, roster } = this.node;
    if (self.role === 'master' && self.configEpoch === configEpoch && self.id < sender.id) {
      self.configEpoch = roster.nextEpoch();
    }
  }

  private hearReplica(sender: Member, from: Sender): boolean {
    const { roster, self, log } = this.node;
    const master = roster.find(from.masterId);
    const count = countSlots(sender.slots);
    if (sender.role === 'replica') {
      if (master === undefined || master === sender.master) return true;
    } else if (master?.shardId !== sender.shardId) {
      roster.assign(sender.slots, undefined);
      log.notice(
        `Node ${sender.label} is no longer master of shard ${sender.shardId}; removed all ${count} slot(s) it used to own`,
      );
      if (master !== undefined) log.notice(`Node ${sender.label} is now part of shard ${master.shardId}`);
    } else if (count > 0 && from.configEpoch < sender.configEpoch) {
      log.notice(
        `Ignore stale message from ${sender.label} in shard ${sender.shardId}; gossip config epoch: ${from.configEpoch}, current config epoch: ${sender.configEpoch}`,
      );
      return false;
    } else {
      // Nobody else can tell a node that it has been promoted.
      if (master === self && self.role === 'replica') return false;
      roster.makeMaster(master);
      if (master !== self) this.raiseEpoch(master, from.configEpoch);
      if (count > 0) this.give(sender.slots, master);
      log.notice(
        `A failover occurred in shard ${sender.shardId}; node ${sender.label} lost ${count} slot(s) to node ${master.label} with a config epoch of ${master.configEpoch}`,
      );
    }
    roster.makeReplica(sender, master);
    return true;
  }

  /** The rightful owner may be out of the sender's reach, so whoever knows better tells it. */
  private correct(sender: Member, from: Sender): void {
    const owner = this.rivalOf(from)?.owner;
    if (owner === undefined || owner === sender) return;
    const { id, configEpoch } = owner;
    this.node.bus.send(sender.outbound, {
      type: 'update',
      id,
      configEpoch,
      slots: without(owner.slots, owner.disowned),
    });
  }

  /** A cluster has no replicas of replicas. */
  private avoidChain(): void {
    const { node } = this;
    const top = node.self.master?.master;
    if (top?.role !== 'master') return;
    const text = `I'm a sub-replica! Reconfiguring myself as a replica of grandmaster ${top.label}`;
    node.proclaim('master-switched', text, top);
    node.follow(top);
  }
}
