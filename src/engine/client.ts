import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { encodeReply } from '../resp/encode.ts';
import { errorReply, type Protocol, type Reply } from '../resp/reply.ts';
import { RequestDecoder } from '../resp/request-decoder.ts';
import type { Socket } from '../world/socket.ts';
import type { Blocked } from './blocking.ts';
import { withdraw } from './keyspace/client-index.ts';
import type { Database } from './keyspace/database.ts';
import { MAX_TRANSFER_BYTES, replyTooLarge } from './limits.ts';
import type { Server } from './server.ts';
import type { OutputLimit } from './settings.ts';

export interface Transaction {
  readonly queue: { readonly command: Command; readonly args: readonly Bytes[] }[];
  /** A command was refused while queueing, so `EXEC` will be too. */
  doomed: boolean;
  queuedBytes: number;
}

/** The server's side of one connection. A script or a view has one with no socket. */
export class Client {
  readonly server: Server;
  readonly id: number;
  readonly socket: Socket | undefined;
  readonly decoder = new RequestDecoder();
  readonly connectedMs: number;
  /** When bytes last came or went. */
  activeMs: number;
  lastCommand: Command | undefined;
  userName: Bytes = 'default';
  authenticated: boolean;
  db: Database;
  protocol: Protocol = 2;
  name: Bytes = '';
  transaction: Transaction | undefined;
  watched: { readonly db: Database; readonly key: Bytes }[] = [];
  watchSpoiled = false;
  blocked: Blocked | undefined;
  /** A command that was read but had to be put off. */
  deferred: Bytes[] | undefined;
  /** `CLIENT NO-TOUCH`. */
  leavesUsageAlone = false;
  /** `CLIENT NO-EVICT`. */
  sparedFromEviction = false;
  /** `CLIENT SETINFO`. */
  readonly library = { 'lib-name': '', 'lib-ver': '' };
  /** Channels, patterns and shard channels together. */
  subscriptions = 0;
  monitoring = false;
  /** What the other end is, on a connection that carries a replication stream. Neither kind gets replies. */
  link: 'master' | 'replica' | undefined;
  /** The part of the stream that is kept for a replica until it has its snapshot. */
  heldBytes = 0;
  /** Redis sends a snapshot only as fast as it is read, so one takes up no output buffer. */
  hasSnapshotToRead = false;
  /** `ASKING`: it lasts for one command, or one transaction. */
  asking = false;
  /** `READONLY`. */
  readsFromReplica = false;
  /** `CLIENT REPLY`: how many more commands go unanswered, the present one included. */
  silentCommands = 0;
  /** No more commands are read; the socket closes once the replies so far are sent. */
  closing = false;
  /** Encoded replies not yet handed to the socket. */
  output: Bytes = '';
  /** It was dropped for leaving too much unread. */
  overflowed = false;
  private heldPushes: Reply[] = [];
  private dropped = false;
  private overSoftLimitSinceMs: number | undefined;

  constructor(server: Server, id: number, socket?: Socket) {
    this.server = server;
    this.id = id;
    this.socket = socket;
    this.db = server.databases[0]!;
    this.connectedMs = this.activeMs = server.nowMs;
    this.authenticated = !server.requiresLogin;
  }

  get address(): string {
    return this.socket === undefined ? '' : `127.0.0.1:${this.socket.remotePort}`;
  }

  get mustLogIn(): boolean {
    return !this.authenticated && this.server.requiresLogin;
  }

  /** RESP2 cannot tell a message from a reply, so a subscriber may send only a few commands. */
  get onlyListens(): boolean {
    return this.subscriptions > 0 && this.protocol === 2;
  }

  get kind(): 'master' | 'replica' | 'pubsub' | 'normal' {
    return this.link ?? (this.subscriptions > 0 ? 'pubsub' : 'normal');
  }

  get unreadBytes(): number {
    return this.output.length + this.heldBytes + this.inTransitBytes;
  }

  get inTransitBytes(): number {
    return this.hasSnapshotToRead ? 0 : (this.socket?.unreadBytes ?? 0);
  }

  reply(reply: Reply): void {
    this.send(this.encode(reply));
  }

