import { openApp } from '../apps/open-app.ts';
import { ControlError } from '../controls/control.ts';
import { isReplica } from '../nodes.ts';
import type { Run } from '../run.ts';
import type { Terminal } from '../terminal.ts';
import { currentMasters } from '../topologies/masters.ts';
import { BUDGET_SPENT, costBetween, MAX_COST_PER_INPUT, MAX_COST_PER_LAB, tooMuchAtOnce } from './budget.ts';
import { type Figures, figuresOf } from './figures.ts';
import { Generator, type Owner } from './generator.ts';
import { needsApp } from './happenings.ts';
import { KeptWrites } from './kept.ts';
import { ModelDatabase } from './model-database.ts';
import { summaryText } from './summary.ts';
import type { Workload } from './workload.ts';

export interface TrafficRun {
  /** Counts the lab's runs, from 1. */
  readonly id: number;
  readonly generator: Generator;
  readonly terminal: Terminal;
  /** Absent unless the workload's `kept` gave a number at the start. */
  readonly keptWrites: KeptWrites | undefined;
  /** Its figures when the next run of the workload began, whose writes must not count as its own. */
  final?: Figures;
}

/** All the traffic of one lab. */
export class Traffic implements Owner {
  readonly run: Run;
  readonly database: ModelDatabase;
  /** The last two runs of each workload, oldest first. */
  runs: TrafficRun[] = [];
  spent = 0;
  /** By port: the reads and writes that it has served for any client. */
  readonly served = new Map<number, number>();
  private started = 0;

  constructor(run: Run) {
    this.run = run;
    this.database = new ModelDatabase(run.world.clock);
    if (!run.hasTopology) return;
    run.nodes.observe((node) => ({
      commandRan: ({ command }) => {
        if (command.writes ? !isReplica(node) : command.flags.has('readonly'))
          this.served.set(node.port, (this.served.get(node.port) ?? 0) + 1);
      },
    }));
  }

  get running(): Generator[] {
    return this.runs.map(({ generator }) => generator).filter(({ state }) => state === 'running');
  }

  latest(name: string): TrafficRun | undefined {
    return this.runs.findLast(({ generator }) => generator.name === name);
  }

  previous({ id, generator: { name } }: TrafficRun): TrafficRun | undefined {
    return this.runs.find((other) => other.generator.name === name && other.id < id);
  }

  /** Takes the place of any run of that name. */
  async start(name: string, workload: Workload): Promise<Generator> {
    const { run } = this;
    if (this.spent >= MAX_COST_PER_LAB) throw new ControlError(BUDGET_SPENT);
    const { mix, happenings, kept } = workload;
    if (
      mix.some((request) => 'call' in request) ||
      happenings.some((each) => needsApp(run, each)) ||
      kept?.startsWith(':')
    )
      await openApp(run);
    const generator = new Generator(this, name, workload);
    const earlier = this.latest(name);
    if (earlier !== undefined) {
      earlier.generator.stop();
      earlier.final = await this.figures(earlier);
    }
    const keptWrites = kept === undefined ? undefined : await KeptWrites.fromNow(run, kept);
    this.runs = this.runs.filter((each) => each === earlier || each.generator.name !== name);
    this.runs.push({ id: ++this.started, generator, terminal: run.current, keptWrites });
    generator.start();
    return generator;
  }

  /** Throws unless that much time can pass under the running traffic, and under `next` in place of its namesake. */
  requireAffordable(durationMs: number, next?: Pick<Generator, 'name' | 'workload'>): void {
    const objection = this.objectionTo(durationMs, next);
    if (objection !== undefined) throw objection;
  }

  objectionTo(durationMs: number, next?: Pick<Generator, 'name' | 'workload'>): ControlError | undefined {
    let cost = next === undefined ? 0 : costBetween(next.workload, 0, durationMs);
    for (const { name, workload, startUs } of this.running) {
      const elapsedMs = (this.run.world.clock.nowUs - startUs) / 1000;
      if (name !== next?.name) cost += costBetween(workload, elapsedMs, elapsedMs + durationMs);
    }
    if (cost > MAX_COST_PER_INPUT) return tooMuchAtOnce(durationMs, cost);
    return cost > 0 && this.spent + cost > MAX_COST_PER_LAB ? new ControlError(BUDGET_SPENT) : undefined;
  }

  spend(cost: number): boolean {
    this.spent += cost;
    if (this.spent <= MAX_COST_PER_LAB) return true;
    for (const generator of this.running) generator.stop();
    this.run.complain(BUDGET_SPENT);
    return false;
  }

  finished({ name }: Generator): void {
    const trafficRun = this.latest(name)!;
    this.run.world.clock.pauseFor(this.report(trafficRun, trafficRun.terminal), () => {});
  }

  async report(trafficRun: TrafficRun, terminal: Terminal): Promise<void> {
    const { generator } = trafficRun;
    const masterPorts = currentMasters(this.run).map(({ port }) => port);
    terminal.report(
      summaryText(generator, await this.figures(trafficRun), this.previous(trafficRun)?.final, masterPorts),
    );
  }

  /** Over the whole run so far. Lost writes are counted now, so a crash after the run's end shows too. */
  async figures({ generator: { meter, unacknowledged }, keptWrites, final }: TrafficRun): Promise<Figures> {
    if (final !== undefined) return final;
    const figures = figuresOf([...meter.buckets, meter.open]);
    const lostWrites = await keptWrites?.countLost(figures.acknowledgedWrites!, unacknowledged);
    return lostWrites === undefined ? figures : { ...figures, lostWrites };
  }
}
