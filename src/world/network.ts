import type { Clock } from './clock.ts';
import { Fifo } from './fifo.ts';
import type { Process } from './process.ts';
import { Socket, type Wire } from './socket.ts';

interface Listener {
  readonly process: Process;
  readonly accept: (socket: Socket) => void;
}

/** The way between two hosts. */
interface Link {
  cut: boolean;
  extraDelayUs: number;
  /** Streams with bytes that the cut holds back. */
  stalled: (() => void)[];
}

const FIRST_CLIENT_PORT = 50000;

/**
 * TCP between processes. A port names one listener in the whole world, so that every address can read 127.0.0.1;
 * hosts exist only to say who is cut off from whom.
 */
export class Network {
  private readonly clock: Clock;
  readonly latencyUs: number;
  private readonly listeners = new Map<number, Listener>();
  private readonly links = new Map<string, Link>();
  private connectionsMade = 0;

  constructor(clock: Clock, latencyUs: number) {
    this.clock = clock;
    this.latencyUs = latencyUs;
  }

  listen(process: Process, port: number, accept: (socket: Socket) => void): void {
    if (this.listeners.has(port)) throw new Error(`Port ${port} is already in use`);
    this.listeners.set(port, { process, accept });
  }

  stopListening(process: Process): void {
    for (const [port, listener] of this.listeners) if (listener.process === process) this.listeners.delete(port);
  }

  connect(process: Process, port: number): Socket {
    const localPort = FIRST_CLIENT_PORT + (this.connectionsMade++ % (65536 - FIRST_CLIENT_PORT));
    const near = new Socket(process, localPort, port);
    const listener = this.listeners.get(port);
    if (listener === undefined) {
      this.clock.schedule(this.clock.nowUs + 2 * this.latencyUs, () => near.arrive(null));
      return near;
    }
    const far = new Socket(listener.process, port, localPort);
    const link = this.link(process.host, listener.process.host);
    const outbound = this.wire(link);
    near.attach(far, outbound);
    far.attach(near, this.wire(link));
    outbound(() => listener.process.perform(() => listener.accept(far)));
    return near;
  }

  /** Cuts the link between two hosts. As with TCP, bytes are held back, not lost, and neither end is told. */
  partition(hostA: string, hostB: string): void {
    this.link(hostA, hostB).cut = true;
  }

  delay(hostA: string, hostB: string, extraDelayUs: number): void {
    this.link(hostA, hostB).extraDelayUs = extraDelayUs;
  }

  /** Ends every partition and delay. */
  heal(): void {
    for (const link of this.links.values()) {
      link.cut = false;
      link.extraDelayUs = 0;
      for (const retry of link.stalled.splice(0)) this.clock.schedule(this.clock.nowUs + this.latencyUs, retry);
    }
  }

  private link(hostA: string, hostB: string): Link {
    const name = hostA < hostB ? `${hostA} ${hostB}` : `${hostB} ${hostA}`;
    let link = this.links.get(name);
    if (link === undefined) {
      link = { cut: false, extraDelayUs: 0, stalled: [] };
      this.links.set(name, link);
    }
    return link;
  }

  private wire(link: Link): Wire {
    // Each event delivers the oldest packet, whichever it was scheduled for, so a changed delay cannot reorder a stream.
    const inFlight = new Fifo<() => void>();
    const deliverOldest = (): void => {
      if (link.cut) link.stalled.push(deliverOldest);
      else inFlight.shift()?.();
    };
    return (arrive) => {
      inFlight.push(arrive);
      this.clock.schedule(this.clock.nowUs + this.latencyUs + link.extraDelayUs, deliverOldest);
    };
  }
}
