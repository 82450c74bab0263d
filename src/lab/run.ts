import type { Localized } from '../catalog/localized.ts';
import type { Observer } from '../engine/observer.ts';
import type { Server } from '../engine/server.ts';
import type { Exchange } from '../repl/output.ts';
import type { SessionOptions } from '../repl/session.ts';
import { World } from '../world/world.ts';
import type { Application } from './apps/application.ts';
import { isCodeLine } from './apps/code-line.ts';
import { startBackground } from './background.ts';
import { Chronicle } from './chronicle.ts';
import { ControlError, clientNamed } from './controls/control.ts';
import { runControl } from './controls/index.ts';
import { CLOCK_SPENT } from './controls/wait.ts';
import { MAX_CLOCK_MS, MAX_RESTLESS_CLOCK_MS } from './duration.ts';
import { History } from './history.ts';
import { rewindTarget } from './log.ts';
import { sentenceAbout } from './naming.ts';
import { isReplica, isUp, type LabNode, Nodes } from './nodes.ts';
import { typeLine } from './pacing.ts';
import type { Input, Scenario } from './scenario.ts';
import { Screen } from './screen.ts';
import { type LabOutput, Terminal } from './terminal.ts';
import { firstPortOf } from './topology.ts';
import type { Traffic } from './traffic/traffic.ts';
import { RecentChanges } from './views/recent-changes.ts';

const LATENCY_US = 100;
const EVENTS_PER_SLICE = 50;
/** Past it, simulating restless nodes takes long enough to show progress. */
const LONG_SPAN_US = 30_000_000;
const MAX_MARK_CHARACTERS = 120;

/** A moment for charts and the debrief. A `secret` is a happening that only the debrief shows. */
export interface Mark {
  readonly atUs: number;
  readonly kind: 'input' | 'happening' | 'secret';
  readonly text: string;
  /** Its place among the chronicle's events, which may share its time. */
  readonly eventsBefore: number;
}

export interface RunOptions {
  readonly session?: SessionOptions;
  /** Record what checks ask about: every exchange, and the events on these keys. */
  readonly historyKeys?: readonly string[];
  /** The most that this lab may ever do, counted in events, commands and the elements they touch. */
  readonly maxWork?: number;
  /** Called now and then during a long input, with the share of it that is done. */
  onProgress?(share: number): void;
}

/** The lab has used up `maxWork`, and cannot go on. */
export class WorkLimitError extends Error {}

/** A `:rewind` went back into the middle of the running input, which ends there. What it set going goes on. */
export class CutShort extends Error {}

/** A scenario in motion. It only goes forward: to go back, `Lab` makes a new one and replays. */
export class Run {
  readonly scenario: Scenario;
  readonly options: RunOptions;
  readonly world: World;
  readonly nodes: Nodes;
  readonly chronicle: Chronicle;
  readonly terminals: Terminal[] = [];
  readonly screen = new Screen();
  readonly outputs: LabOutput[] = this.screen.outputs;
  /** What the setup printed. Nobody sees it but the course checker. */
  setupOutputs: readonly LabOutput[] = [];
  history: History | undefined;
  /** The terminal that lines go to. */
  current!: Terminal;
  /** Both load with their first use. */
  app: Application | undefined;
  traffic: Traffic | undefined;
  /** The source of the last `:code`. */
  sentCode: string | undefined;
  /** The last `:answer`. */
  answer: string | undefined;
  readonly marks: Mark[] = [];
  private readonly changesByPort = new Map<number, RecentChanges>();
  private handedOver = false;
  private startUs = 0;
  private commandWork = 0;
  /** Where a `:rewind` ends the running input. */
  private cutMs = Number.POSITIVE_INFINITY;

  private constructor(scenario: Scenario, options: RunOptions) {
    this.scenario = scenario;
    this.options = options;
    this.world = new World({
      seed: scenario.seed,
      epochMs: scenario.epochMs,
      latencyUs: scenario.latencyUs ?? LATENCY_US,
    });
    this.nodes = new Nodes(this.world, { host: scenario.host, diskBytes: scenario.diskBytes, delays: true });
    this.chronicle = new Chronicle(this.world.clock);
    this.nodes.observe((node) => this.changesOf(node));
    this.nodes.observe((node) => this.follow(node));
    this.nodes.observe(this.chronicle.follow);
  }

