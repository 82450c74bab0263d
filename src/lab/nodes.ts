import { MemoryBudget } from '../engine/limits.ts';
import type { Observer } from '../engine/observer.ts';
import { Server, type ServerOptions } from '../engine/server.ts';
import type { World } from '../world/world.ts';

/** A place for one Redis process. Its port, host and disk outlast the process. */
export interface LabNode {
  readonly port: number;
  readonly kind: 'data' | 'sentinel';
  readonly zone: string | undefined;
  /** Replaced by a restart. A dead one stays until then. */
  server: Server;
}

export interface NodeOptions extends Omit<ServerOptions, 'port' | 'budget'> {
  readonly diskBytes?: number;
  /** Commands take their modelled time. */
  readonly delays: boolean;
}

export const hostOf = (port: number): string => `redis:${port}`;

export const isUp = ({ server }: LabNode): boolean => server.process.state !== 'dead';

export const isReplica = ({ server }: LabNode): boolean => server.replication?.masterPort !== undefined;

/** The Redis processes of one world, which share one memory budget. */
export class Nodes {
  readonly world: World;
  /** In the order of their ports. */
  readonly all: LabNode[] = [];
  private readonly options: NodeOptions;
  private readonly budget = new MemoryBudget();
  private readonly followers: ((node: LabNode) => Observer)[] = [];

  constructor(world: World, options: NodeOptions) {
    this.world = world;
    this.options = options;
  }

  get first(): LabNode {
    return this.all[0]!;
  }

  get data(): LabNode[] {
    return this.all.filter(({ kind }) => kind === 'data');
  }

  get sentinels(): LabNode[] {
    return this.all.filter(({ kind }) => kind === 'sentinel');
  }

  at(port: number | undefined): LabNode | undefined {
    return this.all.find((node) => node.port === port);
  }

  /** Its server is blank until it is booted. */
  add(port: number, kind: LabNode['kind'] = 'data', zone?: string): LabNode {
    const node = { port, kind, zone, server: this.spawn(port) };
    const { disk } = node.server.process;
    disk.capacityBytes = this.options.diskBytes ?? disk.capacityBytes;
    this.all.push(node);
    this.follow(node);
    return node;
  }

  /** Puts a blank server in the place of a dead one. */
  renew(node: LabNode): void {
    node.server = this.spawn(node.port);
    this.follow(node);
  }

  /** Follows every server, those of later nodes and restarts too. */
  observe(follower: (node: LabNode) => Observer): void {
    this.followers.push(follower);
    for (const node of this.all) node.server.observe(follower(node), true);
  }

  private spawn(port: number): Server {
    const server = new Server(this.world.spawn(hostOf(port)), { ...this.options, port, budget: this.budget });
    server.dispatcher.thread.delays = this.options.delays;
    return server;
  }

  private follow(node: LabNode): void {
    for (const follower of this.followers) node.server.observe(follower(node), true);
  }
}
