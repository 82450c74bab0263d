import type { Call } from '../call.ts';
import type { Server } from '../server.ts';

/** The memory that a machine has for one server and its forked child. */
export interface HostSize {
  readonly ramBytes: number;
  readonly swapBytes: number;
}

/** More than the `MemoryBudget` lets any server take. */
const PLENTY: HostSize = { ramBytes: 16 * 1024 ** 3, swapBytes: 0 };
/** Reading one page back from a cloud disk. An assumption, not a measurement. */
const PAGE_FAULT_US = 500;
/** A key's entry, name and value. */
const PAGES_PER_COMMAND = 3;
const ELEMENTS_PER_PAGE = 64;

/** What happens when a server outgrows its machine: first it waits for swap, and then the kernel kills it. */
export class Host {
  readonly size: HostSize;
  readonly isFinite: boolean;
  private readonly server: Server;
  private doomed = false;

  constructor(server: Server, size = PLENTY) {
    this.server = server;
    this.size = size;
    this.isFinite = size !== PLENTY;
    if (size.swapBytes > 0) server.dispatcher.thread.surchargeUs = (call) => this.swapDelayUs(call);
  }

  /** From 0 to 1. */
  get swappedShare(): number {
    return Math.max(1 - this.size.ramBytes / this.server.memory.demandBytes, 0);
  }

  checkDemand(): void {
    const { server, size } = this;
    const { demandBytes } = server.memory;
    if (demandBytes > size.ramBytes + size.swapBytes && !this.doomed) this.kill(demandBytes);
  }

  /** Each page that a command needs is as likely as any other to be in swap. */
  private swapDelayUs({ command, work }: Call): number {
    const expected = this.swappedShare * (PAGES_PER_COMMAND + work / ELEMENTS_PER_PAGE);
    if (expected === 0 || !(command.writes || command.flags.has('readonly'))) return 0;
    return Math.floor(expected + this.server.random.fraction()) * PAGE_FAULT_US;
  }

  /** The command that is running gets no reply and is the last. */
  private kill(demandBytes: number): void {
    const { server } = this;
    this.doomed = true;
    for (const client of server.clients.values()) client.drop();
    server.process.after(0, () => {
      server.process.kill();
      for (const observer of server.observers) observer.killedForMemory?.(demandBytes, this.size);
    });
  }
}
