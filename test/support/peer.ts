import { bytesFromText } from '../../src/resp/bytes.ts';
import type { Reply } from '../../src/resp/reply.ts';
import { ReplyDecoder } from '../../src/resp/reply-decoder.ts';
import { splitArguments } from '../../src/resp/split.ts';

/** A reply with the very bytes that carried it. */
export interface Received {
  raw: string;
  reply: Reply;
}

export interface Connection {
  send(args: readonly string[]): void;
  receive(): Promise<Received>;
}

/** Our engine or real Redis, behind one face. */
export interface Peer {
  connect(): Connection;
  sleep(ms: number): Promise<void>;
  stop(): Promise<void>;
}

export class Inbox {
  private readonly decoder = new ReplyDecoder();
  private bytes = '';

  feed(chunk: string) {
    this.bytes += chunk;
    this.decoder.feed(chunk);
  }

  take(): Received | undefined {
    const reply = this.decoder.next();
    if (reply === undefined) return undefined;
    const length = this.bytes.length - this.decoder.bufferedBytes;
    const raw = this.bytes.slice(0, length);
    this.bytes = this.bytes.slice(length);
    return { raw, reply };
  }
}

export function words(line: string): string[] {
  const args = splitArguments(bytesFromText(line));
  if (args === undefined) throw new Error(`Unbalanced quotes: ${line}`);
  return args;
}
