import type { Clock } from './clock.ts';
import { Fifo } from './fifo.ts';
import type { Process } from './process.ts';
import { Socket, type Wire } from './socket.ts';

interface Listener {
  readonly process: Process;
  readonly accept: (socket: Socket) => void;
}

export interface LinkFault {
  readonly hosts: readonly [string, string];
  cut: boolean;
  extraDelayUs: number;
}

/** The way between two hosts. */
interface Link extends LinkFault {
  /** Streams with bytes that the cut holds back, and attempts to connect. */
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
  /** Outlives the listener. */
  private readonly hostOfPort = new Map<number, string>();
  private readonly links = new Map<string, Link>();
  private connectionsMade = 0;

  constructor(clock: Clock, latencyUs: number) {
    this.clock = clock;
    this.latencyUs = latencyUs;
  }

  listen(process: Process, port: number, accept: (socket: Socket) => void): void {
    if (this.listeners.has(port)) throw new Error(`Port ${port} is already in use`);
    this.listeners.set(port, { process, accept });
    this.hostOfPort.set(port, process.host);
  }

  stopListening(process: Process): void {
    for (const [port, listener] of this.listeners) if (listener.process === process) this.listeners.delete(port);
  }

  connect(process: Process, port: number, onConnect?: () => void): Socket {
    const localPort = FIRST_CLIENT_PORT + (this.connectionsMade++ % (65536 - FIRST_CLIENT_PORT));
    const near = new Socket(process, localPort, port);
    this.dial(near, onConnect);
    return near;
  }

  /** Cuts the link between two hosts. As with TCP, bytes are held back, not lost, and neither end is told. */
  partition(hostA: string, hostB: string): void {
    this.link(hostA, hostB).cut = true;
  }

  delay(hostA: string, hostB: string, extraDelayUs: number): void {
    this.link(hostA, hostB).extraDelayUs = extraDelayUs;
  }

  isCut(hostA: string, hostB: string): boolean {
    return this.link(hostA, hostB).cut;
  }

  /** The links that are cut or slow. */
  get faults(): LinkFault[] {
    return [...this.links.values()]
      .filter(({ cut, extraDelayUs }) => cut || extraDelayUs > 0)
      .map(({ hosts, cut, extraDelayUs }) => ({ hosts, cut, extraDelayUs }));
  }

  /** Ends the partition and delay between two hosts. */
  mend(hostA: string, hostB: string): void {
    const link = this.link(hostA, hostB);
    link.cut = false;
    link.extraDelayUs = 0;
    for (const retry of link.stalled.splice(0)) this.clock.schedule(this.clock.nowUs + this.latencyUs, retry);
  }

  /** Ends every partition and delay. */
  heal(): void {
    for (const { hosts } of this.faults) this.mend(...hosts);
  }

  /** Across a cut nothing answers, not even with a refusal. An attempt given up before it heals leaves no trace. */
  private dial(near: Socket, onConnect: (() => void) | undefined): void {
    const { process, localPort, remotePort } = near;
    const link = this.link(process.host, this.hostOfPort.get(remotePort) ?? process.host);
    if (link.cut) {
      link.stalled.push(() => near.open && this.dial(near, onConnect));
      return;
    }
    const listener = this.listeners.get(remotePort);
    if (listener === undefined) {
      this.clock.schedule(this.clock.nowUs + 2 * (this.latencyUs + link.extraDelayUs), () => near.arrive(null));
      return;
    }
    const far = new Socket(listener.process, remotePort, localPort);
    const outbound = this.wire(link);
    const inbound = this.wire(link);
    outbound(() => {
      // The kernel completes the handshake, even for a frozen process.
      if (onConnect !== undefined && far.open) inbound(() => process.perform(() => near.open && onConnect()));
      listener.process.perform(() => listener.accept(far));
    });
    far.attach(near, inbound);
    near.attach(far, outbound);
  }

  private link(hostA: string, hostB: string): Link {
    const name = hostA < hostB ? `${hostA} ${hostB}` : `${hostB} ${hostA}`;
    let link = this.links.get(name);
    if (link === undefined) {
      link = { hosts: [hostA, hostB], cut: false, extraDelayUs: 0, stalled: [] };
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