  send(encoded: Bytes): void {
    if (this.silentCommands === 0 && this.link === undefined) this.append(encoded);
  }

  /** Hands the output so far to the socket, and then these bytes, which count towards no statistic of clients. */
  sendAtOnce(bytes: Bytes = ''): void {
    if (this.dropped || this.output.length + bytes.length === 0) return;
    this.socket?.send(this.output + bytes);
    this.output = '';
  }

  /** Sends a message that answers no command. One caused by this client's own command follows that command's reply. */
  push(message: Reply): void {
    if (this.server.caller === this) this.heldPushes.push(message);
    else this.pushNow(message);
  }

  /** `CLIENT REPLY` does not silence such a message. */
  pushNow(message: Reply): void {
    this.append(this.encode(message));
    // A reader of messages cannot be slowed down by not serving it, so it has a limit whatever the settings say.
    this.enforceOutputLimit(MAX_TRANSFER_BYTES);
  }

  finishCommand(): void {
    if (this.asking && this.transaction === undefined && this.lastCommand?.name !== 'asking') this.asking = false;
    if (this.silentCommands > 0) this.silentCommands--;
    if (this.heldPushes.length === 0) return;
    for (const message of this.heldPushes.splice(0)) this.pushNow(message);
  }

  enforceOutputLimit(ceilingBytes = Number.POSITIVE_INFINITY): void {
    const { server, unreadBytes } = this;
    const limit = this.outputLimit;
    const overSoft = limit.soft > 0 && unreadBytes >= limit.soft;
    this.overSoftLimitSinceMs = overSoft ? (this.overSoftLimitSinceMs ?? server.nowMs) : undefined;
    const tooLong = overSoft && server.nowMs - this.overSoftLimitSinceMs! > limit.softSeconds * 1000;
    if (this.dropped || !(tooLong || unreadBytes >= Math.min(limit.hard || ceilingBytes, ceilingBytes))) return;
    server.stats.droppedForOutput++;
    this.overflowed = true;
    this.drop();
  }

  unwatch(): void {
    for (const { db, key } of this.watched) withdraw(db.watchers, key, this);
    this.watched = [];
    this.watchSpoiled = false;
  }

  /** Back to the state of a new connection. */
  reset(): void {
    this.server.blocking.release(this);
    this.transaction = undefined;
    this.unwatch();
    for (const observer of this.server.observers) observer.clientReset?.(this);
    this.db = this.server.databases[0]!;
    this.protocol = 2;
    this.name = '';
    this.leavesUsageAlone = false;
    this.sparedFromEviction = false;
    this.silentCommands = 0;
    this.asking = false;
    this.readsFromReplica = false;
    this.userName = 'default';
    this.authenticated = !this.server.requiresLogin;
  }

  closeAfterReply(): void {
    this.closing = true;
    this.server.dispatcher.willFlush(this);
  }

  /** Closes with nothing more sent. Unlike `Server.disconnect`, it is safe in the middle of the client's own command. */
  drop(): void {
    this.dropped = true;
    this.output = '';
    this.closeAfterReply();
  }

  /** Unlike `send`, it is never silenced. */
  append(encoded: Bytes): void {
    if (this.dropped) return;
    if (this.output.length === 0) this.server.dispatcher.willFlush(this);
    this.output += encoded;
  }

  /** A replica may always be as far behind as the backlog reaches. */
  private get outputLimit(): OutputLimit {
    const { settings, memory } = this.server;
    const { normal, pubsub, slave } = settings['client-output-buffer-limit'];
    if (this.link !== 'replica') return this.subscriptions > 0 ? pubsub : normal;
    return { ...slave, hard: slave.hard && Math.max(slave.hard, settings['repl-backlog-size'], memory.backlogBytes) };
  }

  private encode(reply: Reply): Bytes {
    try {
      const encoded = encodeReply(reply, this.protocol);
      if (encoded.length < 1024 || this.output.length + encoded.length <= MAX_TRANSFER_BYTES) return encoded;
    } catch (error) {
      // The reply was longer than any JavaScript string can be.
      if (!(error instanceof RangeError)) throw error;
    }
    return encodeReply(errorReply(replyTooLarge().message), this.protocol);
  }
}