  static async start(scenario: Scenario, options: RunOptions): Promise<Run> {
    const run = new Run(scenario, options);
    await run.startNodes();
    if (scenario.app?.fixed) await run.startFixedApp();
    for (const line of scenario.setup) await run.apply(line, 1);
    run.handOver();
    return run;
  }

  /** Whole milliseconds since the setup ended. */
  get nowMs(): number {
    return Math.ceil(this.msAt(this.world.clock.nowUs));
  }

  get hasTopology(): boolean {
    return (this.scenario.topology ?? 'standalone') !== 'standalone';
  }

  /** Some node has timers that never end, so that time cannot be skipped. */
  get restless(): boolean {
    return this.hasTopology || (isUp(this.nodes.first) && isReplica(this.nodes.first));
  }

  /** Where the clock ends. */
  get lastMs(): number {
    return this.hasTopology ? MAX_RESTLESS_CLOCK_MS : MAX_CLOCK_MS;
  }

  /** The node that the current terminal is on. */
  get node(): LabNode {
    return this.nodeAt(undefined);
  }

  get server(): Server {
    return this.node.server;
  }

  /** For a view: the node that was asked for, or else the current terminal's, or else the first. */
  nodeAt(port: number | undefined): LabNode {
    return this.nodes.at(port) ?? this.nodes.at(this.current.session.port) ?? this.nodes.first;
  }

  changesOf({ port }: LabNode): RecentChanges {
    if (!this.changesByPort.has(port)) this.changesByPort.set(port, new RecentChanges());
    return this.changesByPort.get(port)!;
  }

  /** A time of the world's clock, in milliseconds since the setup ended. */
  msAt(timeUs: number): number {
    return (timeUs - this.startUs) / 1000;
  }

  mark(kind: Mark['kind'], line: string): void {
    this.marks.push({ atUs: this.world.clock.nowUs, kind, text: shortened(line), eventsBefore: this.chronicle.count });
  }

  /** For a grader: further lines go to a terminal that is not the learner's, with a fresh budget for traffic. */
  takeOver(): void {
    const listener = { output: () => {}, exchange: () => {} };
    this.current = new Terminal(0, this.world.spawn('grader'), this.nodes.first.port, listener, this.sessionOptions);
    if (this.traffic !== undefined) this.traffic.spent = 0;
  }

  /** Frees what the garbage collector cannot. The run must not be used again. */
  dispose(): void {
    this.app?.dispose();
    this.app = undefined;
  }

  /** The terminal of that number, opening it and any before it. */
  terminal(number: number): Terminal {
    const listener = {
      output: (output: LabOutput) => this.screen.add(output),
      exchange: (client: number, exchange: Exchange) => this.history?.noteExchange(client, exchange),
    };
    while (this.terminals.length < number) {
      const next = this.terminals.length + 1;
      const process = this.world.spawn(`client ${next}`);
      this.terminals.push(new Terminal(next, process, this.nodes.first.port, listener, this.sessionOptions));
    }
    return this.terminals[number - 1]!;
  }

  /** Replays one of a log's live inputs. `next` is the one after it. */
  async play({ atMs, line }: Input, next: Input | undefined): Promise<void> {
    await this.advanceTo(atMs);
    this.cutMs = (next && rewindTarget(next)) ?? Number.POSITIVE_INFINITY;
    try {
      await this.apply(line);
    } catch (error) {
      if (!(error instanceof CutShort)) throw error;
    } finally {
      this.cutMs = Number.POSITIVE_INFINITY;
    }
  }

  async apply(line: string, stepMs = this.scenario.stepMs): Promise<void> {
    this.beginInput();
    this.app?.narrator.beginInput();
    if (this.handedOver && clientNamed(line) === undefined) this.mark('input', line);
    if (isControl(line)) {
      await runControl(this, line);
      await this.advanceTo(this.nowMs);
    } else {
      await typeLine(this, line, stepMs).catch((error: unknown) => this.complainOf(error));
    }
  }

