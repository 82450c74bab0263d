import type { MemoryBudget } from '../../src/engine/limits.ts';
import { CONF_PATH } from '../../src/engine/persistence/conf-lines.ts';
import { startFromDisk } from '../../src/engine/persistence/start.ts';
import { Server } from '../../src/engine/server.ts';
import { World } from '../../src/world/world.ts';
import { infoFields } from './durable.ts';
import { EngineConnection, EPOCH_MS } from './engine.ts';

/** A data node on a host of its own. */
export class Node {
  readonly world: World;
  readonly port: number;
  server!: Server;
  client!: EngineConnection;
  private readonly budget: MemoryBudget | undefined;

  constructor(world: World, port: number, budget?: MemoryBudget) {
    this.world = world;
    this.port = port;
    this.budget = budget;
  }

  get host() {
    return `node ${this.port}`;
  }

  get disk() {
    return this.world.disk(this.host);
  }

  get log() {
    return this.disk.journal.join('\n');
  }

  /** Gives the lines that say why it failed, if it did. */
  async restart(conf?: string) {
    this.server?.process.kill();
    if (conf !== undefined) this.disk.systemFiles.set(CONF_PATH, conf);
    this.server = new Server(this.world.spawn(this.host), { port: this.port, budget: this.budget });
    const failure = await startFromDisk(this.server);
    this.client = this.connect();
    return failure;
  }

  connect() {
    return new EngineConnection(this.world, this.port);
  }

  /** Gives the last reply. */
  async run(...lines: (string | string[])[]) {
    let reply: unknown;
    for (const line of lines) reply = await this.client.run(line);
    return reply;
  }

  async info(section = 'replication') {
    return infoFields(await this.run(`INFO ${section}`));
  }

  /** Full, accepted partial and refused partial synchronisations. */
  async syncs() {
    const { sync_full, sync_partial_ok, sync_partial_err } = await this.info('stats');
    return [sync_full, sync_partial_ok, sync_partial_err].map(Number);
  }
}

/** Data nodes in one world, on ports from 7001. They save nothing, and begin a full sync with no delay. */
export class Nodes {
  readonly world: World;
  private readonly budget: MemoryBudget | undefined;
  private count = 0;

  constructor(seed = 1, budget?: MemoryBudget) {
    this.world = new World({ seed, epochMs: EPOCH_MS, latencyUs: 100 });
    this.budget = budget;
  }

  async start(conf = '') {
    const node = new Node(this.world, 7001 + this.count++, this.budget);
    const failure = await node.restart(`port ${node.port}\nsave ""\nrepl-diskless-sync-delay 0\n${conf}`);
    if (failure !== undefined) throw new Error(failure.join('\n'));
    return node;
  }

  async replicaOf(master: Node, conf = '') {
    const node = await this.start(`replicaof 127.0.0.1 ${master.port}\n${conf}`);
    await this.sleep(50);
    return node;
  }

  cut(one: Node, other: Node) {
    this.world.network.partition(one.host, other.host);
  }

  async heal(thenMs = 1100) {
    this.world.network.heal();
    await this.sleep(thenMs);
  }

  async sleep(ms: number) {
    await this.world.clock.runFor(ms * 1000);
  }
}

/** A master and a replica that is in step with it. */
export async function pair(masterConf = '', replicaConf = '') {
  const nodes = new Nodes();
  const master = await nodes.start(masterConf);
  return { nodes, master, replica: await nodes.replicaOf(master, replicaConf) };
}
