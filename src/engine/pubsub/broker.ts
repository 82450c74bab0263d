import type { Bytes } from '../../resp/bytes.ts';
import { push } from '../../resp/reply.ts';
import type { Client } from '../client.ts';
import { type ClientIndex, enroll, withdraw } from '../keyspace/client-index.ts';
import type { Observer } from '../observer.ts';
import type { Server } from '../server.ts';
import { compileGlob, type Matcher } from '../syntax/glob.ts';

export const TOPIC_KINDS = ['channel', 'pattern', 'shard'] as const;
export type TopicKind = (typeof TOPIC_KINDS)[number];

const NONE: ReadonlySet<Bytes> = new Set();

/** Who listens to what, and the delivery of messages. */
export class Broker implements Observer {
  readonly listeners: Record<TopicKind, ClientIndex> = { channel: new Map(), pattern: new Map(), shard: new Map() };
  private readonly server: Server;
  private readonly topics = new Map<Client, Record<TopicKind, Set<Bytes>>>();
  private readonly matchers = new Map<Bytes, Matcher>();

  constructor(server: Server) {
    this.server = server;
  }

  topicsOf(client: Client, kind: TopicKind): ReadonlySet<Bytes> {
    return this.topics.get(client)?.[kind] ?? NONE;
  }

  subscribe(client: Client, kind: TopicKind, name: Bytes): void {
    // First, because a pattern can be refused.
    if (kind === 'pattern' && !this.matchers.has(name)) this.matchers.set(name, compileGlob(name));
    if (!enroll(this.listeners[kind], name, client)) return;
    if (client.subscriptions++ === 0) {
      this.topics.set(client, { channel: new Set(), pattern: new Set(), shard: new Set() });
      this.server.observe(this, true);
    }
    this.topics.get(client)![kind].add(name);
  }

  unsubscribe(client: Client, kind: TopicKind, name: Bytes): void {
    if (!this.topics.get(client)?.[kind].delete(name)) return;
    withdraw(this.listeners[kind], name, client);
    if (!this.listeners.pattern.has(name)) this.matchers.delete(name);
    if (--client.subscriptions > 0) return;
    this.topics.delete(client);
    this.server.observe(this, this.topics.size > 0);
  }

  /** Tells how many copies were sent. */
  publish(channel: Bytes, message: Bytes): number {
    let copies = deliver(this.listeners.channel.get(channel), ['message', channel, message]);
    for (const [pattern, matches] of this.matchers) {
      if (!matches(channel)) continue;
      copies += deliver(this.listeners.pattern.get(pattern), ['pmessage', pattern, channel, message]);
    }
    return copies;
  }

  publishToShard(channel: Bytes, message: Bytes): number {
    return deliver(this.listeners.shard.get(channel), ['smessage', channel, message]);
  }

  clientReset(client: Client): void {
    for (const kind of TOPIC_KINDS)
      for (const name of this.topicsOf(client, kind)) this.unsubscribe(client, kind, name);
  }
}

function deliver(clients: ReadonlySet<Client> | undefined, items: readonly Bytes[]): number {
  if (clients === undefined) return 0;
  const message = push(items);
  for (const client of clients) client.push(message);
  return clients.size;
}
