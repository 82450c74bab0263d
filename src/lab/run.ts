import type { Localized } from '../catalog/localized.ts';
import type { Observer } from '../engine/observer.ts';
import { Server } from '../engine/server.ts';
import type { Exchange } from '../repl/output.ts';
import type { SessionOptions } from '../repl/session.ts';
import { World } from '../world/world.ts';
import type { Application } from './apps/application.ts';
import { isCodeLine } from './apps/code-line.ts';
import { startBackground } from './background.ts';
import { ControlError, clientNamed } from './controls/control.ts';
import { runControl } from './controls/index.ts';
import { History } from './history.ts';
import { typeLine } from './pacing.ts';
import type { Scenario } from './scenario.ts';
import { type LabOutput, Terminal } from './terminal.ts';
import type { Traffic } from './traffic/traffic.ts';
import { RecentChanges } from './views/recent-changes.ts';

export const PORT = 6379;
const LATENCY_US = 100;
const EVENTS_PER_SLICE = 50;
const MAX_MARK_CHARACTERS = 120;

/** A moment for charts and the debrief. A `secret` is a happening that only the debrief shows. */
export interface Mark {
  readonly atUs: number;
  readonly kind: 'input' | 'happening' | 'secret';
  readonly text: string;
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

/** A scenario in motion. It only goes forward: to go back, `Lab` makes a new one and replays. */
export class Run {
  readonly scenario: Scenario;
  readonly options: RunOptions;
  readonly world: World;
  /** Replaced by a restart. A dead one stays until then. */
  server: Server;
  readonly terminals: Terminal[] = [];
  readonly outputs: LabOutput[] = [];
  /** What the setup printed. Nobody sees it but the course checker. */
  setupOutputs: readonly LabOutput[] = [];
  readonly changes: RecentChanges;
  history: History | undefined;
  /** The terminal that lines go to. */
  current: Terminal;
  /** Both load with their first use. */
  app: Application | undefined;
  traffic: Traffic | undefined;
  /** The source of the last `:code`. */
  sentCode: string | undefined;
  /** The last `:answer`. */
  answer: string | undefined;
  readonly marks: Mark[] = [];
  private readonly observers: Observer[] = [];
  private handedOver = false;
  private startUs = 0;
  private commandWork = 0;

  private constructor(scenario: Scenario, options: RunOptions) {
    this.scenario = scenario;
    this.options = options;
    this.world = new World({
      seed: scenario.seed,
      epochMs: scenario.epochMs,
      latencyUs: scenario.latencyUs ?? LATENCY_US,
    });
    this.server = this.newServer();
    const { disk } = this.server.process;
    disk.capacityBytes = scenario.diskBytes ?? disk.capacityBytes;
    this.changes = new RecentChanges();
    this.observe(this.changes);
    this.observe({
      killedForMemory: () => {
        this.changes.databaseReplaced();
        this.complain({
          en: "The host ran out of memory, and the kernel's OOM killer has killed the Redis server.",
          ko: '호스트의 메모리가 바닥나 커널의 OOM killer가 Redis 서버를 강제 종료했습니다.',
        });
      },
      exited: () => this.changes.databaseReplaced(),
      commandRan: (call) => {
        this.commandWork += 1 + call.work;
      },
    });
    this.current = this.terminal(1);
  }

  static async start(scenario: Scenario, options: RunOptions): Promise<Run> {
    const run = new Run(scenario, options);
    if (scenario.conf !== undefined) await run.startFromConf(scenario.conf);
    if (scenario.app?.fixed) await run.startFixedApp();
    for (const line of scenario.setup) await run.apply(line, 1);
    run.handOver();
    return run;
  }

  /** Whole milliseconds since the setup ended. */
  get nowMs(): number {
    return Math.ceil(this.msAt(this.world.clock.nowUs));
  }

  get serverIsUp(): boolean {
    return this.server.process.state !== 'dead';
  }

  /** A time of the world's clock, in milliseconds since the setup ended. */
  msAt(timeUs: number): number {
    return (timeUs - this.startUs) / 1000;
  }

  /** Follows the server, and each that a restart puts in its place. */
  observe(observer: Observer): void {
    this.observers.push(observer);
    this.server.observe(observer, true);
  }

  killServer(): void {
    this.server.process.kill();
    this.changes.databaseReplaced();
  }

  /** The old one must be dead. Its `MemoryBudget` goes with it. */
  restartServer(): void {
    this.server = this.newServer();
    this.history?.incidents.add('restart');
  }

  mark(kind: Mark['kind'], line: string): void {
    this.marks.push({ atUs: this.world.clock.nowUs, kind, text: shortened(line) });
  }

  /** For a grader: further lines go to a terminal that is not the learner's, with a fresh budget for traffic. */
  takeOver(): void {
    const listener = { output: () => {}, exchange: () => {} };
    this.current = new Terminal(0, this.world.spawn('grader'), PORT, listener);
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
      output: (output: LabOutput) => this.outputs.push(output),
      exchange: (client: number, exchange: Exchange) => this.history?.noteExchange(client, exchange),
    };
    while (this.terminals.length < number) {
      const next = this.terminals.length + 1;
      this.terminals.push(new Terminal(next, this.world.spawn(`client ${next}`), PORT, listener, this.options.session));
    }
    return this.terminals[number - 1]!;
  }

  async apply(line: string, stepMs = this.scenario.stepMs): Promise<void> {
    this.changes.beginInput();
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
    const untilUs = this.startUs + atMs * 1000;
    while (!(await this.world.clock.runUntil(untilUs, EVENTS_PER_SLICE))) this.checkWork();
    this.checkWork();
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

  private newServer(): Server {
    const server = new Server(this.world.spawn(`redis:${PORT}`), { port: PORT, host: this.scenario.host });
    server.dispatcher.thread.delays = true;
    for (const observer of this.observers) server.observe(observer, true);
    return server;
  }

  private async startFromConf(conf: string): Promise<void> {
    const { boot, storeConf } = await import('./boot.ts');
    storeConf(this, conf);
    await boot(this).catch((error: unknown) => this.complainOf(error));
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
    this.terminal(scenario.clients);
    this.current = this.terminal(1);
    this.changes.beginInput();
    if (options.historyKeys !== undefined) this.history = new History(this, options.historyKeys);
    for (const [index, background] of scenario.background.entries()) {
      startBackground(world.spawn(`background ${index + 1}`), PORT, background);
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
