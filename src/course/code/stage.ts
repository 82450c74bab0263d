import { describeStep } from '../../lab/apps/describe-step.ts';
import { Fleet } from '../../lab/apps/fleet.ts';
import { failureFrom, type LogLevel, type Machine, type QueryRecord } from '../../lab/apps/sandbox.ts';
import { showCall } from '../../lab/apps/show-value.ts';
import type { Interruption, Step } from '../../lab/apps/step.ts';
import { Run } from '../../lab/run.ts';
import type { CodeExercise } from '../exercise.ts';
import { type Breakdown, MAX_STEPS_PER_CALL } from './breakdown.ts';
import type { JournalEntry, MutableCall } from './journal.ts';
import { Director, type Schedule } from './schedule.ts';
import type { CallOptions, Interrupted, RanQuery, SentCommand, Trial } from './spec.ts';

const MAX_LOGS = 100;
/** A command costs about one turn of the event loop, and a sleep between two commands another. */
const MAX_TURNS_PER_CALL = MAX_STEPS_PER_CALL * 3;

export interface LogLine {
  readonly instance: string;
  readonly level: LogLevel;
  readonly text: string;
}

export interface Production {
  readonly exercise: CodeExercise;
  readonly module: string;
  readonly machines: readonly Machine[];
  readonly schedule: Schedule;
  readonly traced: boolean;
}

/** Ends a run from the middle of a trial's code. */
export class BreakdownError extends Error {
  readonly breakdown: Breakdown;

  constructor(breakdown: Breakdown) {
    super(breakdown.text);
    this.breakdown = breakdown;
  }
}

/** One run of an answer: a fresh lab, its instances, and a record of all that they do. */
export class Stage {
  readonly run: Run;
  readonly director: Director;
  readonly journal: JournalEntry[] = [];
  readonly queries: RanQuery[] = [];
  readonly interruptions: Interrupted[] = [];
  readonly logs: LogLine[] = [];
  readonly running = new Set<MutableCall>();
  fleet!: Fleet;
  stepCount = 0;
  private readonly production: Production;
  private breakdown: Breakdown | undefined;
  /** The counts when a call last started or ended. */
  private progress = { steps: 0, turns: 0 };

  private constructor(run: Run, production: Production) {
    this.run = run;
    this.production = production;
    this.director = new Director(production.schedule);
  }

  static async create(
    production: Production,
    { topology, layout }: Pick<Trial, 'topology' | 'layout'> = {},
  ): Promise<Stage> {
    const { exercise, machines, traced, schedule } = production;
    const shape = topology === undefined ? layout && { layout } : { topology, layout };
    const run = await Run.start({ ...exercise.scenario, ...shape, seed: schedule.seed, background: [] }, {});
    const stage = new Stage(run, production);
    stage.fleet = await Fleet.create(stage.run.world, {
      machines,
      traced,
      database: exercise.database,
      tap: (step, when) => stage.tap(step, when),
      onLog: (instance, level, text) => stage.logs.length < MAX_LOGS && stage.logs.push({ instance, level, text }),
      onFailure: (_, failure) => stage.breakDown(failure),
    });
    if (stage.fleet.database) stage.fleet.database.onQuery = (record) => stage.noteQuery(record);
    return stage;
  }

  get nowMs(): number {
    const { epochMs, nowUs } = this.run.world.clock;
    return epochMs + nowUs / 1000;
  }

  get commands(): SentCommand[] {
    return this.journal.flatMap((entry) => {
      if (entry.kind !== 'step' || entry.step.target !== 'redis') return [];
      const { instance, args } = entry.step;
      return [{ instance, name: args[0]!.toUpperCase(), text: describeStep(entry.step).text, atMs: entry.atMs }];
    });
  }

  /** Every key that a command has named. */
  get keysNamed(): string[] {
    return this.journal.flatMap((entry) =>
      entry.kind === 'step' && entry.step.target === 'redis' ? describeStep(entry.step).subjects : [],
    );
  }

  /** Starts instances, and waits until they have loaded and had time to connect. */
  async launch(names: readonly string[]): Promise<void> {
    for (const name of names) {
      const old = this.fleet.instances.get(name);
      if (old !== undefined) this.noteRestart(name, old.process.state !== 'dead');
      this.fleet.start(name, this.production.module);
    }
    const loaded = await this.runUntil(() => names.every((name) => this.fleet.instances.get(name)!.exports), 60_000);
    if (!loaded) throw new BreakdownError({ kind: 'hang', text: 'import', line: undefined });
    await this.runUntil(() => false, 10);
  }

