import type { ReplOutput } from '../../src/repl/output.ts';
import { plainText } from '../../src/repl/render.ts';
import { Session, type SessionOptions } from '../../src/repl/session.ts';
import type { SimulatedStage } from '../topology/simulated-stage.ts';

/** A terminal on a stage of several nodes, connected to 7001. */
export class Shell {
  readonly session: Session;
  readonly outputs: ReplOutput[] = [];
  private readonly stage: SimulatedStage;

  constructor(stage: SimulatedStage, options?: SessionOptions) {
    this.stage = stage;
    const listener = { output: (output: ReplOutput) => this.outputs.push(output), exchange: () => {} };
    this.session = new Session(stage.world.spawn('terminal'), 7001, listener, options);
  }

  /** Enters lines, and gives what is new once the terminal rests, or after a minute. */
  async enter(...lines: string[]) {
    for (const line of lines) this.session.enter(line);
    const deadlineMs = this.stage.nowMs + 60_000;
    do await this.stage.sleep(5);
    while (this.session.state === 'waiting' && this.stage.nowMs < deadlineMs);
    return this.outputs.splice(0);
  }

  /** Replies and notes as a screen shows them. */
  async screen(...lines: string[]) {
    const shown = (await this.enter(...lines)).filter(({ kind }) => kind !== 'echo');
    return shown.map((output) => plainText(output, 'en')).join('\n');
  }
}
