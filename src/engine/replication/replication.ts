import type { Bytes } from '../../resp/bytes.ts';
import { errorReply, isError, type Reply } from '../../resp/reply.ts';
import type { Timer } from '../../world/process.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import type { Fields } from '../diagnostics/info-keyspace.ts';
import type { Database } from '../keyspace/database.ts';
import type { ReplicationFacts } from '../node-facts.ts';
import type { Effect, Observer } from '../observer.ts';
import { ServerLog } from '../persistence/log.ts';
import type { ReplicationRole, StreamPosition } from '../roles.ts';
import type { Server } from '../server.ts';
import { Acknowledgements } from './acknowledgements.ts';
import { factsOf, infoFields } from './describe.ts';
import { Failover } from './failover.ts';
import { Farewell } from './farewell.ts';
import { History } from './history.ts';
import { LocalExpiry } from './local-expiry.ts';
import { MasterLink } from './master-link.ts';
import { Replicas } from './replicas.ts';
import { Transfers } from './transfers.ts';

const SECOND_MS = 1000;
/** Messages reach the subscribers of replicas through the stream. In a cluster they take the bus. */
const PUBLISHERS = new Set(['publish', 'spublish']);
const DEMOTED = errorReply(
  'UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)',
);
const KEEPS_HISTORY =
  'Before turning into a replica, using my own master parameters to synthesize a cached master: I may be able to synchronize with the new master with just a partial transfer.';

/** One server's part in replication. It may follow a master, be followed by replicas, or both. */
export class Replication implements ReplicationRole, Observer {
  readonly server: Server;
  readonly log: ServerLog;
  readonly history: History;
  readonly replicas: Replicas;
  readonly transfers: Transfers;
  readonly acknowledgements = new Acknowledgements(this);
  readonly failover = new Failover(this);
  readonly shutdown = new Farewell(this);
  link: MasterLink | undefined;
  /** A replica's history describes its data, so it is worth asking to go on from there. */
  resumable = false;
  /** When a replica lost a working link, until it has one again. */
  downSinceMs: number | undefined;
  /** How much of the stream a replica's append-only file has synced. */
  syncedOffset: number | undefined;
  /** The most of the stream that has gathered during a full synchronisation. */
  peakGatheredBytes = 0;
  /** Whose command made the effects that come next. */
  private writer: Client | undefined;
  private timer: Timer | undefined;

  constructor(server: Server) {
    this.server = server;
    this.log = server.feature(ServerLog);
    this.history = new History(server);
    this.replicas = new Replicas(this);
    this.transfers = new Transfers(this);
    server.replication = this;
    server.observe(this, true);
    const [host, port] = server.settings.replicaof.split(' ');
    if (port !== undefined) this.follow(Number(port), host);
  }

  get masterPort(): number | undefined {
    return this.link?.port;
  }

  get offset(): number {
    return this.history.offset;
  }

  get outOfTouchMs(): number | undefined {
    const sinceMs = this.link?.state === 'connected' ? this.link.heardMs : this.downSinceMs;
    return sinceMs === undefined ? undefined : this.server.nowMs - sinceMs;
  }

  get goodReplicas(): number {
    return this.replicas.good;
  }

  get withholdsData(): boolean {
    return (
      this.link !== undefined && this.link.state !== 'connected' && !this.server.settings['replica-serve-stale-data']
    );
  }

  get position(): StreamPosition | undefined {
    const { id, offset, db, backlog } = this.history;
    return (this.link === undefined ? backlog !== undefined : this.resumable) ? { id, offset, db } : undefined;
  }

  get facts(): ReplicationFacts {
    return factsOf(this);
  }

  get info(): Fields {
    return infoFields(this);
  }

  follow(port: number, host: Bytes = '127.0.0.1'): void {
    const { server } = this;
    const wasMaster = this.link === undefined;
    server.flushEffects();
    server.settings.replicaof = '';
    this.link?.hangUp();
    this.link = new MasterLink(this, host, port);
    server.settings.replicaof = `${host} ${port}`;
    if (!server.ready) return;
    this.unblockAll();
    if (wasMaster) {
      this.resumable = true;
      this.log.notice(KEEPS_HISTORY);
    }
    server.announce({ kind: 'became-replica', text: `REPLICAOF ${host}:${port} enabled`, aboutPort: port });
    this.connect();
  }

  promote(): void {
    const { server, history, replicas, link } = this;
    if (link === undefined) return;
    server.flushEffects();
    this.link = undefined;
    server.settings.replicaof = '';
    link.hangUp();
    this.forgetMaster();
    history.branch();
    this.log.notice(
      `Setting secondary replication ID to ${history.parentId}, valid up to offset: ${history.offset + 1}. New replication ID is ${history.id}`,
    );
    // They learn the new id when they come back.
    replicas.disconnectAll();
    replicas.mustSelect = true;
    replicas.aloneSinceMs = server.nowMs;
    this.downSinceMs = undefined;
    server.expiry.expect(server.nowMs);
    server.announce({ kind: 'became-master', text: 'MASTER MODE enabled' });
  }