  startCall(
    instance: string,
    name: string,
    args: readonly unknown[],
    { afterMs = 0, mayThrow }: CallOptions,
  ): MutableCall {
    const { clock } = this.run.world;
    const call: MutableCall = {
      instance,
      name,
      args,
      state: 'planned',
      startMs: this.nowMs + afterMs,
      endMs: Number.NaN,
      value: undefined,
      redisTimesMs: [],
    };
    clock.schedule(clock.nowUs + afterMs * 1000, () => {
      const target = this.fleet.instances.get(instance)!;
      if (target.process.state === 'dead') return this.endCall(call, 'lost');
      call.state = 'running';
      this.running.add(call);
      this.journal.push({ kind: 'call', call, atMs: this.nowMs });
      this.markProgress();
      target.call(name, args, (outcome) => {
        if ('value' in outcome) call.value = outcome.value;
        else call.error = outcome.error.text;
        this.endCall(call, 'value' in outcome ? 'returned' : 'threw');
        this.journal.push({ kind: 'end', call, atMs: this.nowMs });
        if ('error' in outcome && !mayThrow) this.breakDown(failureFrom(outcome.error));
      });
    });
    return call;
  }

  /** Runs event by event until the condition holds or the time is up, and tells which. Throws `BreakdownError`. */
  async runUntil(condition: () => boolean, atMostMs: number): Promise<boolean> {
    const { clock } = this.run.world;
    const deadlineUs = clock.nowUs + atMostMs * 1000;
    for (let arrived = false; ; arrived = (await clock.step(deadlineUs)) === 'arrived') {
      this.checkFlood();
      if (this.breakdown !== undefined) throw new BreakdownError(this.breakdown);
      if (condition()) return true;
      if (arrived) return false;
    }
  }

  hang(call: MutableCall): BreakdownError {
    const last = this.journal.findLast(
      (entry) => entry.kind === 'step' && entry.step.instance === call.instance && entry.atMs >= call.startMs,
    );
    return new BreakdownError({
      kind: 'hang',
      text: showCall(call),
      line: (last?.kind === 'step' && last.step.line) || undefined,
    });
  }

  private tap(step: Step, when: 'before' | 'after'): Interruption | undefined {
    if (when === 'after') this.noteStep(step);
    const interruption = this.director.decide(step, when);
    const { instance } = step;
    if (interruption === 'kill') this.noteDeath(instance, true);
    if (typeof interruption !== 'object') return interruption;
    const durationMs = interruption.stallUs / 1000;
    this.interruptions.push({ instance, atMs: this.nowMs, stallMs: durationMs });
    this.journal.push({ kind: 'stall', instance, durationMs, atMs: this.nowMs });
    return interruption;
  }

  private noteStep(step: Step): void {
    this.stepCount++;
    this.journal.push({ kind: 'step', step, atMs: this.nowMs });
    if (step.target !== 'redis') return;
    const arrivalMs = this.nowMs + this.run.world.network.latencyUs / 1000;
    for (const call of this.running) if (call.instance === step.instance) call.redisTimesMs.push(arrivalMs);
  }

  private noteQuery({ query, client, writes, changedRows }: QueryRecord): void {
    const instance = this.fleet.ownerOf(client);
    this.queries.push({ instance, sql: query.sql, params: query.params, writes, changedRows, atMs: this.nowMs });
    const entry = this.journal.findLast(
      (each) =>
        each.kind === 'step' &&
        each.step.target === 'database' &&
        each.step.instance === instance &&
        each.step.query.id === query.id,
    );
    // Redis steps are dated as they leave, so the way there is taken off here too.
    if (entry !== undefined) entry.atMs = this.nowMs - this.run.world.network.latencyUs / 1000;
  }

  private noteDeath(instance: string, scheduled: boolean): void {
    this.interruptions.push({ instance, atMs: this.nowMs, stallMs: undefined });
    this.journal.push({ kind: 'death', instance, scheduled, atMs: this.nowMs });
    for (const call of this.running) if (call.instance === instance) this.endCall(call, 'lost');
  }

  private noteRestart(instance: string, alive: boolean): void {
    if (alive) this.noteDeath(instance, false);
    const text = { en: `${instance} starts afresh`, ko: `${instance}: 다시 시작` };
    this.journal.push({ kind: 'note', text, atMs: this.nowMs });
  }

  private endCall(call: MutableCall, state: MutableCall['state']): void {
    call.state = state;
    call.endMs = this.nowMs;
    this.running.delete(call);
    this.markProgress();
  }

  private breakDown(breakdown: Breakdown): void {
    this.breakdown ??= breakdown;
  }

  private get turnCount(): number {
    let turns = 0;
    for (const instance of this.fleet.instances.values()) turns += instance.turns;
    return turns;
  }

  private markProgress(): void {
    this.progress = { steps: this.stepCount, turns: this.turnCount };
  }

  private checkFlood(): void {
    const calls = Math.max(this.running.size, 1);
    if (
      this.stepCount - this.progress.steps <= MAX_STEPS_PER_CALL * calls &&
      this.turnCount - this.progress.turns <= MAX_TURNS_PER_CALL * calls
    )
      return;
    const last = this.journal.findLast((entry) => entry.kind === 'step');
    this.breakDown({ kind: 'flood', text: '', line: last?.step.line || undefined });
  }
}
