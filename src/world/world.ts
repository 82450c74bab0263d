import { Clock } from './clock.ts';
import { Disk } from './disk.ts';
import { Network } from './network.ts';
import { Process } from './process.ts';
import { Random } from './random.ts';

export interface WorldOptions {
  readonly seed: number;
  /** The Unix time at which the world begins. */
  readonly epochMs: number;
  /** The one-way delay between any two processes. */
  readonly latencyUs: number;
}

/** A deterministic place for processes: the same options and the same inputs give the same history. */
export class World {
  readonly clock: Clock;
  readonly network: Network;
  private readonly seed: number;
  private readonly disks = new Map<string, Disk>();
  private readonly starts = new Map<string, number>();

  constructor({ seed, epochMs, latencyUs }: WorldOptions) {
    this.seed = seed;
    this.clock = new Clock(epochMs);
    this.network = new Network(this.clock, latencyUs);
  }

  /** Starts a process, by default on a host of its own. Starting a name again is a restart: same disk, new random stream. */
  spawn(name: string, host = name): Process {
    const start = (this.starts.get(name) ?? 0) + 1;
    this.starts.set(name, start);
    const random = new Random(this.seed, `${name}#${start}`);
    return new Process({ name, host, clock: this.clock, network: this.network, disk: this.disk(host), random });
  }

  disk(host: string): Disk {
    const disk = this.disks.get(host) ?? new Disk(this.clock);
    this.disks.set(host, disk);
    return disk;
  }
}
