import { slotOf } from '../../../src/resp/slots.ts';
import { Random } from '../../../src/world/random.ts';
import {
  ALL_PORTS,
  DATA_PORTS,
  formCluster,
  SENTINEL_PORTS,
  startClusterNodes,
  startReplicated,
  startSentinels,
} from '../layouts.ts';
import { SimulatedStage } from '../simulated-stage.ts';
import { Actor, type Script } from './actor.ts';
import { moveSlot, order, promote } from './operator.ts';
import { Ledger, TAGS, writer } from './traffic.ts';

/** `resharding` is a cluster in which slots move and nothing fails. */
export const KINDS = ['replicated', 'sentinel', 'cluster', 'resharding'] as const;
export type Kind = (typeof KINDS)[number];

const WRITERS = 3;

/** One seed's settings, clients and faults. */
export class Schedule {
  readonly kind: Kind;
  readonly stage: SimulatedStage;
  readonly ledger = new Ledger();
  readonly ports: readonly number[];
  readonly dataPorts: readonly number[];
  readonly sentinelPorts: readonly number[];
  /** Every write is on disk before it is acknowledged, so that only replication can lose one. */
  readonly durable: boolean;
  readonly story: { atMs: number; text: string }[] = [];
  /** Their move broke off. */
  readonly brokenSlots = new Set<number>();
  slotsMoved = 0;
  private readonly killed = new Set<number>();
  private readonly random: Random;
  private readonly timeoutMs: number;
  private readonly actors: Actor[] = [];
  private mover: Actor | undefined;

  constructor(kind: Kind, seed: number) {
    this.kind = kind;
    this.stage = new SimulatedStage(seed, { delays: seed % 4 !== 0 });
    this.random = new Random(seed, kind);
    this.ports = kind === 'replicated' ? DATA_PORTS : ALL_PORTS;
    this.sentinelPorts = kind === 'sentinel' ? SENTINEL_PORTS : [];
    this.dataPorts = this.ports.filter((port) => !this.sentinelPorts.includes(port));
    this.durable = this.random.below(2) === 0;
    this.timeoutMs = this.random.pick([2000, 3000, 5000]);
  }

  get isCluster() {
    return this.dataPorts.length > DATA_PORTS.length;
  }

  async start() {
    const { stage, random, timeoutMs } = this;
    const conf = [
      this.durable ? 'appendonly yes\nappendfsync always' : random.pick(['save ""', 'save 5 1']),
      `repl-diskless-sync-delay ${random.pick([0, 1, 5])}`,
      `repl-backlog-size ${random.pick(['16kb', '1mb'])}`,
      `repl-timeout ${random.pick([15, 60])}`,
    ].join('\n');
    const quorum = random.pick([1, 2, 2]);
    this.tell(`${conf.replaceAll('\n', ', ')}; timeout ${timeoutMs} ms, quorum ${quorum}`);
    if (this.isCluster) {
      await startClusterNodes(stage, `${conf}\ncluster-node-timeout ${timeoutMs}`);
      await formCluster(stage);
    } else await startReplicated(stage, conf);
    if (this.kind === 'sentinel')
      await startSentinels(stage, { quorum, downAfterMs: timeoutMs, failoverTimeoutMs: 3 * timeoutMs });
    // Each shares a host with a server, and so its side of any partition.
    for (let index = 0; index < WRITERS; index++)
      this.employ(writer(`w${index}`, this.dataPorts, this.ledger, this.fork()), String(DATA_PORTS[index]));
  }

  async makeTrouble() {
    const { random } = this;
    for (let left = random.between(4, 12); left > 0; left--) {
      await this.stage.sleep(random.below(random.pick([200, this.timeoutMs, 3 * this.timeoutMs])));
      await random.pick(this.faults())(random.pick(this.ports));
    }
    await this.stage.sleep(random.below(3 * this.timeoutMs));
  }

  async heal() {
    this.mendNetwork();
    for (const port of this.ports) await this.revive(port);
    await this.stage.sleep(this.timeoutMs);
    this.ledger.open = false;
    await this.untilActorsEnd();
  }

