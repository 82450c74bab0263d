import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { PeerMessage } from '../node-facts.ts';
import { type Address, joined, spaced } from './address.ts';
import type { OnReply } from './connection.ts';
import { Contact } from './contact.ts';
import type { Group } from './group.ts';
import { NEVER } from './periods.ts';

export type Role = 'master' | 'slave';

export interface Ballot {
  /** The conf keeps only the epoch, so a restarted Sentinel knows that it voted but not for whom. */
  readonly candidate: Bytes | undefined;
  readonly epoch: number;
}

/** A process that a Sentinel watches on behalf of one group. */
export abstract class Watched {
  abstract readonly kind: Role | 'sentinel';
  abstract readonly name: Bytes;
  readonly group: Group;
  readonly address: Address;
  readonly contact: Contact;
  down = false;
  /** When it last went `sdown`, even if it is back. */
  wentDownMs = NEVER;
  /** When it last took a hello. */
  greetedMs: number;
  scriptKillSent = false;
  forgotten = false;

  constructor(group: Group, address: Address, contact: Contact) {
    this.group = group;
    this.address = address;
    this.contact = contact;
    this.greetedMs = group.sentinel.nowMs;
    contact.users++;
  }

  /** How events name it. */
  get label(): Bytes {
    const { kind, name, address, group } = this;
    const own = `${kind} ${name} ${spaced(address)}`;
    return kind === 'master' ? own : `${own} @ ${group.name} ${spaced(group.master.address)}`;
  }

  /** The command under the name that it has on the group's servers. */
  spell([command, ...rest]: readonly Bytes[]): Bytes[] {
    return [this.group.renames.get(asciiLower(command!))?.to ?? command!, ...rest];
  }

  send(purpose: PeerMessage, args: readonly Bytes[], onReply?: OnReply): void {
    const { commands } = this.contact;
    if (!commands?.open) return;
    this.group.sentinel.server.noteSent(this.address.port, purpose);
    commands.send(this.spell(args), onReply && ((reply) => this.forgotten || onReply(reply)));
  }

  forget(): void {
    this.forgotten = true;
    if (--this.contact.users === 0) this.contact.hangUp();
  }
}

/** What a replica's `INFO` says of its replication. */
export interface Following {
  readonly master: Address | undefined;
  readonly linkUp: boolean;
  readonly priority: number;
  readonly offset: number;
  readonly announced: boolean;
}

/** A master or a replica. `kind` is what it should be, and `reportedRole` what it says that it is. */
export class DataNode extends Watched {
  readonly kind: Role;
  readonly name: Bytes;
  runId: Bytes | undefined;
  report: Bytes | undefined;
  reportedMs = NEVER;
  reportedRole: Role;
  roleChangedMs: number;
  following: Following = { master: undefined, linkUp: false, priority: 100, offset: 0, announced: true };
  followingSinceMs: number;
  linkDownMs = 0;
  /** Set from a master's restart until it answers `PONG`, if `master-reboot-down-after-period` asks for that. */
  rebootedMs: number | undefined;

  constructor(group: Group, address: Address, kind: Role) {
    const { nowMs } = group.sentinel;
    super(group, address, new Contact(nowMs, true));
    this.kind = kind;
    this.name = kind === 'master' ? group.name : joined(address);
    this.reportedRole = kind;
    this.roleChangedMs = nowMs;
    this.followingSinceMs = nowMs;
  }

  /** Makes it a replica of `master`, or a master. Its clients are dropped, so that they ask a Sentinel again. */
  order(master: Address | undefined): void {
    const steps = [
      ['SLAVEOF', ...(master === undefined ? ['NO', 'ONE'] : [master.ip, String(master.port)])],
      ['CONFIG', 'REWRITE'],
      ['CLIENT', 'KILL', 'TYPE', 'normal'],
      ['CLIENT', 'KILL', 'TYPE', 'pubsub'],
      ['EXEC'],
    ];
    this.send('order', ['MULTI']);
    for (const step of steps) this.contact.commands?.send(this.spell(step));
  }
}

/** Another Sentinel. Its name is its id. */
export class Peer extends Watched {
  readonly kind = 'sentinel';
  readonly name: Bytes;
  helloMs: number;
  /** Its latest answer about the master, and when that came. */
  seesMasterDown = false;
  ballot: Ballot = { candidate: undefined, epoch: 0 };
  opinionMs: number;

  constructor(group: Group, address: Address, id: Bytes, contact: Contact) {
    super(group, address, contact);
    this.name = id;
    this.helloMs = group.sentinel.nowMs;
    this.opinionMs = group.sentinel.nowMs;
  }
}
