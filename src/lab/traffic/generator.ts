import type { Process } from '../../world/process.ts';
import { Random } from '../../world/random.ts';
import type { Run } from '../run.ts';
import { Attempt } from './attempt.ts';
import { bucketMsOf, COST_PER_BUCKET, happeningCost, requestCost } from './budget.ts';
import { type Occurrence, occurrenceOf } from './happenings.ts';
import type { Unacknowledged } from './kept.ts';
import { keyDraw, weightedDraw } from './keys.ts';
import { Meter } from './meter.ts';
import type { ModelDatabase } from './model-database.ts';
import type { Carrier } from './pool.ts';
import { performerOf } from './requests.ts';
import { carrierOf } from './router.ts';
import type { Happening, Workload } from './workload.ts';

/** How long the end of a run waits for a job that is still going. */
const JOB_GRACE_MS = 10_000;

export interface Owner {
  readonly run: Run;
  readonly database: ModelDatabase;
  /** False if the lab's budget is spent. Every generator has been stopped by then. */
  spend(cost: number): boolean;
  finished(generator: Generator): void;
}

/** One run of a workload, as a process of the world. */
export class Generator {
  readonly name: string;
  readonly workload: Workload;
  readonly startUs: number;
  readonly meter: Meter;
  readonly unacknowledged: Unacknowledged = new Map();
  state: 'running' | 'finished' | 'stopped' = 'running';
  private readonly owner: Owner;
  private readonly process: Process;
  private readonly random: Random;
  private readonly carrier: Carrier;
  private readonly drawKey: () => number;
  private readonly drawKind: () => number;
  private readonly kinds: readonly { cost: number; perform(attempt: Attempt, n: number): void }[];
  private readonly occurrences: readonly Occurrence[];
  private issued = 0;
  private unfinished = 0;
  private draining = false;

  /** Throws `ControlError` for a workload that cannot work. Nothing happens until `start`. */
  constructor(owner: Owner, name: string, workload: Workload) {
    const { run, database } = owner;
    this.owner = owner;
    this.name = name;
    this.workload = workload;
    this.startUs = run.world.clock.nowUs;
    this.process = run.world.spawn(`traffic ${name}`);
    this.meter = new Meter(run, database);
    const settings = { ...workload, client: workload.client ?? name };
    this.carrier = carrierOf(run, this.process, settings, () => this.meter.open.redirects++);
    // Every run of a workload asks for the same keys at the same times, so that two runs can be compared.
    this.random = new Random(run.scenario.seed, `arrivals ${name}`);
    this.drawKey = keyDraw(workload.keys, this.random);
    const setting = { run, workload, database, random: new Random(run.scenario.seed, `values ${name}`) };
    this.kinds = workload.mix.map((request) => {
      const perform = performerOf(request, setting, this.unacknowledged);
      const drawKey = request.keys === undefined ? this.drawKey : keyDraw(request.keys, this.random);
      return { cost: requestCost(request), perform: (attempt, n) => perform(attempt, n, drawKey()) };
    });
    this.drawKind = weightedDraw(workload.mix.length, (index) => workload.mix[index]!.weight, this.random);
    this.occurrences = workload.happenings.map((happening) => occurrenceOf(happening, this.process, setting));
  }

  /** The latest that a run with a duration can end, since its start. */
  get longestMs(): number {
    return this.endMs + Math.max(this.workload.timeoutMs + 1, JOB_GRACE_MS);
  }

  connectsFrom(port: number | undefined): boolean {
    return [...this.process.sockets].some(({ localPort }) => localPort === port);
  }

  private get endMs(): number {
    return this.workload.durationMs ?? Number.POSITIVE_INFINITY;
  }

  start(): void {
    const { rate, mix, bursts, happenings, durationMs } = this.workload;
    if (rate > 0 && mix.length > 0) this.arrivals(0, 1000 / rate, Math.round((rate * this.endMs) / 1000));
    for (const { atMs, requests, overMs } of bursts) this.arrivals(atMs, overMs / requests, requests);
    for (const [index, happening] of happenings.entries()) this.repeat(happening, this.occurrences[index]!);
    this.sample(1);
    if (durationMs === undefined) return;
    // A microsecond late, so that what is due at the very end still happens.
    this.at(durationMs + 0.001, () => {
      this.draining = true;
      this.finishIfIdle();
    });
    this.at(this.longestMs, () => this.finish());
  }

  stop(): void {
    this.end('stopped');
  }

  private at(timeMs: number, action: () => void): void {
    this.process.after(this.startUs + Math.round(timeMs * 1000) - this.process.clock.nowUs, action);
  }

  /** Each request comes at a random moment of its own slot, so the rate is exact and the gaps still vary. */
  private arrivals(fromMs: number, slotMs: number, count: number): void {
    const schedule = (index: number): void => {
      if (index >= count) return;
      this.at(fromMs + (index + this.random.fraction()) * slotMs, () => {
        if (this.draining) return;
        schedule(index + 1);
        this.issue();
      });
    };
    schedule(0);
  }

  private issue(): void {
    const { cost, perform } = this.kinds[this.drawKind()]!;
    if (!this.owner.spend(cost)) return;
    const { clock } = this.process;
    const sentUs = clock.nowUs;
    this.unfinished++;
    const attempt = new Attempt(this.process, this.carrier, this.workload.timeoutMs, (ending) => {
      if (this.state === 'running') this.meter.record(ending, clock.nowUs - sentUs);
      this.settled();
    });
    perform(attempt, ++this.issued);
  }

  /** As with cron and a lock file, a job that is still going misses its next turn. */
  private repeat(happening: Happening, occur: Occurrence): void {
    const { atMs, everyMs } = happening;
    let busy = false;
    const turn = (n: number): void => {
      if (everyMs !== undefined && atMs + n * everyMs <= this.endMs) this.at(atMs + n * everyMs, () => turn(n + 1));
      if (!this.owner.spend(happeningCost(happening)) || busy) return;
      busy = true;
      this.unfinished++;
      this.owner.run.mark(this.workload.locked ? 'secret' : 'happening', happening.do);
      occur(n, this.drawKey(), () => {
        busy = false;
        this.settled();
      });
    };
    this.at(atMs, () => turn(1));
  }

  private sample(count: number): void {
    const timeMs = count * bucketMsOf(this.workload);
    this.at(timeMs, () => {
      // The last requests of a run end just after it, and a sliver of a bucket for them would be a dip in every chart.
      if (timeMs !== this.endMs) this.meter.closeBucket();
      if (this.owner.spend(COST_PER_BUCKET)) this.sample(count + 1);
    });
  }

  private settled(): void {
    this.unfinished--;
    this.finishIfIdle();
  }

  private finishIfIdle(): void {
    if (this.draining && this.unfinished === 0) this.process.after(0, () => this.finish());
  }

  private finish(): void {
    this.end('finished');
    this.owner.finished(this);
  }

  private end(state: 'finished' | 'stopped'): void {
    if (this.state !== 'running') return;
    this.state = state;
    this.meter.closeBucket();
    this.process.kill();
  }
}