  async perform(text: string, script: Script) {
    this.operate(text, script);
    await this.untilActorsEnd();
  }

  private faults(): ((port: number) => unknown)[] {
    const reshard = () => this.reshard();
    if (this.kind === 'resharding') return [reshard];
    const { random } = this;
    const command = (port: number, line: string) => this.operate(`${port}> ${line}`, order(port, ...line.split(' ')));
    const own: Record<string, ((port: number) => unknown)[]> = {
      replicated: [
        (port) => this.operate(`promote ${port} by hand`, promote(port)),
        (port) => command(port, 'FAILOVER TIMEOUT 2000'),
      ],
      sentinel: [() => this.kill(random.pick(DATA_PORTS)), () => this.partition(random.pick(DATA_PORTS))],
      cluster: [reshard, (port) => command(port, random.pick(['CLUSTER FAILOVER', 'CLUSTER FAILOVER FORCE']))],
    };
    const revive = () => this.revive(random.pick(this.ports.filter((port) => this.stateOf(port) !== 'running')));
    return [
      ...own[this.kind]!,
      (port) => this.kill(port),
      (port) => this.kill(port).then(() => this.revive(port)),
      (port) => this.freeze(port),
      (port) => this.partition(port),
      (port) => this.delay(port),
      () => this.mendNetwork(),
      revive,
      revive,
    ];
  }

  private async kill(port: number) {
    this.tell(`kill ${port}`);
    this.killed.add(port);
    await this.stage.kill(port);
  }

  private freeze(port: number) {
    this.tell(`freeze ${port}`);
    this.stage.freeze(port);
  }

  private async revive(port: number | undefined) {
    if (port === undefined) return;
    if (this.killed.delete(port)) {
      this.tell(`restart ${port}`);
      await this.stage.restart(port);
    } else if (this.stateOf(port) === 'frozen') {
      this.tell(`thaw ${port}`);
      this.stage.thaw(port);
    }
  }

  /** A clean split, or now and then one that leaves some nodes in touch with both sides. */
  private partition(port: number) {
    const { random, ports } = this;
    const near = ports.filter((other) => other === port || random.below(4) === 0);
    const clean = random.below(3) > 0;
    const far = ports.filter((other) => !near.includes(other) && (clean || random.below(2) === 0));
    this.tell(`cut ${near} from ${far}`);
    for (const one of near) for (const other of far) this.stage.world.network.partition(String(one), String(other));
  }

  private delay(port: number) {
    const delayMs = this.random.pick([20, 300, 1500]);
    const others = this.ports.filter((other) => other !== port && this.random.below(3) > 0);
    this.tell(`delay ${port} to ${others} by ${delayMs} ms`);
    for (const other of others) this.stage.world.network.delay(String(port), String(other), delayMs * 1000);
  }

  private mendNetwork() {
    this.tell('heal the network');
    this.stage.world.network.heal();
  }

  /** One move at a time, and none of a slot that was left open, as `redis-cli` would have it. */
  private reshard() {
    const slot = slotOf(this.random.pick(TAGS));
    if (this.mover?.done === false || this.brokenSlots.has(slot)) return;
    this.mover = this.operate(`move slot ${slot}`, this.countMove(slot));
  }

  private *countMove(slot: number): Script {
    const finished = yield* moveSlot(slot, this.fork());
    if (finished) this.slotsMoved++;
    else this.brokenSlots.add(slot);
    this.tell(`the move of slot ${slot} ${finished ? 'is finished' : 'broke off'}`);
  }

  private operate(text: string, script: Script) {
    this.tell(text);
    return this.employ(script, 'operator');
  }

  private employ(script: Script, host: string) {
    const actor = new Actor(this.stage.world.spawn('actor', host), script);
    this.actors.push(actor);
    return actor;
  }

  private untilActorsEnd() {
    return this.stage.until('every client has ended', () => this.actors.every(({ done }) => done));
  }

  private stateOf(port: number) {
    return this.stage.servers.get(port)!.process.state;
  }

  private fork() {
    return new Random(this.random.uint32());
  }

  private tell(text: string) {
    this.story.push({ atMs: this.stage.nowMs, text });
  }
}
