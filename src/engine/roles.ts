import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Call, Handler } from './call.ts';
import type { Client } from './client.ts';
import type { Fields } from './diagnostics/info-keyspace.ts';
import type { ClusterFacts, ReplicationFacts, SentinelFacts } from './node-facts.ts';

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
  /** A Sentinel has few of a server's commands, and some of its own. */
  commandFor(args: readonly Bytes[]): Command | undefined;
}

export type Mode = ClusterMode | SentinelMode;
