import type { Bytes } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import { InputBuffer } from '../../resp/input-buffer.ts';
import type { Process } from '../../world/process.ts';
import type { Socket } from '../../world/socket.ts';

/** A step of a conversation. It yields nothing to wait for its sockets, or a promise to stop the world for. */
export type Steps<T = void> = Generator<Promise<unknown> | undefined, T, undefined>;

/** Ends an attempt to synchronise. The message is for the log. */
export class SyncFailure extends Error {
  readonly level: 'notice' | 'warn';

  constructor(message: string, level: SyncFailure['level'] = 'warn') {
    super(message);
    this.level = level;
  }
}

const REFUSED = 'Error condition on socket for SYNC: Connection refused';
const HUNG_UP = 'Master did not respond to command during SYNC handshake';
const CUT_SHORT = 'I/O error trying to sync with MASTER: connection lost';

/** A replica's connection to its master, until the stream of commands begins. */
export class Channel extends InputBuffer {
  readonly socket: Socket;
  private connected = false;

  /** `stir` is called after anything has happened, with the number of bytes that came. */
  constructor(process: Process, port: number, stir: (bytes: number) => void) {
    super();
    this.socket = process.connect(port, () => {
      this.connected = true;
      stir(0);
    });
    this.socket.onClose = () => stir(0);
    this.socket.onData = (bytes) => {
      this.feed(bytes);
      stir(bytes.length);
    };
  }

  send(...args: Bytes[]): void {
    this.socket.send(encodeCommand(args));
  }

  *connect(): Steps {
    while (!this.connected) yield* this.more(REFUSED);
  }

  /** Empty lines only show that the master is alive. */
  *line(): Steps<Bytes> {
    for (;;) {
      const end = this.find('\n');
      if (end < 0) yield* this.more(HUNG_UP);
      else {
        const line = this.take(end + 1 - this.at).trimEnd();
        if (line !== '') return line;
      }
    }
  }

  *bytes(count: number): Steps<Bytes> {
    while (!this.has(count)) yield* this.more(CUT_SHORT);
    return this.take(count);
  }

  /** The master sends nothing after the mark until it is told to. */
  *bytesUntil(mark: Bytes): Steps<Bytes> {
    while (!(this.has(Math.max(this.bufferedBytes, mark.length)) && this.text.endsWith(mark)))
      yield* this.more(CUT_SHORT);
    return this.rest().slice(0, -mark.length);
  }

  rest(): Bytes {
    const count = this.bufferedBytes;
    this.has(count);
    return this.take(count);
  }

  private *more(complaint: string): Steps {
    if (!this.socket.open) throw new SyncFailure(complaint);
    yield;
  }

  private take(count: number): Bytes {
    this.at += count;
    return this.text.slice(this.at - count, this.at);
  }
}
