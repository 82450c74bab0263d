/** What one node believes, as plain data for pictures and checks. Reading it changes nothing. */

export interface ReplicationFacts {
  readonly id: string;
  readonly offset: number;
  /** Absent on a master. */
  readonly master?: { readonly port: number; readonly link: 'down' | 'syncing' | 'up' };
  readonly replicas: readonly {
    readonly port: number;
    readonly online: boolean;
    readonly acknowledgedOffset: number;
  }[];
}

export interface SentinelFacts {
  readonly id: string;
  readonly currentEpoch: number;
  readonly masters: readonly {
    readonly name: string;
    readonly port: number;
    readonly health: 'ok' | 'sdown' | 'odown';
    readonly quorum: number;
    readonly configEpoch: number;
    readonly replicaPorts: readonly number[];
    readonly sentinelPorts: readonly number[];
    /** Replicas and Sentinels that do not answer. */
    readonly downPorts: readonly number[];
    readonly vote?: Vote;
    /** The step of a failover that this Sentinel has begun, as `SENTINEL MASTER` names it. */
    readonly failoverState?: string;
  }[];
}

export interface Vote {
  readonly epoch: number;
  /** Absent if the voter does not know the candidate's address. */
  readonly forPort: number | undefined;
}

/** Both ends included. */
export type SlotRange = readonly [first: number, last: number];

export interface ClusterFacts {
  readonly id: string;
  readonly state: 'ok' | 'fail';
  readonly currentEpoch: number;
  /** Every node that this one knows, itself included. */
  readonly nodes: readonly {
    readonly id: string;
    readonly port: number;
    readonly role: 'master' | 'replica';
    readonly masterPort: number | undefined;
    readonly health: 'ok' | 'pfail' | 'fail';
    readonly configEpoch: number;
    readonly slots: readonly SlotRange[];
  }[];
  readonly moves: readonly {
    readonly slot: number;
    readonly direction: 'migrating' | 'importing';
    readonly otherPort: number;
  }[];
  readonly vote?: Vote;
}

/** A turn in the story of a node. */
export type NodeEventKind =
  | 'link-up'
  | 'link-down'
  | 'full-sync'
  | 'partial-sync'
  | 'became-master'
  | 'became-replica'
  /** `sdown`, `PFAIL`. */
  | 'suspected'
  /** `odown`, `FAIL`. */
  | 'agreed-down'
  | 'recovered'
  | 'discovered'
  | 'election-began'
  | 'voted'
  | 'elected'
  | 'election-failed'
  | 'replica-chosen'
  | 'master-switched'
  | 'slots-changed'
  | 'cluster-down'
  | 'cluster-ok'
  /** Any other Sentinel event. */
  | 'step';

export interface NodeEvent {
  readonly kind: NodeEventKind;
  /** Redis's own words for it: the Sentinel event, or the line in the log. */
  readonly text: string;
  /** The other node that it is about, if any. */
  readonly aboutPort?: number;
  /** For `election-began`, `voted`, `elected` and `election-failed`. */
  readonly epoch?: number;
}

/** What a message from one node to another is for. */
export type PeerMessage = 'heartbeat' | 'write' | 'snapshot' | 'alarm' | 'vote-request' | 'vote' | 'order' | 'keys';
