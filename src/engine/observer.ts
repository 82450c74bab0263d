import type { Bytes } from '../resp/bytes.ts';
import type { Reply } from '../resp/reply.ts';
import type { Call } from './call.ts';
import type { Client } from './client.ts';
import type { Database } from './keyspace/database.ts';
import type { HostSize } from './memory/host.ts';
import type { NodeEvent, PeerMessage } from './node-facts.ts';
import type { TypeName } from './values/value.ts';

/** A write as a replica or the AOF would get it: with times made absolute and random choices made. */
export interface Effect {
  readonly db: number;
  readonly args: readonly Bytes[];
  readonly audience: 'all' | 'aof' | 'replicas';
}

/** How notifications, tracking, `MONITOR`, replication and the lab's views follow a server. `server.caller` tells who acts. */
export interface Observer {
  /** The key's value or expiry changed, so whatever was read from it is stale. */
  keyModified?(db: Database, key: Bytes, event: string): void;
  /** An event under its keyspace-notification name, `new` and `keymiss` included. `type` is what the key holds. */
  keyEvent?(db: Database, key: Bytes, event: string, type: TypeName | undefined): void;
  /** Every key of the database was flushed or swapped. */
  databaseReplaced?(db: Database): void;
  /** Also for each command inside a transaction or a script. Not for a call that blocks, until it is served. */
  commandRan?(call: Call, reply: Reply): void;
  /** The call has begun to wait. */
  commandBlocked?(call: Call): void;
  /** Active expiry has removed keys, which took this long by the time model. */
  expiryCycleRan?(durationUs: number): void;
  /** Keys were evicted, which took this long by the time model. */
  evictionCycleRan?(durationUs: number): void;
  /** The host's kernel has killed the process, which with any forked child needed more than RAM and swap. */
  killedForMemory?(demandBytes: number, host: HostSize): void;
  /** The thread had to wait, for a reason that `LATENCY` knows by this name. */
  stalled?(event: string, durationUs: number): void;
  /** The append-only file has all writes so far safely on disk, or else it was switched off. */
  appendOnlyChanged?(isSynced: boolean): void;
  /** The server has ended its own process. */
  exited?(): void;
  /** The effects of one command, transaction or script, which belong together. */
  effects?(effects: readonly Effect[]): void;
  /** The server has done all that it can for now, and is about to send its replies. */
  beforeReplies?(): void;
  nodeEvent?(event: NodeEvent): void;
  /** `toPort` is the port on which the other node serves clients. */
  sentToPeer?(toPort: number, message: PeerMessage): void;
  /** The client is gone, or sent `RESET`. */
  clientReset?(client: Client): void;
}
