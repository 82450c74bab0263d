import type { Bytes } from '../resp/bytes.ts';
import { encodeCommand } from '../resp/encode.ts';
import type { Reply } from '../resp/reply.ts';
import { ReplyDecoder } from '../resp/reply-decoder.ts';
import type { Process } from '../world/process.ts';
import type { Socket } from '../world/socket.ts';

/** A bare client for the lab's own processes: it sends without waiting, and hands each reply on. */
export class Pipeline {
  readonly socket: Socket;
  /** Commands sent and not yet answered. */
  pending = 0;

  constructor(process: Process, port: number, onReply: (reply: Reply) => void) {
    const decoder = new ReplyDecoder();
    this.socket = process.connect(port);
    const receive = (reply: Reply): void => {
      this.pending--;
      onReply(reply);
    };
    this.socket.onData = (bytes) => decoder.read(bytes, receive);
  }

  send(commands: readonly (readonly Bytes[])[]): void {
    this.pending += commands.length;
    this.socket.send(commands.map(encodeCommand).join(''));
  }
}
