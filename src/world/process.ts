import type { Clock } from './clock.ts';
import type { Disk } from './disk.ts';
import { Fifo } from './fifo.ts';
import type { Network } from './network.ts';
import type { Random } from './random.ts';
import type { Socket } from './socket.ts';

export interface Timer {
  cancel(): void;
}

/** What a process can reach. Its random stream is its own, so that no process disturbs another's draws. */
export interface Surroundings {
  readonly name: string;
  readonly host: string;
  readonly clock: Clock;
  readonly network: Network;
  readonly disk: Disk;
  readonly random: Random;
}

/** Something that runs in the world. Its timers and sockets go through it, so that a kill or a freeze stops them all. */
export class Process implements Surroundings {
  readonly name: string;
  readonly host: string;
  readonly clock: Clock;
  readonly network: Network;
  readonly disk: Disk;
  readonly random: Random;
  readonly sockets = new Set<Socket>();
  state: 'running' | 'frozen' | 'dead' = 'running';
  private readonly held = new Fifo<() => void>();
  /** What ends the present `occupy`. It comes before anything held. */
  private finish: (() => void) | undefined;
  private busyUntilUs = 0;

  constructor({ name, host, clock, network, disk, random }: Surroundings) {
    this.name = name;
    this.host = host;
    this.clock = clock;
    this.network = network;
    this.disk = disk;
    this.random = random;
  }

  after(delayUs: number, run: () => void): Timer {
    let cancelled = false;
    const event = this.clock.schedule(this.clock.nowUs + delayUs, () =>
      this.perform(() => {
        // It may have come due during a freeze, and been cancelled by an earlier held action.
        if (!cancelled) run();
      }),
    );
    return {
      cancel: () => {
        cancelled = true;
        this.clock.cancel(event);
      },
    };
  }

  /** Runs `action` as this process: at once, in its turn if it is busy or frozen, never if it is dead. */
  perform(action: () => void): void {
    if (this.state === 'running' && this.finish === undefined && this.held.size === 0) action();
    else if (this.state !== 'dead') this.held.push(action);
  }

  /** Keeps the process from doing anything else for that long, then calls `finish`. It must not be busy already. */
  occupy(durationUs: number, finish: () => void): void {
    this.finish = finish;
    this.busyUntilUs = this.clock.nowUs + durationUs;
    this.clock.schedule(this.busyUntilUs, this.catchUp);
  }

  listen(port: number, accept: (socket: Socket) => void): void {
    this.network.listen(this, port, accept);
  }

  /** Bytes may be sent at once. If nothing listens there, the socket closes. `onConnect` comes a round trip later. */
  connect(port: number, onConnect?: () => void): Socket {
    return this.network.connect(this, port, onConnect);
  }

  freeze(): void {
    if (this.state === 'running') this.state = 'frozen';
  }

  thaw(): void {
    if (this.state !== 'frozen') return;
    this.state = 'running';
    this.clock.schedule(this.clock.nowUs, this.catchUp);
  }

  kill(): void {
    this.state = 'dead';
    this.held.clear();
    this.network.stopListening(this);
    for (const socket of [...this.sockets]) socket.close();
  }

  // One event for each held action, since any of them may pause the world to load code.
  private readonly catchUp = (): void => {
    if (this.state !== 'running' || this.clock.nowUs < this.busyUntilUs) return;
    const action = this.finish ?? this.held.shift();
    this.finish = undefined;
    try {
      action?.();
    } finally {
      if (this.finish === undefined && this.held.size > 0) this.clock.schedule(this.clock.nowUs, this.catchUp);
    }
  };
}
