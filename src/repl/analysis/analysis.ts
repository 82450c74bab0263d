import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Process, Timer } from '../../world/process.ts';
import type { Connection } from '../connection.ts';
import type { SessionListener } from '../output.ts';
import { note } from '../present.ts';
import { bigKeys } from './big-keys.ts';
import { readFlags, type Settings } from './flags.ts';
import { hotKeys } from './hot-keys.ts';
import { latency } from './latency.ts';
import { type Mode, ModeError, type Request, type Steps } from './mode.ts';
import { Report } from './report.ts';
import { scan } from './scan.ts';

const MODES: Record<Settings['mode'], Mode> = { bigkeys: bigKeys, memkeys: bigKeys, hotkeys: hotKeys, scan, latency };

export interface Borrowed {
  readonly process: Process;
  readonly connection: Connection;
  readonly listener: SessionListener;
  readonly piped: boolean;
  /** The mode has ended by itself. */
  done(): void;
}

/** Starts one of redis-cli's modes, such as `--bigkeys`, on a session's connection, or says why it cannot. */
export function startAnalysis(flags: readonly Bytes[], session: Borrowed): Analysis | undefined {
  const settings = readFlags(flags);
  if ('mode' in settings) return new Analysis(settings, session);
  session.listener.output(note('problem', settings));
  return undefined;
}

export class Analysis {
  private readonly session: Borrowed;
  private readonly report: Report;
  private readonly steps: Steps;
  private replies: Reply[] = [];
  private repliesDue = 0;
  private sleep: Timer | undefined;

  constructor(settings: Settings, session: Borrowed) {
    this.session = session;
    this.report = new Report(session.piped);
    this.steps = MODES[settings.mode]({ settings, report: this.report, clock: session.process.clock });
    this.proceed();
  }

  receive(reply: Reply): void {
    if (this.replies.push(reply) === this.repliesDue) this.proceed();
  }

  /** Ends the mode, and prints what it has found. */
  stop(): void {
    const { listener, process } = this.session;
    this.sleep?.cancel();
    this.steps.return();
    for (const output of this.report.outputs()) listener.output(output);
    const { nowUs } = process.clock;
    for (const seen of this.report.seen)
      listener.exchange({ ...seen, port: this.session.connection.port, sentUs: nowUs, answeredUs: nowUs });
  }

  private proceed(): void {
    const { replies } = this;
    this.replies = [];
    try {
      const step = this.steps.next(replies);
      if (step.done) this.finish();
      else this.perform(step.value);
    } catch (error) {
      if (!(error instanceof ModeError)) throw error;
      this.finish(bytesToText(error.message));
    }
  }

  private perform(request: Request): void {
    if ('sleepUs' in request) {
      this.sleep = this.session.process.after(request.sleepUs, () => this.proceed());
    } else {
      this.repliesDue = request.length;
      this.session.connection.pipeline(request);
    }
  }

  private finish(failure?: string): void {
    this.stop();
    if (failure !== undefined) this.session.listener.output(note('problem', { en: failure, ko: failure }));
    this.session.done();
  }
}