  /** The data no longer matches the stream, for this server and for those that follow it. */
  discardHistory(): void {
    this.forgetMaster();
    this.replicas.disconnectAll();
    this.history.disown();
  }

  restore(position: StreamPosition, removals: readonly Effect[]): void {
    this.history.adopt(position);
    if (this.link !== undefined) {
      this.resumable = true;
      return;
    }
    // Replicas may have had writes that came after the snapshot, so what follows it now is another stream.
    this.history.branch();
    for (const removal of removals) this.replicas.write([removal]);
  }

  start(): void {
    if (this.resumable) this.log.notice(KEEPS_HISTORY);
    if (this.link === undefined) this.keepTicking();
    else this.connect();
  }

  settingsChanged(): void {
    this.history.trim();
    this.replicas.countGood();
    this.keepTicking();
  }

  applied(master: Client, args: readonly Bytes[]): void {
    this.link?.applied(master, args);
  }

  /** Something has changed that a waiting command may depend on. */
  review(): void {
    this.acknowledgements.review();
    this.failover.review();
    this.shutdown.review();
  }

  /** Sets the one timer: for the next second while there are peers, and otherwise for the end of the backlog. */
  keepTicking(): void {
    const { server } = this;
    const hasPeers = this.link !== undefined || this.replicas.attached.length > 0;
    const dueMs = Math.max(hasPeers ? 0 : this.backlogEndMs, server.nowMs);
    this.timer?.cancel();
    if (dueMs === Number.POSITIVE_INFINITY) return;
    const second = Math.floor((dueMs - server.startedMs) / SECOND_MS) + 1;
    this.timer = server.after((server.startedMs + second * SECOND_MS - server.nowMs) * 1000, () => this.tick(second));
  }

  commandRan(call: Call, reply: Reply): void {
    const { server } = this;
    this.writer = server.caller;
    if (isError(reply)) {
      if (call.client.link === 'master') this.link?.commandFailed(call, reply.text);
    } else if (PUBLISHERS.has(call.command.name) && server.mode === undefined) {
      const isWanted = server.effectAudience === 'all' || server.effectAudience === 'replicas';
      if (isWanted) server.propagate(call.db, call.args, 'replicas');
    }
  }

  effects(effects: readonly Effect[]): void {
    if (this.link !== undefined) return;
    this.replicas.write(effects);
    if (this.writer !== undefined) this.acknowledgements.noteWrite(this.writer);
  }

  keyEvent(db: Database, key: Bytes): void {
    const { call } = this.server.dispatcher.thread;
    if (this.link === undefined || !call?.command.writes || call.client.link === 'master') return;
    this.server.feature(LocalExpiry).note(db, key);
  }

  appendOnlyChanged(isSynced: boolean): void {
    if (this.link !== undefined) this.syncedOffset = isSynced ? this.offset : undefined;
    if (this.acknowledgements.anyOver) this.server.after(0, () => this.acknowledgements.review());
  }

  beforeReplies(): void {
    this.writer = undefined;
    this.acknowledgements.askIfNeeded();
  }

  clientReset(client: Client): void {
    if (this.server.process.state === 'dead') return;
    this.acknowledgements.forget(client);
    if (client === this.link?.client) this.link.reconnect();
    else if (client.link === 'replica') {
      this.replicas.detach(client);
      this.shutdown.review();
    }
  }

  private forgetMaster(): void {
    if (this.resumable) this.log.notice('Discarding previously cached master state.');
    this.resumable = false;
    this.syncedOffset = undefined;
  }

  private connect(): void {
    this.link!.dial();
    this.keepTicking();
  }

  private get backlogEndMs(): number {
    const ttlSeconds = this.server.settings['repl-backlog-ttl'];
    const isKept = ttlSeconds === 0 || this.history.backlog === undefined;
    return isKept ? Number.POSITIVE_INFINITY : this.replicas.aloneSinceMs + ttlSeconds * SECOND_MS;
  }

  private tick(second: number): void {
    const { server, link, replicas } = this;
    link?.tick();
    replicas.tick(second);
    this.transfers.startIfDue();
    if (link !== undefined) server.feature(LocalExpiry).sweep();
    else if (replicas.attached.length === 0 && server.nowMs > this.backlogEndMs) {
      this.history.disown();
      const seconds = server.settings['repl-backlog-ttl'];
      this.log.notice(`Replication backlog freed after ${seconds} seconds without connected replicas.`);
    }
    this.keepTicking();
  }

  /** What they wait for is no longer this server's to give. */
  private unblockAll(): void {
    const { clients, blocking } = this.server;
    for (const client of clients.values()) {
      if (client.blocked === undefined || client.blocked.call.backgroundUs > 0) continue;
      blocking.interrupt(client, DEMOTED);
      client.closeAfterReply();
    }
  }
}
