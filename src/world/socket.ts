import { Fifo } from './fifo.ts';
import type { Process } from './process.ts';

/** Carries one action to the other end, after the link's delay and in order. */
export type Wire = (arrive: () => void) => void;

/** What a sender may leave unread without being told when it is read. */
const SEND_BUFFER_BYTES = 64 * 1024;

/** The host that stands for the rest of the internet. Every other one counts as the server's own machine. */
export const OUTSIDE_HOST = 'internet';

const ignore = (): void => {};

/** One end of a reliable, ordered byte stream. Data is a string with one character per byte. */
export class Socket {
  readonly process: Process;
  readonly localPort: number;
  readonly remotePort: number;
  onData: (bytes: string) => void = ignore;
  /** The other end closed or refused. Comes after all its data. */
  onClose: () => void = ignore;
  /** The other end has read everything, after more than a send buffer's worth was unread. */
  onDrain: () => void = ignore;
  open = true;
  /** Sent, and not yet read by the other end. */
  unreadBytes = 0;
  private peer: Socket | undefined;
  private wire: Wire = ignore;
  private pausedSinceUs: number | undefined;
  /** Sent before the other end was reached. */
  private early = '';
  private overflowed = false;
  private readonly inbox = new Fifo<{ readonly bytes: string | null; readonly atUs: number }>();

  constructor(process: Process, localPort: number, remotePort: number) {
    this.process = process;
    this.localPort = localPort;
    this.remotePort = remotePort;
    process.sockets.add(this);
  }

  /** Whether a listener has been found for it. */
  get reached(): boolean {
    return this.peer !== undefined;
  }

  /** Bytes are on their way, in either direction, to an end that is reading. */
  get inTransit(): boolean {
    const { peer } = this;
    if (peer === undefined || !this.open) return false;
    // Once the other end has closed, it is the news of that which is on its way.
    return !peer.open || peer.unreadBytes > 0 || (this.unreadBytes > 0 && peer.pausedSinceUs === undefined);
  }

  get fromOutside(): boolean {
    return this.peer?.process.host === OUTSIDE_HOST;
  }

  /** Since when input has been waiting for this end to go on reading. */
  get waitingSinceUs(): number | undefined {
    return this.pausedSinceUs ?? this.inbox.first?.atUs;
  }

  attach(peer: Socket, wire: Wire): void {
    this.peer = peer;
    this.wire = wire;
    const { early } = this;
    this.early = '';
    if (early !== '') this.send(early);
  }

  send(bytes: string): void {
    const { peer } = this;
    if (!this.open) return;
    if (peer === undefined) {
      this.early += bytes;
      return;
    }
    this.unreadBytes += bytes.length;
    this.overflowed ||= this.unreadBytes > SEND_BUFFER_BYTES;
    this.wire(() => peer.arrive(bytes));
  }

  /** What was already sent still arrives. */
  close(): void {
    if (!this.open) return;
    this.release();
    this.wire(() => this.peer?.arrive(null));
  }

  /** Stops reading, so that the sender's `unreadBytes` grows. */
  pause(): void {
    this.pausedSinceUs ??= this.process.clock.nowUs;
  }

  resume(): void {
    if (this.pausedSinceUs === undefined) return;
    this.pausedSinceUs = undefined;
    this.readBacklog();
  }

  /** For the network: `null` is the end of the stream. */
  arrive(bytes: string | null): void {
    if (!this.open) return;
    this.inbox.push({ bytes, atUs: this.process.clock.nowUs });
    this.process.perform(this.readOne);
  }

  private readBacklog(): void {
    if (this.inbox.size === 0 || this.pausedSinceUs !== undefined) return;
    this.process.after(0, () => {
      this.readOne();
      this.readBacklog();
    });
  }

  private readonly readOne = (): void => {
    if (this.pausedSinceUs !== undefined || !this.open) return;
    const bytes = this.inbox.shift()?.bytes;
    if (bytes === null) {
      this.release();
      this.onClose();
    } else if (bytes !== undefined) {
      this.peer?.noteRead(bytes.length);
      this.onData(bytes);
    }
  };

  private noteRead(count: number): void {
    this.unreadBytes -= count;
    if (this.unreadBytes > 0 || !this.overflowed) return;
    this.overflowed = false;
    this.process.after(0, () => this.onDrain());
  }

  private release(): void {
    this.open = false;
    this.inbox.clear();
    this.process.sockets.delete(this);
  }
}
