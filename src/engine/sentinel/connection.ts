import type { Bytes } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import type { Reply } from '../../resp/reply.ts';
import { ReplyDecoder } from '../../resp/reply-decoder.ts';
import type { Socket } from '../../world/socket.ts';
import type { Server } from '../server.ts';
import { type Address, LOOPBACK } from './address.ts';

export type OnReply = (reply: Reply) => void;

const ignore = (): void => {};

/** A Sentinel as the client of another node. It counts as open until it is refused or closed. */
export class Connection {
  readonly openedMs: number;
  heardMs: number;
  /** Gets what no command asked for: the messages of a subscription. */
  onMessage: OnReply = ignore;
  private readonly server: Server;
  private readonly socket: Socket | undefined;
  private readonly decoder = new ReplyDecoder();
  private readonly awaited: OnReply[] = [];

  constructor(server: Server, { ip, port }: Address) {
    this.server = server;
    this.openedMs = server.nowMs;
    this.heardMs = server.nowMs;
    if (ip !== LOOPBACK) return;
    this.socket = server.process.connect(port);
    this.socket.onData = (bytes) => {
      this.receive(bytes);
      server.dispatcher.run();
    };
  }

  get open(): boolean {
    return this.socket?.open === true;
  }

  get pendingCount(): number {
    return this.open ? this.awaited.length : 0;
  }

  send(args: readonly Bytes[], onReply: OnReply = ignore): void {
    this.awaited.push(onReply);
    this.socket?.send(encodeCommand(args));
  }

  close(): void {
    this.socket?.close();
  }

  private receive(bytes: Bytes): void {
    this.heardMs = this.server.nowMs;
    const unreadable = this.decoder.tryRead(bytes, (reply) => {
      if (this.open) (this.awaited.shift() ?? this.onMessage)(reply);
    });
    if (unreadable !== undefined) this.close();
  }
}
