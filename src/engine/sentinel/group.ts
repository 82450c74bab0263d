import type { Bytes } from '../../resp/bytes.ts';
import { type Address, joined, sameAddress, spaced } from './address.ts';
import { Contact } from './contact.ts';
import type { Failover } from './failover.ts';
import { type Ballot, DataNode, Peer, type Watched } from './nodes.ts';
import { NEVER, type Periods } from './periods.ts';
import type { Sentinel } from './sentinel.ts';

/** Under the names of `SENTINEL SET` and the conf. */
export interface GroupOptions {
  quorum: number;
  'down-after-milliseconds': number;
  'failover-timeout': number;
  'parallel-syncs': number;
  'auth-pass': Bytes;
  'auth-user': Bytes;
  'master-reboot-down-after-period': number;
}

export function defaultOptions(periods: Periods, quorum: number): GroupOptions {
  return {
    quorum,
    'down-after-milliseconds': periods['default-down-after'],
    'failover-timeout': periods['default-failover-timeout'],
    'parallel-syncs': 1,
    'auth-pass': '',
    'auth-user': '',
    'master-reboot-down-after-period': 0,
  };
}

/** What a name such as `mymaster` stands for: a master, its replicas, and the other Sentinels that watch them. */
export class Group {
  readonly sentinel: Sentinel;
  readonly name: Bytes;
  readonly options: GroupOptions;
  /** By the usual name in lower case. */
  readonly renames = new Map<Bytes, { readonly from: Bytes; readonly to: Bytes }>();
  readonly replicas = new Map<Bytes, DataNode>();
  readonly peers = new Map<Bytes, Peer>();
  master: DataNode;
  /** The epoch of the failover that chose this master. Of two opinions, the later epoch wins. */
  configEpoch = 0;
  ballot: Ballot = { candidate: undefined, epoch: 0 };
  /** Since when the master is `odown`. */
  agreedDownMs: number | undefined;
  failover: Failover | undefined;
  /** When this Sentinel last stood for election or backed another, plus a random delay. */
  attemptMs = NEVER;
  /** The attempt whose waiting time is in the log already. */
  loggedAttemptMs = NEVER;

  constructor(sentinel: Sentinel, name: Bytes, address: Address, quorum: number) {
    this.sentinel = sentinel;
    this.name = name;
    this.options = defaultOptions(sentinel.periods, quorum);
    this.master = new DataNode(this, address, 'master');
  }

  get dataNodes(): DataNode[] {
    return [this.master, ...this.replicas.values()];
  }

  get nodes(): Watched[] {
    return [...this.dataNodes, ...this.peers.values()];
  }

  get health(): 'ok' | 'sdown' | 'odown' {
    if (this.agreedDownMs !== undefined) return 'odown';
    return this.master.down ? 'sdown' : 'ok';
  }

  /** Of all Sentinels ever seen, whether they answer or not. */
  get majority(): number {
    return Math.floor((this.peers.size + 1) / 2) + 1;
  }

  /** What clients and other Sentinels are told. It changes at the promotion, before the failover ends. */
  get servingAddress(): Address {
    return (this.failover?.promoted ?? this.master).address;
  }

  /** Undefined if it is known already. */
  addReplica(address: Address): DataNode | undefined {
    if (this.replicas.has(joined(address))) return undefined;
    const replica = new DataNode(this, address, 'slave');
    this.replicas.set(replica.name, replica);
    return replica;
  }

  addPeer(address: Address, id: Bytes): Peer {
    const twin = this.sentinel.peersWithId(id).find((peer) => sameAddress(peer.address, address));
    const peer = new Peer(this, address, id, twin?.contact ?? new Contact(this.sentinel.nowMs, false));
    this.removePeer(id);
    this.peers.set(id, peer);
    return peer;
  }

  removePeer(id: Bytes): void {
    this.peers.get(id)?.forget();
    this.peers.delete(id);
  }

  /** Every other data node, the old master too, is from now on meant to be a replica of this address. */
  switchTo(address: Address): void {
    const { sentinel } = this;
    const others = [...this.replicas.values(), this.master].filter((node) => !sameAddress(node.address, address));
    const text = `${this.name} ${spaced(this.master.address)} ${spaced(address)}`;
    sentinel.events.emit('+switch-master', text, { aboutPort: address.port });
    this.startOver(address);
    for (const other of others) {
      const replica = this.addReplica(other.address);
      if (replica !== undefined) sentinel.events.about('+slave', replica);
    }
    sentinel.save();
  }

  reset(): void {
    this.startOver(this.master.address);
    for (const id of this.peers.keys()) this.removePeer(id);
  }

  private startOver(address: Address): void {
    const { report, reportedMs } = this.master;
    for (const node of this.dataNodes) node.forget();
    this.replicas.clear();
    // `INFO` keeps its rhythm, so replicas take up to a period to be found again.
    this.master = Object.assign(new DataNode(this, address, 'master'), { report, reportedMs });
    this.ballot = { candidate: undefined, epoch: this.ballot.epoch };
    this.agreedDownMs = undefined;
    this.failover = undefined;
    this.attemptMs = NEVER;
  }
}
