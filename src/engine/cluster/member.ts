import type { Link } from './link.ts';
import type { Slots } from './ranges.ts';

export const LOOPBACK = '127.0.0.1';
export const BUS_PORT_OFFSET = 10_000;

export type Health = 'ok' | 'pfail' | 'fail';

export interface Address {
  readonly ip: string;
  readonly port: number;
  readonly busPort: number;
}

/** What is left of an address once another node has answered there. */
export const NO_ADDRESS: Address = { ip: '', port: 0, busPort: 0 };

/** What one node knows of another, or of itself. Times are 0 for never, as `CLUSTER NODES` shows them. */
export class Member {
  id: string;
  address: Address;
  shardId: string;
  hostname = '';
  nickname = '';
  role: 'master' | 'replica' = 'master';
  /** A replica's master may not be known yet. */
  master: Member | undefined;
  configEpoch = 0;
  offset = 0;
  neverFailsOver = false;
  /** Only `Roster.assign` changes it. */
  slots: Slots = [];
  /** Those of its slots that it has stopped claiming, and that anyone may therefore take. */
  disowned: Slots = [];
  health: Health = 'ok';
  failedMs = 0;
  /** When each master last said that it cannot reach this one. */
  readonly accusers = new Map<Member, number>();
  /** Until its first answer its id is made up. `meet` asks it to accept this node in turn. */
  handshake: { readonly sinceMs: number; greeting: 'meet' | 'ping' } | undefined;
  outbound: Link | undefined;
  inbound: Link | undefined;
  /** When the oldest unanswered ping left. */
  pingMs = 0;
  pongMs = 0;
  heardMs = 0;
  /** When this node last voted to replace it. */
  votedOutMs = 0;
  /** A master that had replicas, or should have, so that a spare one may move to it. */
  wantsReplica = false;

  constructor(id: string, address: Address, shardId: string) {
    this.id = id;
    this.address = address;
    this.shardId = shardId;
  }

  get port(): number {
    return this.address.port;
  }

  /** Only such a node votes, and counts towards a majority. */
  get servesSlots(): boolean {
    return this.role === 'master' && this.slots.length > 0;
  }

  /** Whose slots and epoch it speaks for. */
  get head(): Member {
    return this.master ?? this;
  }

  /** As the log names it. */
  get label(): string {
    return `${this.id} (${this.nickname})`;
  }
}
