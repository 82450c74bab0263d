import { formatReply, textOf } from '../../../src/repl/format.ts';
import type { Reply } from '../../../src/resp/reply.ts';
import { Random } from '../../../src/world/random.ts';
import type { Stage } from '../stage.ts';

/** Lines that follow a condition within a tick or two belong to the same act. */
const SETTLE_MS = 400;

export interface Act {
  readonly title: string;
  readonly replies: { readonly command: string; readonly reply: string }[];
  readonly logs: Record<number, string[]>;
}

/** One run of a scenario, before any tolerance. */
export interface Take {
  readonly acts: Act[];
  /** Seconds since the act began, unless the name says otherwise. */
  readonly figures: Record<string, number>;
  readonly portsById: Record<string, number>;
  /** Pairs of equal nodes that changed parts, as when the other replica was promoted. */
  readonly swaps: [number, number][];
  /** Why chance took this run away from the story, as a split vote does. */
  detour?: string;
}

export interface Scenario {
  /** Too long for every run of the comparison with real Redis. */
  readonly slow?: boolean;
  run(play: Play, stage: Stage): Promise<void>;
}

class Detour extends Error {}

function print(reply: Reply) {
  const text = textOf(reply);
  return text?.includes('\n') ? text : formatReply(reply);
}

/** Takes down what a scenario sees. */
export class Play {
  private readonly take: Take = { acts: [], figures: {}, portsById: {}, swaps: [] };
  private readonly stage: Stage;
  private readonly random: Random;
  private beganMs = 0;

  private constructor(stage: Stage, seed: number) {
    this.stage = stage;
    this.random = new Random(seed, 'play');
  }

  static async perform(scenario: Scenario, stage: Stage, seed: number): Promise<Take> {
    const play = new Play(stage, seed);
    try {
      await scenario.run(play, stage);
    } catch (error) {
      if (!(error instanceof Detour)) throw error;
      play.take.detour = error.message;
    }
    return play.take;
  }

  /** Begins at a random moment of the servers' one-second cycle, and keeps what the `watched` nodes log meanwhile. */
  async act(title: string, watched: readonly number[], steps: () => Promise<void>) {
    if (watched.length > 0) await this.stage.sleep(SETTLE_MS + this.random.below(1000));
    const act: Act = { title, replies: [], logs: {} };
    this.take.acts.push(act);
    this.beganMs = this.stage.nowMs;
    await steps();
    if (watched.length > 0) await this.stage.sleep(SETTLE_MS);
    for (const port of watched)
      act.logs[port] = this.log(port).map((line) => `${line.role} ${line.level} ${line.text}`);
  }

  /** Leaves out what was logged so far in this act. */
  beginAgainAt(atMs: number) {
    this.beganMs = atMs;
  }

  async say(port: number, ...commands: string[]) {
    for (const command of commands) {
      const reply = await this.stage.send(port, command);
      this.note(`${port}> ${command}`, reply === undefined ? '(connection closed)' : print(reply));
    }
  }

  note(command: string, reply: unknown) {
    this.take.acts.at(-1)!.replies.push({ command, reply: String(reply).trimEnd() });
  }

  figure(name: string, value = (this.stage.nowMs - this.beganMs) / 1000) {
    this.take.figures[name] = value;
  }

  /** When the first of these nodes logged such a line. */
  timeOf(name: string, ports: readonly number[], pattern: RegExp) {
    const times = ports.flatMap((port) => this.logged(port, pattern)).map(({ atMs }) => atMs - this.beganMs);
    if (times.length === 0) throw new Error(`None of ${ports} logged ${pattern}`);
    this.figure(name, Math.min(...times) / 1000);
  }

  logged(port: number, pattern: RegExp) {
    return this.log(port).filter(({ text }) => pattern.test(text));
  }

  untilLogged(ports: readonly number[], pattern: RegExp, times = 1) {
    return this.stage.untilEach(ports, `logs ${pattern}`, (port) => this.logged(port, pattern).length >= times);
  }

  async learnIds(ports: readonly number[], command: string) {
    for (const port of ports) this.take.portsById[String(await this.stage.ask(port, command))] = port;
  }

  /** The record will read as if `actual` had been `usual`, and the other way round. */
  cast(actual: number, usual: number) {
    if (actual !== usual) this.take.swaps.push([actual, usual]);
  }

  detourIf(happened: boolean, what: string) {
    if (happened) throw new Detour(what);
  }

  private log(port: number) {
    return this.stage.log(port, this.beganMs);
  }
}
