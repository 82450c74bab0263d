import { once } from 'node:events';
import { type AddressInfo, createServer, type Server as Listener, type Socket as RealSocket } from 'node:net';
import type { Process } from '../world/process.ts';
import type { Socket } from '../world/socket.ts';
import type { World } from '../world/world.ts';
import { WallClock } from './bridge-clock.ts';

/** A real client is not read from while the world leaves this much of its input unread. */
const MAX_UNREAD_INPUT_BYTES = 1024 * 1024;

/** Lets real TCP clients into a world, and runs that world on the wall clock. */
export class Bridge {
  private readonly clock: WallClock;
  /** The process that stands for all real clients. */
  private readonly outside: Process;
  private readonly onFault: (error: unknown) => void;
  private readonly listeners = new Map<number, Listener>();
  private readonly connections = new Set<RealSocket>();
  /** Clients that came before `open`. */
  private early: (() => void)[] | undefined = [];

  /** The world must have nothing scheduled yet. Until `open`, its clock is the caller's to run. */
  constructor(world: World, onFault: (error: unknown) => void) {
    this.clock = new WallClock(world.clock, onFault);
    this.outside = world.spawn('outside');
    this.onFault = onFault;
  }

  /** Joins a real port to the world's port of the same number, and gives that number. Port 0 takes any free one. */
  async listen(host: string, port: number): Promise<number> {
    const listener = createServer({ allowHalfOpen: true, noDelay: true });
    await once(listener.listen(port, host), 'listening');
    const boundPort = (listener.address() as AddressInfo).port;
    listener.on('connection', (real) => this.accept(real, boundPort)).on('error', this.onFault);
    this.listeners.set(boundPort, listener);
    return boundPort;
  }

  /** New clients of that port are refused from now on. */
  stopListening(port: number): void {
    this.listeners.get(port)?.close();
    this.listeners.delete(port);
  }

  /** Brings the world up to the wall clock, and lets clients in. */
  async open(): Promise<void> {
    await new Promise<void>((resolve) => this.clock.enter(resolve));
    for (const admit of this.early ?? []) admit();
    this.early = undefined;
  }

  close(): void {
    this.clock.stop();
    for (const port of [...this.listeners.keys()]) this.stopListening(port);
    for (const real of this.connections) real.destroy();
  }

  private accept(real: RealSocket, port: number): void {
    this.connections.add(real);
    // A reset connection is an ordinary way for a client to leave, and `close` follows.
    real.on('error', () => {}).on('close', () => this.connections.delete(real));
    const admit = (): void => {
      if (!real.destroyed) relay(real, this.outside, port, this.clock);
    };
    if (this.early === undefined) admit();
    else this.early.push(admit);
  }
}

/** Carries bytes both ways. Each direction waits for its reader alone, so neither can hold up the other. */
function relay(real: RealSocket, outside: Process, port: number, clock: WallClock): void {
  // Events run in order, so every later one finds this set.
  let inner: Socket;
  clock.enter(() => {
    inner = outside.connect(port);
    inner.onData = (bytes) => {
      if (real.writable && !real.write(bytes, 'latin1')) inner.pause();
    };
    inner.onClose = () => real.destroySoon();
  });

  const send = (bytes: string): void => {
    inner.send(bytes);
    if (inner.unreadBytes <= MAX_UNREAD_INPUT_BYTES) return;
    real.pause();
    inner.onDrain = () => real.resume();
  };

  // A client that has finished writing is still owed the replies to what it wrote.
  const hangUpOnceAnswered = (): void =>
    clock.afterSettling(() => {
      if (real.writableNeedDrain) return;
      inner.close();
      real.destroySoon();
    });

  real.on('data', (chunk: Buffer) => clock.enter(() => send(chunk.toString('latin1'))));
  real.on('drain', () => {
    clock.enter(() => inner.resume());
    if (real.readableEnded) hangUpOnceAnswered();
  });
  real.on('end', hangUpOnceAnswered);
  real.on('close', () => clock.enter(() => inner.close()));
}
