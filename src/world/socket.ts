import type { Process } from './process.ts';

/** Carries one action to the other end, after the link's delay and in order. */
export type Wire = (arrive: () => void) => void;

const ignore = (): void => {};

/** One end of a reliable, ordered byte stream. Data is a string with one character per byte. */
export class Socket {
  readonly process: Process;
  readonly localPort: number;
  readonly remotePort: number;
  onData: (bytes: string) => void = ignore;
  /** The other end closed or refused. Comes after all its data. */
  onClose: () => void = ignore;
  /** The other end has read everything sent so far. */
  onDrain: () => void = ignore;
  open = true;
  /** Sent, and not yet read by the other end. */
  unreadBytes = 0;
  private peer: Socket | undefined;
  private wire: Wire = ignore;
  private paused = false;
  private readonly inbox: (string | null)[] = [];

  constructor(process: Process, localPort: number, remotePort: number) {
    this.process = process;
    this.localPort = localPort;
    this.remotePort = remotePort;
    process.sockets.add(this);
  }

  /** Whether anything was listening when it connected. */
  get reached(): boolean {
    return this.peer !== undefined;
  }

  attach(peer: Socket, wire: Wire): void {
    this.peer = peer;
    this.wire = wire;
  }

  send(bytes: string): void {
    const { peer } = this;
    if (!this.open || peer === undefined) return;
    this.unreadBytes += bytes.length;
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
    this.paused = true;
  }

  resume(): void {
    if (!this.paused) return;
    this.paused = false;
    for (const _ of this.inbox) this.process.after(0, () => this.readOne());
  }

  /** For the network: `null` is the end of the stream. */
  arrive(bytes: string | null): void {
    if (!this.open) return;
    this.inbox.push(bytes);
    this.process.perform(() => this.readOne());
  }

  private readOne(): void {
    if (this.paused || !this.open) return;
    const bytes = this.inbox.shift();
    if (bytes === null) {
      this.release();
      this.onClose();
    } else if (bytes !== undefined) {
      this.peer?.noteRead(bytes.length);
      this.onData(bytes);
    }
  }

  private noteRead(count: number): void {
    this.unreadBytes -= count;
    if (this.unreadBytes === 0 && this.onDrain !== ignore) this.process.after(0, () => this.onDrain());
  }

  private release(): void {
    this.open = false;
    this.inbox.length = 0;
    this.process.sockets.delete(this);
  }
}
