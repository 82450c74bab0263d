import type { Client } from '../client.ts';
import type { Server } from '../server.ts';
import { allClientBytes, unsentStreamBytes } from './client-buffers.ts';
import { Defragmenter } from './defragmenter.ts';
import { Fork } from './fork.ts';
import { Host, type HostSize } from './host.ts';
import { IdlePages } from './idle-pages.ts';
import { MEASURED } from './measured.ts';

/** All clients are recounted after this much traffic for each, which keeps the cost per byte constant. */
const RECOUNT_BYTES_PER_CLIENT = 1024;

/** One server's memory, from what Redis has allocated up to what its host has to hold. */
export class Memory {
  /** Keys, values and their tables. */
  dataBytes = 0;
  /** Freed space between live data. */
  holeBytes = 0;
  clientBytes = 0;
  backlogBytes = 0;
  /** The stream that replicas have yet to read, beyond the backlog. */
  replicaBytes = 0;
  peakBytes: number = MEASURED.emptyServerBytes;
  /** The forked child, while there is one. */
  child: Fork | undefined;
  readonly host: Host;
  readonly defragmenter: Defragmenter;
  private readonly server: Server;
  private readonly idlePages = new IdlePages();
  private trafficAtRecount = 0;

  constructor(server: Server, hostSize: HostSize | undefined) {
    this.server = server;
    this.host = new Host(server, hostSize);
    this.defragmenter = new Defragmenter(server);
  }

  /** `used_memory`. */
  get usedBytes(): number {
    return MEASURED.emptyServerBytes + this.dataBytes + this.clientBytes + this.backlogBytes + this.replicaBytes;
  }

  /** The pages that hold anything. */
  get activeBytes(): number {
    return this.usedBytes + this.holeBytes;
  }

  /** With the allocator's own records, and the empty pages that it has not yet given back. */
  get allocatorBytes(): number {
    const recordBytes = Math.floor((this.activeBytes * MEASURED.allocatorOverheadPercent) / 100);
    return this.activeBytes + recordBytes + this.idlePages.bytesAt(this.server.nowMs);
  }

  /** The whole process, code and stacks too, whether in RAM or in swap. */
  get processBytes(): number {
    return this.allocatorBytes + MEASURED.emptyResidentBytes - MEASURED.emptyServerBytes;
  }

  /** `used_memory_rss`, which leaves out what is swapped. */
  get residentBytes(): number {
    return Math.round(this.processBytes * (1 - this.host.swappedShare));
  }

  /** What the process and its child ask of the host. */
  get demandBytes(): number {
    return this.processBytes + (this.child?.copiedBytes ?? 0);
  }

  /** Records a change of the data and of the holes in it. */
  charge(dataBytes: number, holeBytes: number): void {
    this.dataBytes += dataBytes;
    this.holeBytes += holeBytes;
    this.server.budget.usedBytes += dataBytes;
    this.pagesChanged(dataBytes + holeBytes);
    if (holeBytes > 0) this.defragmenter.consider();
  }

  /** Before a command. Between recounts the figure is off by at most a kilobyte for each client. */
  followClients(next: Client): void {
    const { stats, clients } = this.server;
    const traffic = stats.inputBytes + stats.outputBytes + next.output.length;
    if (Math.abs(traffic - this.trafficAtRecount) < clients.size * RECOUNT_BYTES_PER_CLIENT) return;
    this.trafficAtRecount = traffic;
    this.countClients();
  }

  countClients(): void {
    const before = this.replicaBytes;
    this.replicaBytes = Math.max(unsentStreamBytes(this.server) - this.backlogBytes, 0);
    this.pagesChanged(this.replicaBytes - before);
    this.chargeClients(allClientBytes(this.server) - this.clientBytes);
  }

  backlogResized(bytes: number): void {
    const growth = bytes - this.backlogBytes;
    this.backlogBytes = bytes;
    if (growth !== 0) this.pagesChanged(growth);
  }

  /** With 1 for a client that has come, and -1 for one that has gone. */
  connectionsChanged(count: 1 | -1): void {
    this.chargeClients(count * MEASURED.idleClientBytes);
    this.backlogEased();
  }

  /** A client's buffers may have emptied with no traffic to show for it. */
  backlogEased(): void {
    if (this.clientBytes + this.replicaBytes > this.server.clients.size * MEASURED.idleClientBytes) this.countClients();
  }

  /** Gives the empty pages back at once. Holes stay. */
  purge(): void {
    this.idlePages.purge();
  }

  /** From now until `endFork`, the pages that the server writes count twice against its host. */
  beginFork(): Fork {
    this.child = new Fork(this.dataBytes + this.holeBytes);
    return this.child;
  }

  endFork(): void {
    this.child = undefined;
    this.defragmenter.consider();
  }

  private chargeClients(bytes: number): void {
    this.clientBytes += bytes;
    this.pagesChanged(bytes);
  }

  private pagesChanged(bytes: number): void {
    if (bytes !== 0) this.idlePages.add(-bytes, this.server.nowMs);
    if (this.usedBytes > this.peakBytes) this.peakBytes = this.usedBytes;
    if (this.host.isFinite) this.host.checkDemand();
  }
}
