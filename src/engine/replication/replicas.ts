import type { Bytes } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import type { Client } from '../client.ts';
import { describeClient } from '../clients/describe.ts';
import { dismiss } from '../clients/dismiss.ts';
import type { PeerMessage } from '../node-facts.ts';
import type { Effect } from '../observer.ts';
import type { Server } from '../server.ts';
import { Replica } from './replica.ts';
import type { Replication } from './replication.ts';

const MULTI = encodeCommand(['MULTI']);
const EXEC = encodeCommand(['EXEC']);
const PING = encodeCommand(['ping']);
const GETACK = encodeCommand(['REPLCONF', 'GETACK', '*']);

/** The replicas that follow this server, and the stream that it sends them. */
export class Replicas {
  /** The connections that have asked for data, oldest first. */
  attached: readonly Replica[] = [];
  /** As last counted, which is at least once a second. */
  good = 0;
  /** Since when there have been none. */
  aloneSinceMs: number;
  /** Somebody has begun to read who cannot know which database is selected. */
  mustSelect = true;
  private readonly owner: Replication;
  private readonly server: Server;
  private readonly known = new WeakMap<Client, Replica>();

  constructor(owner: Replication) {
    this.owner = owner;
    this.server = owner.server;
    this.aloneSinceMs = owner.server.nowMs;
  }

  /** Without the second connections that carry a snapshot. */
  get listed(): Replica[] {
    return this.attached.filter(({ owner }) => owner === undefined);
  }

  get lagging(): Replica[] {
    return this.listed.filter(({ acknowledgedOffset }) => acknowledgedOffset !== this.owner.offset);
  }

  of(client: Client): Replica {
    if (!this.known.has(client)) this.known.set(client, new Replica(client));
    return this.known.get(client)!;
  }

  attach(replica: Replica): void {
    const { client } = replica;
    const socket = client.socket!;
    const { onData } = socket;
    client.link = 'replica';
    replica.heardMs = this.server.nowMs;
    // While it loads, a replica sends only empty lines, which are no commands.
    socket.onData = (bytes) => {
      replica.heardMs = this.server.nowMs;
      onData(bytes);
    };
    this.attached = [...this.attached, replica];
    this.countGood();
    this.owner.keepTicking();
  }

  detach(client: Client): void {
    const replica = this.of(client);
    const { log } = this.owner;
    if (client.overflowed) {
      log.warn(`Client ${describeClient(client)} scheduled to be closed ASAP for overcoming of output buffer limits.`);
    }
    log.notice(`Connection with replica ${replica.owner === undefined ? '' : '(rdbchannel) '}${replica.name} lost.`);
    this.attached = this.attached.filter((other) => other !== replica);
    if (this.attached.length === 0) this.aloneSinceMs = this.server.nowMs;
    this.countGood();
  }

  disconnectAll(): void {
    for (const { client } of this.attached) dismiss(client);
  }

  /** Adds this server's own writes to the stream. */
  write(effects: readonly Effect[]): void {
    const { history } = this.owner;
    if (history.backlog === undefined) return;
    let text = '';
    let count = 0;
    for (const { db, args, audience } of effects) {
      if (audience === 'aof') continue;
      if (this.mustSelect || db !== history.db) text += encodeCommand(['SELECT', String(db)]);
      this.mustSelect = false;
      history.db = db;
      text += encodeCommand(args);
      count++;
    }
    if (count > 0) this.feed(count > 1 ? MULTI + text + EXEC : text, 'write');
  }

  feed(bytes: Bytes, message: PeerMessage): void {
    this.owner.history.append(bytes);
    for (const replica of this.attached) if (replica.feed(bytes)) this.server.noteSent(replica.port, message);
  }

  askForAcknowledgements(): void {
    if (this.attached.length > 0 && !this.server.isReplica) this.feed(GETACK, 'heartbeat');
  }

  acknowledge(replica: Replica, offset: number, syncedOffset: number): void {
    replica.acknowledgedOffset = Math.max(replica.acknowledgedOffset, offset);
    replica.syncedOffset = Math.max(replica.syncedOffset, syncedOffset);
    if (replica.stage === 'overlapping')
      this.owner.log.notice(`Synchronization with replica ${replica.name} succeeded`);
    if (replica.stage !== 'overlapping' && replica.stage !== 'loading') return;
    replica.goOnline();
    this.countGood();
  }

  countGood(): void {
    const maxLag = this.server.settings['min-replicas-max-lag'];
    this.good = 0;
    for (const { isOnline, lagSeconds } of this.attached) if (isOnline && lagSeconds <= maxLag) this.good++;
  }

  /** Once a second. */
  tick(second: number): void {
    const { settings, pause, isReplica } = this.server;
    const pings = second % settings['repl-ping-replica-period'] === 0 && !isReplica && !pause?.forFailover;
    if (pings && this.attached.length > 0) this.feed(PING, 'heartbeat');
    for (const replica of this.attached)
      if (replica.stage === 'queued' || replica.stage === 'forked') this.reassure(replica);
    for (const replica of this.attached) {
      if (replica.oldProtocol || replica.lagSeconds <= settings['repl-timeout']) continue;
      this.owner.log.warn(
        `Disconnecting timedout replica (${replica.isOnline ? 'streaming' : 'full'} sync): ${replica.name}`,
      );
      this.server.disconnect(replica.client);
    }
    this.countGood();
  }

  /** Waiting for the master's snapshot is no reason for either end to time out. */
  private reassure(replica: Replica): void {
    replica.client.append('\n');
    replica.heardMs = this.server.nowMs;
    if (replica.owner !== undefined) replica.owner.heardMs = this.server.nowMs;
  }
}
