import { keysOf } from '../../catalog/keys.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { isError, push, type Reply } from '../../resp/reply.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import { type ClientIndex, enroll, withdraw } from '../keyspace/client-index.ts';
import type { Database } from '../keyspace/database.ts';
import type { Observer } from '../observer.ts';
import type { Server } from '../server.ts';

export type TrackingMode = 'default' | 'bcast' | 'optin' | 'optout';

/** One client's `CLIENT TRACKING` options and state. */
export interface Tracker {
  readonly mode: TrackingMode;
  /** The id of the client that gets the messages, or 0 for this one. */
  readonly redirect: number;
  readonly noLoop: boolean;
  readonly prefixes: readonly Bytes[];
  /** `CLIENT CACHING` has made an exception for the next command. */
  excepted: boolean;
  redirectBroken: boolean;
}

/** Tells clients when what they may have cached goes stale. As in Redis, a key's database plays no part. */
export class Tracking implements Observer {
  readonly trackers = new Map<Client, Tracker>();
  /** Client ids by the key that they read, longest remembered first. An id may outlive its client. */
  readonly readers = new Map<Bytes, Set<number>>();
  readonly prefixes: ClientIndex = new Map();
  /** By prefix, the keys changed since the last broadcast, each with its last writer. */
  private readonly unannounced = new Map<Bytes, Map<Bytes, Client | undefined>>();
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
  }

  start(client: Client, tracker: Tracker): void {
    this.trackers.set(client, tracker);
    for (const prefix of tracker.prefixes) enroll(this.prefixes, prefix, client);
    this.server.observe(this, true);
  }

  stop(client: Client): void {
    for (const prefix of this.trackers.get(client)?.prefixes ?? []) withdraw(this.prefixes, prefix, client);
    this.trackers.delete(client);
  }

  clientReset(client: Client): void {
    this.stop(client);
  }

  commandRan({ client, command, args, nested }: Call, reply: Reply): void {
    if ((command.name === 'flushall' || command.name === 'flushdb') && !isError(reply)) this.invalidateAll();
    const reader = this.server.caller ?? client;
    const tracker = this.trackers.get(reader);
    if (tracker === undefined) return;
    const remembers = tracker.mode !== 'bcast' && (tracker.mode === 'optin') === tracker.excepted;
    if (remembers && command.flags.has('readonly') && command.group !== 'scripting') {
      for (const key of keysOf(command, args))
        this.readers.set(key, (this.readers.get(key) ?? new Set()).add(reader.id));
    }
    if (!nested && reader.transaction === undefined && command.container?.name !== 'client') tracker.excepted = false;
  }

  keyModified(_db: Database, key: Bytes, event: string): void {
    const writer = event === 'expired' || event === 'hexpired' ? undefined : this.server.caller;
    for (const prefix of this.prefixes.keys()) {
      if (key.startsWith(prefix))
        this.unannounced.set(prefix, (this.unannounced.get(prefix) ?? new Map()).set(key, writer));
    }
    this.invalidate(key, writer);
  }

  beforeReplies(): void {
    const maxKeys = this.server.settings['tracking-table-max-keys'];
    if (maxKeys > 0 && this.readers.size > maxKeys) this.forgetDownTo(maxKeys);
    for (const [prefix, writers] of this.unannounced) this.broadcast(prefix, writers);
    this.unannounced.clear();
    if (this.trackers.size === 0 && this.readers.size === 0) this.server.observe(this, false);
  }

  private forgetDownTo(maxKeys: number): void {
    for (const key of this.readers.keys()) {
      if (this.readers.size <= maxKeys) return;
      this.invalidate(key, undefined);
    }
  }

  private broadcast(prefix: Bytes, writers: ReadonlyMap<Bytes, Client | undefined>): void {
    const keys = [...writers.keys()].sort();
    for (const client of this.prefixes.get(prefix) ?? []) {
      const tracker = this.trackers.get(client)!;
      const wanted = tracker.noLoop ? keys.filter((key) => writers.get(key) !== client) : keys;
      if (wanted.length > 0) this.tell(client, tracker, wanted);
    }
  }

  private invalidate(key: Bytes, writer: Client | undefined): void {
    for (const id of this.readers.get(key) ?? []) {
      const client = this.server.clients.get(id);
      const tracker = client && this.trackers.get(client);
      if (!client || !tracker || tracker.mode === 'bcast' || (tracker.noLoop && client === writer)) continue;
      this.tell(client, tracker, [key]);
    }
    this.readers.delete(key);
  }

  private invalidateAll(): void {
    for (const [client, tracker] of this.trackers) this.tell(client, tracker, null);
    this.readers.clear();
  }

  private tell(client: Client, tracker: Tracker, keys: readonly Bytes[] | null): void {
    const target = tracker.redirect === 0 ? client : this.server.clients.get(tracker.redirect);
    if (target === undefined) {
      tracker.redirectBroken = true;
      if (client.protocol === 3) client.push(push(['tracking-redir-broken', tracker.redirect]));
    } else if (target.protocol === 3) {
      target.push(push(['invalidate', keys]));
    } else if (tracker.redirect !== 0 && target.subscriptions > 0) {
      target.push(push(['message', '__redis__:invalidate', keys]));
    }
  }
}
