import { isCodeLine, shortCodeLine, sourceIn } from './apps/code-line.ts';
import { splitControl } from './controls/control.ts';
import { afterReset, isBare, liveInputs, rewindTarget, withoutLastInput } from './log.ts';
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
    if (isBare(line, ':reset')) return this.goTo(afterReset(this.log));
    const input = { atMs: this.run.nowMs, line };
    const endMs = rewindTarget(input);
    if (endMs !== undefined) return this.goTo({ inputs: [...this.inputs, input], endMs });
    const { sentCode, app } = this.run;
    const source = isCodeLine(line) ? sourceIn(splitControl(line)[1], sentCode) : undefined;
    // An editor sends its code before every call. Deploying it again would only end the calls in progress.
    if (source !== undefined && source === sentCode && app !== undefined && app.breakdown === undefined) return;
    if (client !== this.run.current.number) await this.record(`:client ${client}`);
    await this.record(source === undefined ? line : shortCodeLine(source, sentCode));
  }

  /** Lets time pass without an input: the wall clock in the playground, or Play in an exercise. */
  async advance(durationMs: number): Promise<void> {
    const { run } = this;
    const { nowMs, lastMs } = run;
    await run.advanceTo(Math.max(Math.min(nowMs + Math.floor(durationMs), lastMs), nowMs));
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
  for (const [index, input] of inputs.entries()) {
    await run.play(input, inputs[index + 1]);
    // With several nodes, the time after the last input is work too.
    options.onReplayed?.(index + 1, inputs.length + Number(run.hasTopology));
  }
  await run.advanceTo(log.endMs);
  return run;
}