  async advanceTo(atMs: number): Promise<void> {
    const untilUs = this.startUs + Math.min(atMs, this.cutMs) * 1000;
    const { clock } = this.world;
    const spanUs = untilUs - clock.nowUs;
    const reports = spanUs > LONG_SPAN_US && this.restless;
    while (!(await clock.runUntil(untilUs, EVENTS_PER_SLICE))) {
      this.checkWork();
      if (this.screen.drain) await this.screen.drain();
      if (reports) this.options.onProgress?.(1 - (untilUs - clock.nowUs) / spanUs);
    }
    this.checkWork();
    if (this.screen.drain) await this.screen.drain();
    if (atMs > this.cutMs) throw new CutShort();
  }

  echo(line: string): void {
    this.current.show({
      kind: 'echo',
      prompt: this.current.session.prompt,
      line: isCodeLine(line) || /^\s*:conf /i.test(line) ? shortened(line) : line,
    });
  }

  complain(text: Localized): void {
    this.current.note('problem', text);
  }

  private get sessionOptions(): SessionOptions {
    return { cluster: this.scenario.followRedirects, ...this.options.session };
  }

  private follow(node: LabNode): Observer {
    const changes = this.changesOf(node);
    return {
      killedForMemory: () => {
        changes.databaseReplaced();
        const who = this.hasTopology ? `node ${node.port}` : 'the Redis server';
        this.complain({
          en: `The host ran out of memory, and the kernel's OOM killer has killed ${who}.`,
          ko: `호스트의 메모리가 바닥나 커널의 OOM killer가 ${sentenceAbout(node, '', '를').ko} 강제 종료했습니다.`,
        });
      },
      exited: () => changes.databaseReplaced(),
      commandRan: (call) => {
        this.commandWork += 1 + call.work;
      },
    };
  }

  private async startNodes(): Promise<void> {
    const { scenario, nodes } = this;
    if (this.hasTopology) {
      const { formTopology } = await import('./topologies/form.ts');
      const failure = await formTopology(nodes, scenario).catch((error: unknown) => error);
      this.chronicle.forget();
      this.current = this.terminal(1);
      if (failure !== undefined) this.complainOf(failure);
      return;
    }
    const node = nodes.add(firstPortOf('standalone'));
    this.current = this.terminal(1);
    if (scenario.conf === undefined) return;
    const { boot, storeConf } = await import('./boot.ts');
    storeConf(node, scenario.conf);
    await boot(node).catch((error: unknown) => this.complainOf(error));
  }

  private beginInput(): void {
    this.screen.beginInput();
    for (const changes of this.changesByPort.values()) changes.beginInput();
  }

  private complainOf(error: unknown): void {
    if (!(error instanceof ControlError)) throw error;
    this.complain(error.text);
  }

  private async startFixedApp(): Promise<void> {
    const { openApp } = await import('./apps/open-app.ts');
    await openApp(this).catch((error: unknown) => this.complainOf(error));
  }

  private handOver(): void {
    this.handedOver = true;
    const { scenario, options, world } = this;
    this.setupOutputs = this.outputs.splice(0);
    this.startUs = world.clock.nowUs;
    this.chronicle.setupCount = this.chronicle.count;
    if (this.hasTopology) world.clock.schedule(this.startUs + this.lastMs * 1000, () => this.complain(CLOCK_SPENT));
    this.terminal(scenario.clients);
    this.current = this.terminal(1);
    this.beginInput();
    if (options.historyKeys !== undefined) this.history = new History(this, options.historyKeys);
    for (const [index, background] of scenario.background.entries()) {
      startBackground(world.spawn(`background ${index + 1}`), background.port ?? this.nodes.first.port, background);
    }
  }

  private checkWork(): void {
    const { maxWork } = this.options;
    if (maxWork !== undefined && this.world.clock.eventsRun + this.commandWork > maxWork) {
      throw new WorkLimitError(`The inputs need more than ${maxWork} steps of work`);
    }
  }
}

function shortened(line: string): string {
  if (isCodeLine(line)) return ':code …';
  return line.length > MAX_MARK_CHARACTERS ? `${line.slice(0, MAX_MARK_CHARACTERS)}…` : line;
}

export function isControl(line: string): boolean {
  return /^[ \t]*:/.test(line);
}
