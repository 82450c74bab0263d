import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';
import type { Call, Handler } from './call.ts';
import type { Client } from './client.ts';
import type { Fields } from './diagnostics/info-keyspace.ts';
import type { ClusterFacts, ReplicationFacts, SentinelFacts } from './node-facts.ts';
import type { Effect } from './observer.ts';

/** A place in a replication stream, with the database that is selected there. */
export interface StreamPosition {
  readonly id: string;
  readonly offset: number;
  readonly db: number;
}

/** How `SHUTDOWN` waits for replicas. */
export interface ShutdownDelay {
  readonly leftMs: number | undefined;
  /** Blocks the call if any replica lags, and calls `finish` later. That tells whether the server did exit. */
  begin(call: Call, finish: () => boolean): Reply | undefined;
  /** Tells whether there was anything to abort. */
  abort(): boolean;
  /** Logs how far the replicas are, and sends them the last of the stream. */
  seeOff(): void;
}

/** What the rest of a server needs to know of replication. Its code loads when a server first takes part in any. */
export interface ReplicationRole {
  /** Undefined on a master. */
  readonly masterPort: number | undefined;
  /** How far a master has written its stream, or a replica has applied it. */
  readonly offset: number;
  /** How long a replica has been out of touch with its master. Undefined until it has synchronised once. */
  readonly outOfTouchMs: number | undefined;
  readonly facts: ReplicationFacts;
  /** As `REPLICAOF 127.0.0.1 port` does, without its reply or its own line in the log. */
  follow(port: number): void;
  /** As `REPLICAOF NO ONE` does. */
  promote(): void;
  /** Those that count towards `min-replicas-to-write`. */
  readonly goodReplicas: number;
  /** The link to the master is down, and `replica-serve-stale-data` is off. */
  readonly withholdsData: boolean;
  /** `INFO replication`. */
  readonly info: Fields;
  /** What a snapshot taken now would record, so that the stream can go on from it. */
  readonly position: StreamPosition | undefined;
  readonly shutdown: ShutdownDelay;
  /** The data came from a snapshot taken at `position`, less what `removals` took out because it had expired. */
  restore(position: StreamPosition, removals: readonly Effect[]): void;
  /** The server has loaded its data. */
  start(): void;
  settingsChanged(): void;
  /** A command from the master has been run or queued. */
  applied(master: Client, args: readonly Bytes[]): void;
}

/** How a server that was started as a cluster node or a Sentinel differs from a standalone one. */
interface Differences {
  /** Throws the reason why the command may not run here, such as `MOVED`. It comes right after the ACL check. */
  admit?(client: Client, command: Command, args: readonly Bytes[]): void;
  /** The same for a script that is about to start, and then for each command that it calls. */
  admitScript?(call: Call, flags: ReadonlySet<string> | undefined): void;
  admitInScript?(call: Call, command: Command, args: readonly Bytes[]): void;
  /** What runs in place of the standalone handler. Asked once for each command, when its code has loaded. */
  handlerFor(command: Command, standalone: Handler): Handler;
}

export interface ClusterMode extends Differences {
  readonly name: 'cluster';
  readonly facts: ClusterFacts;
}

export interface SentinelMode extends Differences {
  readonly name: 'sentinel';
  readonly facts: SentinelFacts;
}

export type Mode = ClusterMode | SentinelMode;
