import { asciiLower } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { encodeCommand } from '../resp/encode.ts';
import { isError, type Reply } from '../resp/reply.ts';
import { ReplyDecoder } from '../resp/reply-decoder.ts';
import type { Process } from '../world/process.ts';
import type { Socket } from '../world/socket.ts';

export interface ConnectionListener {
  reply(reply: Reply): void;
  /** `unreadable` says what was wrong with the server's bytes, if that is why the connection ended. */
  closed(unreadable?: string): void;
}

/** One connection to a server, and what the client knows of the state that the server keeps for it. */
export class Connection {
  db = 0;
  resp3 = false;
  monitoring = false;
  /** Whether a command has been sent. */
  used = false;
  /** The commands queued since `MULTI`. */
  private transaction: (readonly Bytes[])[] | undefined;
  // Redis counts shard channels apart from channels and patterns.
  private readonly subscriptions = { plain: 0, shard: 0 };
  private readonly socket: Socket;

  constructor(process: Process, port: number, listener: ConnectionListener) {
    const decoder = new ReplyDecoder();
    this.socket = process.connect(port);
    this.socket.onClose = () => listener.closed();
    this.socket.onData = (bytes) => {
      const unreadable = decoder.tryRead(bytes, (reply) => this.open && listener.reply(reply));
      if (unreadable === undefined || !this.open) return;
      this.close();
      listener.closed(unreadable);
    };
  }

  get port(): number {
    return this.socket.remotePort;
  }

  get open(): boolean {
    return this.socket.open;
  }

  /** It closed because nothing listens on the port. */
  get refused(): boolean {
    return !this.socket.open && !this.socket.reached;
  }

  /** The server has not read all that was sent. */
  get unheard(): boolean {
    return !this.socket.reached || this.socket.unreadBytes > 0;
  }

  get inTransaction(): boolean {
    return this.transaction !== undefined;
  }

  get subscribed(): boolean {
    return this.subscriptions.plain + this.subscriptions.shard > 0;
  }

  send(args: readonly Bytes[]): void {
    this.pipeline([args]);
  }

  pipeline(commands: readonly (readonly Bytes[])[]): void {
    this.socket.send(commands.map(encodeCommand).join(''));
    this.used = true;
  }

  close(): void {
    this.socket.close();
  }

  /** Takes note of a confirmation such as `psubscribe`, which ends with the number of subscriptions left. */
  noteSubscriptions(event: string, count: number): void {
    this.subscriptions[/^s(un)?subscribe$/.test(event) ? 'shard' : 'plain'] = count;
  }

  /** Takes note of what an answered command did to the connection. */
  noteAnswer(args: readonly Bytes[], reply: Reply): void {
    const name = asciiLower(args[0]!);
    if (name === 'exec') this.endTransaction(reply);
    else if (isError(reply)) return;
    else if (name === 'reset') this.reset();
    else if (name === 'discard') this.transaction = undefined;
    else if (this.transaction !== undefined) this.transaction.push(args);
    else if (name === 'multi') this.transaction = [];
    else if (name === 'select') this.db = Number(args[1]);
    else if (name === 'hello') this.resp3 = !Array.isArray(reply);
    else if (name === 'monitor') this.monitoring = true;
  }

  private endTransaction(results: Reply): void {
    const queued = this.transaction ?? [];
    this.transaction = undefined;
    if (!Array.isArray(results)) return;
    for (const [index, args] of queued.entries()) {
      if (asciiLower(args[0]!) === 'select') this.noteAnswer(args, results[index]);
    }
  }

  private reset(): void {
    this.db = 0;
    this.resp3 = false;
    this.transaction = undefined;
    this.subscriptions.plain = 0;
    this.subscriptions.shard = 0;
  }
}
