import { compileApplication } from '../../sandbox/compile.ts';
import { CodeError } from '../../sandbox/failure.ts';
import type { Outcome } from '../../sandbox/instance.ts';
import { Machine } from '../../sandbox/machine.ts';
import type { Process } from '../../world/process.ts';
import { ControlError } from '../controls/control.ts';
import type { Run } from '../run.ts';
import type { AppSettings } from '../scenario.ts';
import { type Breakdown, explainBreakdown, MAX_STEPS_PER_CALL } from './breakdown.ts';
import type { TypedCall } from './call-syntax.ts';
import { Fleet } from './fleet.ts';
import { Narrator } from './narrator.ts';
import type { Interruption, Step } from './step.ts';

const FLOOD_WINDOW_US = 1_000_000;

/** Machines of labs that have ended. Making one takes about 100 ms, which every undo would otherwise pay. */
const spareMachines: Machine[] = [];

interface OpenCall {
  readonly narrated: boolean;
  /** Without an outcome, the instance died first. */
  readonly done: (outcome: Outcome | undefined) => void;
}

/** What is known of one instance since it was started. */
class Life {
  readonly calls = new Set<OpenCall>();
  narratedCalls = 0;
  windowStartUs = 0;
  stepsInWindow = 0;
}

/** The scenario's application in an interactive lab. Whatever its code does ends in a note, and the lab goes on. */
export class Application {
  fleet!: Fleet;
  readonly narrator: Narrator;
  readonly queries = { reads: 0, writes: 0 };
  /** Why the code last failed, until it is deployed again. */
  breakdown: Breakdown | undefined;
  callsMade = 0;
  private readonly run: Run;
  private readonly machines: Machine[];
  private readonly lives = new Map<string, Life>();
  private module: string | undefined;

  private constructor(run: Run, machines: Machine[]) {
    this.run = run;
    this.machines = machines;
    this.narrator = new Narrator(run.current);
  }

  static async create(run: Run, { instances, database }: AppSettings): Promise<Application> {
    const machines: Machine[] = [];
    while (machines.length < instances) machines.push(spareMachines.pop() ?? (await Machine.create()));
    const app = new Application(run, machines);
    app.fleet = await Fleet.create(run.world, {
      machines,
      database,
      traced: false,
      tap: (step, when) => (when === 'before' ? app.tap(step) : undefined),
      onAnswer: (name) => app.narrator.heard(name),
      onLog: (name, level, text) => app.narrator.log(name, level, text),
      onFailure: (name, failure) => app.fail(name, failure),
    });
    if (app.fleet.database) app.fleet.database.onQuery = ({ writes }) => app.queries[writes ? 'writes' : 'reads']++;
    return app;
  }

  get living(): string[] {
    return this.fleet.names.filter((name) => this.lives.has(name));
  }

  /** Turns of the living instances' event loops. */
  get turns(): number {
    return this.living.reduce((sum, name) => sum + this.fleet.instances.get(name)!.turns, 0);
  }

  get loaded(): boolean {
    return this.living.every((name) => this.fleet.instances.get(name)!.exports !== undefined);
  }

  /** Replaces every instance. Code that does not parse leaves none running, so that no call reaches the old code. */
  async deploy(source: string): Promise<void> {
    for (const name of this.living) this.kill(name);
    this.module = undefined;
    this.breakdown = undefined;
    try {
      this.module = compileApplication(source);
    } catch (error) {
      if (!(error instanceof CodeError)) throw error;
      this.breakdown = error.failure;
    }
    for (const name of this.fleet.names) await this.start(name);
  }

  async start(name: string): Promise<void> {
    if (this.module === undefined) throw refusal(this.breakdown!);
    this.kill(name);
    const index = this.fleet.names.indexOf(name);
    if (this.machines[index]!.broken) this.machines[index] = await Machine.create();
    this.lives.set(name, new Life());
    this.fleet.start(name, this.module);
  }

  kill(name: string): void {
    const life = this.lives.get(name);
    this.lives.delete(name);
    this.narrator.forget(name);
    this.processOf(name)?.kill();
    for (const { done } of life?.calls ?? []) done(undefined);
  }

  processOf(name: string): Process | undefined {
    return this.fleet.instances.get(name)?.process;
  }

  /** Throws unless the function could be called, on this instance or else on any. */
  requireCallable({ instance, name }: Pick<TypedCall, 'instance' | 'name'>): void {
    const target = instance ?? this.living[0] ?? 'A';
    if (this.living.length === 0 && this.breakdown !== undefined) throw refusal(this.breakdown);
    if (!this.lives.has(target)) {
      throw new ControlError({
        en: `Instance ${target} is not running. :restart ${target} starts it.`,
        ko: `인스턴스 ${target}가 실행 중이 아닙니다. :restart ${target}로 시작할 수 있습니다.`,
      });
    }
    const { exports } = this.fleet.instances.get(target)!;
    if (exports === undefined || exports.includes(name)) return;
    throw new ControlError({
      en: `The code exports no function named ${name}. It exports: ${exports.join(', ') || 'nothing'}.`,
      ko: `코드가 ${name} 함수를 export하지 않습니다. export한 함수: ${exports.join(', ') || '없음'}`,
    });
  }

  call(instance: string, { name, args }: TypedCall, call: OpenCall): void {
    const life = this.lives.get(instance);
    if (life === undefined) {
      call.done(undefined);
      return;
    }
    this.callsMade++;
    life.calls.add(call);
    life.narratedCalls += Number(call.narrated);
    this.fleet.instances.get(instance)!.call(name, args, (outcome) => {
      life.calls.delete(call);
      life.narratedCalls -= Number(call.narrated);
      call.done(outcome);
    });
  }

  dispose(): void {
    this.fleet.dispose();
    spareMachines.push(...this.machines.splice(0).filter(({ broken }) => !broken));
  }

  private tap(step: Step): Interruption | undefined {
    const life = this.lives.get(step.instance)!;
    const { nowUs } = this.run.world.clock;
    if (nowUs - life.windowStartUs > FLOOD_WINDOW_US) Object.assign(life, { windowStartUs: nowUs, stepsInWindow: 0 });
    if (++life.stepsInWindow > MAX_STEPS_PER_CALL * Math.max(life.narratedCalls, 2)) {
      this.fail(step.instance, { kind: 'flood', text: '', line: undefined });
      return 'kill';
    }
    // A step does not say which call made it, so none is shown while traffic shares the instance.
    if (life.narratedCalls > 0 && life.narratedCalls === life.calls.size) this.narrator.follow(step);
    return undefined;
  }

  private fail(name: string, breakdown: Breakdown): void {
    const repeated = JSON.stringify(breakdown) === JSON.stringify(this.breakdown);
    const { en, ko } = refusal(breakdown).text;
    this.breakdown = breakdown;
    this.narrator.terminal.note('problem', {
      en: `Instance ${name} stopped. ${repeated ? 'The cause is the same.' : en}`,
      ko: `인스턴스 ${name}가 종료되었습니다. ${repeated ? '원인은 같습니다.' : ko}`,
    });
    this.kill(name);
  }
}

function refusal(breakdown: Breakdown): ControlError {
  const { en, ko } = explainBreakdown(breakdown);
  const { line } = breakdown;
  return new ControlError(line ? { en: `Line ${line}: ${en}`, ko: `${line}번째 줄: ${ko}` } : { en, ko });
}
