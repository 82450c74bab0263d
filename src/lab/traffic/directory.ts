import { isError, plainReply } from '../../resp/reply.ts';
import type { Process } from '../../world/process.ts';
import { type Exchange, Pool, type PoolSettings } from './pool.ts';
import type { Ask, Shard, Survey } from './shards.ts';

/** For one node to answer, before the next is asked. */
const PATIENCE_US = 500_000;
/** Between two rounds of asking, however many requests fail meanwhile. */
const REST_US = 100_000;

/** What a client library knows of the servers. It learns only by asking them. */
export class Directory {
  shards: readonly Shard[] = [];
  private readonly process: Process;
  private readonly survey: Survey;
  private readonly settings: PoolSettings;
  /** Whom to ask, in order. Whoever fails goes to the back. */
  private readonly ports: number[];
  private readonly pools = new Map<number, Pool>();
  private waiting: (() => void)[] = [];
  private busy = false;
  private restsUntilUs = 0;

  constructor(process: Process, ports: readonly number[], survey: Survey, settings: PoolSettings) {
    this.process = process;
    this.ports = [...ports];
    this.survey = survey;
    this.settings = { ...settings, connections: 1, leakEvery: undefined };
  }

  /** Asks one node after another until one knows. `done` comes then, or when none did. */
  refresh(done?: () => void): void {
    if (done !== undefined) this.waiting.push(done);
    if (this.busy) return;
    this.busy = true;
    this.process.after(Math.max(this.restsUntilUs - this.process.clock.nowUs, 0), () =>
      this.consult(this.ports.length),
    );
  }

  /** A node that has just let a request down may well be the one with a stale view. */
  distrust(port: number): void {
    if (this.ports.includes(port)) this.ports.push(...this.ports.splice(this.ports.indexOf(port), 1));
  }

  private consult(left: number): void {
    const port = this.ports[0]!;
    const pool = this.pools.get(port) ?? new Pool(this.process, port, this.settings);
    this.pools.set(port, pool);
    let exchange: Exchange;
    const found = (shards: readonly Shard[]): void => {
      timer.cancel();
      if (shards.length > 0) this.shards = shards;
      else this.distrust(port);
      if (shards.length > 0 || left === 1) this.finish();
      else this.consult(left - 1);
    };
    const timer = this.process.after(PATIENCE_US, () => {
      pool.abandon(exchange);
      found([]);
    });
    const ask: Ask = (args, next) => {
      exchange = { commands: [args], done: (reply) => (isError(reply) ? found([]) : next(plainReply(reply))) };
      pool.send(exchange);
    };
    this.survey(ask, port, found);
  }

  private finish(): void {
    const { waiting } = this;
    this.waiting = [];
    this.busy = false;
    this.restsUntilUs = this.process.clock.nowUs + REST_US;
    for (const done of waiting) done();
  }
}
