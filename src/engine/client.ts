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

export interface Transaction {
  readonly queue: { readonly command: Command; readonly args: readonly Bytes[] }[];
  /** A command was refused while queueing, so `EXEC` will be too. */
  doomed: boolean;
}

/** The server's side of one connection. A script or a view has one with no socket. */
export class Client {
  readonly server: Server;
  readonly id: number;
  readonly socket: Socket | undefined;
  readonly decoder = new RequestDecoder();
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
  /** No more commands are read; the socket closes once the replies so far are sent. */
  closing = false;
  /** Encoded replies not yet handed to the socket. */
  output: Bytes = '';
  private heldPushes: Reply[] = [];

  constructor(server: Server, id: number, socket?: Socket) {
    this.server = server;
    this.id = id;
    this.socket = socket;
    this.db = server.databases[0]!;
  }

  reply(reply: Reply): void {
    this.send(this.encode(reply));
  }

  send(encoded: Bytes): void {
    if (this.output.length === 0) this.server.dispatcher.willFlush(this);
    this.output += encoded;
  }

  /** Sends a message that answers no command. One caused by this client's own command follows that command's reply. */
  push(message: Reply): void {
    if (this.server.caller === this) this.heldPushes.push(message);
    else this.reply(message);
  }

  releasePushes(): void {
    if (this.heldPushes.length === 0) return;
    for (const message of this.heldPushes.splice(0)) this.reply(message);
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
  }

  closeAfterReply(): void {
    this.closing = true;
    this.server.dispatcher.willFlush(this);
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
