import { SLOT_COUNT } from '../../resp/slots.ts';
import type { Member } from './member.ts';
import { common, type Slots, union, without } from './ranges.ts';

/** One node's picture of the cluster: all that `nodes.conf` keeps. */
export class Roster {
  readonly self: Member;
  /** Itself included. */
  readonly members: Member[];
  readonly migrating = new Map<number, Member>();
  readonly importing = new Map<number, Member>();
  currentEpoch = 0;
  lastVoteEpoch = 0;
  /** Whoever changes what the file keeps sets this. */
  unsaved = true;
  /** Slots that have left an owner since the node last looked. */
  vacated: Slots = [];
  private readonly owners = new Array<Member | undefined>(SLOT_COUNT).fill(undefined);

  constructor(self: Member) {
    this.self = self;
    this.members = [self];
  }

  get others(): Member[] {
    return this.members.filter((member) => member !== this.self);
  }

  get voters(): Member[] {
    return this.members.filter((member) => member.servesSlots);
  }

  get majority(): number {
    return Math.floor(this.voters.length / 2) + 1;
  }

  find(id: string | undefined): Member | undefined {
    return this.members.find((member) => member.id === id);
  }

  ownerOf(slot: number): Member | undefined {
    return this.owners[slot];
  }

  replicasOf(master: Member): Member[] {
    return this.members.filter((member) => member.master === master);
  }

  add(member: Member): Member {
    this.members.push(member);
    this.unsaved ||= member.handshake === undefined;
    return member;
  }

  remove(gone: Member): void {
    this.assign(gone.slots, undefined);
    this.setMaster(gone, undefined);
    this.members.splice(this.members.indexOf(gone), 1);
    for (const member of this.members) {
      member.accusers.delete(gone);
      if (member.master === gone) member.master = undefined;
    }
    for (const moves of [this.migrating, this.importing]) {
      for (const [slot, other] of moves) if (other === gone) moves.delete(slot);
    }
    gone.outbound?.close();
    gone.inbound?.close();
  }

  assign(slots: Slots, owner: Member | undefined): void {
    if (slots.length === 0) return;
    if (owner?.slots.length === 0) owner.wantsReplica ||= this.members.some(({ master }) => master !== undefined);
    for (const member of this.members) {
      const lost = common(member.slots, slots);
      if (lost.length === 0) continue;
      member.disowned = without(member.disowned, lost);
      if (member === owner) continue;
      member.slots = without(member.slots, lost);
      this.vacated = union(this.vacated, lost);
    }
    if (owner !== undefined) owner.slots = union(owner.slots, slots);
    for (const [first, last] of slots) this.owners.fill(owner, first, last + 1);
    this.unsaved = true;
  }

  makeMaster(member: Member): void {
    if (member.role === 'master') return;
    member.wantsReplica = member.master !== undefined;
    member.role = 'master';
    this.setMaster(member, undefined);
  }

  makeReplica(member: Member, master: Member | undefined): void {
    member.role = 'replica';
    this.setMaster(member, master);
  }

  /** Takes an epoch that nobody has used, as far as this node knows. */
  nextEpoch(): number {
    this.unsaved = true;
    return ++this.currentEpoch;
  }

  private setMaster(member: Member, master: Member | undefined): void {
    const former = member.master;
    member.master = master;
    if (former !== undefined && this.replicasOf(former).length === 0) former.wantsReplica = false;
    if (master !== undefined) {
      master.wantsReplica = true;
      member.shardId = master.shardId;
    }
    this.unsaved = true;
  }
}
