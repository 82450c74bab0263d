import { isCodeLine, shortCodeLine, sourceIn } from './apps/code-line.ts';
import { splitControl } from './controls/control.ts';
import { MAX_CLOCK_MS } from './controls/wait.ts';
import { isBare, liveInputs, withoutLastInput } from './log.ts';
import { Run, type RunOptions } from './run.ts';
import { EMPTY_LOG, type Input, type Log, type Scenario } from './scenario.ts';

export interface LabOptions extends RunOptions {
  /** Called after each input of a replay. */
  onReplayed?(done: number, total: number): void;
}

/**
 * A scenario and a log of timed inputs. Undo, reload, share links and grading are all replays of that log.
 * Each call must finish before the next begins.
 */
export class Lab {
  /** Replaced whenever the lab goes back in time. */
  run: Run;
  /** Counts those replacements, so that a screen knows when to redraw. */
  generation = 0;
  private readonly options: LabOptions;
  private inputs: Input[];

  private constructor(run: Run, log: Log, options: LabOptions) {
    this.run = run;
    this.inputs = [...log.inputs];
    this.options = options;
  }

  static async start(scenario: Scenario, log: Log = EMPTY_LOG, options: LabOptions = {}): Promise<Lab> {
    return new Lab(await replay(scenario, log, options), log, options);
  }

  get log(): Log {
    return { inputs: [...this.inputs], endMs: this.run.nowMs };
  }

  /** Takes one line, as the given client or else the current one. */
  async enter(line: string, client = this.run.current.number): Promise<void> {
    if (isBare(line, ':undo')) return this.undo(client);
    if (isBare(line, ':reset')) return this.reset();
    const { sentCode, app } = this.run;
    const source = isCodeLine(line) ? sourceIn(splitControl(line)[1], sentCode) : undefined;
    // An editor sends its code before every call. Deploying it again would only end the calls in progress.
    if (source !== undefined && source === sentCode && app !== undefined && app.breakdown === undefined) return;
    if (client !== this.run.current.number) await this.record(`:client ${client}`);
    await this.record(source === undefined ? line : shortCodeLine(source, sentCode));
  }

  /** Lets time pass without an input: the wall clock in the playground, or Play in an exercise. */
  advance(durationMs: number): Promise<void> {
    return this.run.advanceTo(Math.min(this.run.nowMs + Math.floor(durationMs), MAX_CLOCK_MS));
  }

  private async record(line: string): Promise<void> {
    this.inputs.push({ atMs: this.run.nowMs, line });
    await this.run.apply(line);
  }

  private async undo(client: number): Promise<void> {
    const log = withoutLastInput(this.log);
    if (log !== undefined) return this.goTo(log);
    this.run.terminal(client).note('info', { en: 'There is nothing to undo.', ko: '되돌릴 입력이 없습니다.' });
  }

  private reset(): Promise<void> {
    const live = liveInputs(this.inputs);
    // A second reset in a row must not push the work before the first out of reach.
    const inputs = live.length === 0 ? this.inputs : [...live, { atMs: this.run.nowMs, line: ':reset' }];
    return this.goTo({ inputs, endMs: 0 });
  }

  private async goTo(log: Log): Promise<void> {
    const old = this.run;
    this.run = await replay(old.scenario, log, this.options);
    old.dispose();
    this.inputs = [...log.inputs];
    this.generation++;
  }
}

async function replay(scenario: Scenario, log: Log, options: LabOptions): Promise<Run> {
  const run = await Run.start(scenario, options);
  const inputs = liveInputs(log.inputs);
  for (const [index, { atMs, line }] of inputs.entries()) {
    await run.advanceTo(atMs);
    await run.apply(line);
    options.onReplayed?.(index + 1, inputs.length);
  }
  await run.advanceTo(log.endMs);
  return run;
}
