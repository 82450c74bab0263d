import type { Localized } from '../../catalog/localized.ts';
import { type Bytes, bytesFromText } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Timer } from '../../world/process.ts';
import { PATIENCE_US } from '../client.ts';
import { Connection } from '../connection.ts';
import type { Job, JobContext, Question } from '../job.ts';
import { connectionRefused, silence, untranslated } from '../messages.ts';
import type { SessionState } from '../output.ts';
import { note, printed } from '../present.ts';
import { Printout } from './printout.ts';
import { Exit, type Outcome, type Request, type Steps, Unreachable } from './steps.ts';
import { runSubcommand } from './subcommands.ts';

/** Starts `redis-cli --cluster`. */
export function startClusterTool(
  words: readonly Bytes[],
  credentials: readonly Bytes[] | undefined,
  context: JobContext,
): Job {
  const out = new Printout(context);
  return new ClusterTool(runSubcommand(words, { out, credentials, random: context.process.random }), out, context);
}

/** Carries out a subcommand's requests, with one connection to each node and one command under way at a time. */
class ClusterTool implements Job {
  question: Question | undefined;
  private readonly steps: Steps;
  private readonly out: Printout;
  private readonly context: JobContext;
  private readonly connections = new Map<number, Connection>();
  private awaitedPort: number | undefined;
  private requests = 0;
  private sleep: Timer | undefined;
  private watch: Timer | undefined;

  constructor(steps: Steps, out: Printout, context: JobContext) {
    this.steps = steps;
    this.out = out;
    this.context = context;
    this.sleep = context.process.after(0, () => this.proceed(null));
  }

  get working(): boolean {
    return this.question === undefined;
  }

  get state(): SessionState {
    return this.working ? 'waiting' : 'asking';
  }

  /** Nothing is rolled back, so a slot that was on its way stays open. */
  stop(): void {
    this.sleep?.cancel();
    this.stopWatching();
    for (const connection of this.connections.values()) connection.close();
    this.out.flush();
  }

  private proceed(outcome: Outcome): void {
    this.awaitedPort = undefined;
    const request = this.nextRequest(outcome);
    if (request === undefined) {
      this.stop();
      this.context.done();
    } else if ('command' in request) {
      this.send(request.port, request.command);
    } else if ('sleepUs' in request) {
      this.sleep = this.context.process.after(request.sleepUs, () => this.proceed(null));
    } else {
      this.ask(request.question);
    }
  }

  private nextRequest(outcome: Outcome): Request | undefined {
    try {
      return (outcome instanceof Unreachable ? this.steps.throw(outcome) : this.steps.next(outcome)).value ?? undefined;
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      if (error.message !== '') this.out.line(error.message);
      return undefined;
    }
  }

  private send(port: number, command: readonly Bytes[]): void {
    const connection = this.connections.get(port) ?? this.connect(port);
    this.awaitedPort = port;
    this.requests++;
    this.watch ??= this.watchForSilence();
    if (connection.open) connection.send(command);
    else this.sleep = this.context.process.after(0, () => this.lost(port));
  }

  private connect(port: number): Connection {
    const connection = new Connection(this.context.process, port, {
      reply: (reply: Reply) => this.awaitedPort === port && this.proceed(reply),
      closed: () => this.awaitedPort === port && this.lost(port),
    });
    this.connections.set(port, connection);
    return connection;
  }

  private lost(port: number): void {
    const { refused } = this.connections.get(port)!;
    this.connections.delete(port);
    this.out.complain(refused ? connectionRefused(port) : closedBy(port));
    this.proceed(new Unreachable());
  }

  /** Output is held back to be folded, so a hang must show how far the work has come. */
  private watchForSilence(): Timer {
    const { requests } = this;
    return this.context.process.after(PATIENCE_US, () => {
      this.watch = undefined;
      if (this.awaitedPort === undefined) return;
      if (this.requests !== requests) {
        this.watch = this.watchForSilence();
        return;
      }
      this.out.flush();
      if (this.connections.get(this.awaitedPort)?.unheard)
        this.context.listener.output(note('hint', silence(this.awaitedPort)));
    });
  }

  private stopWatching(): void {
    this.watch?.cancel();
    this.watch = undefined;
  }

  private ask(prompt: string): void {
    const { listener, piped } = this.context;
    this.stopWatching();
    this.out.flush();
    // On a screen, the question is the prompt.
    if (piped) listener.output(printed(prompt, false, true));
    const answer = (line: string): void => {
      this.question = undefined;
      this.sleep = this.context.process.after(0, () => this.proceed(bytesFromText(line.trim())));
    };
    this.question = { prompt, answer };
    this.context.asked();
  }
}

function closedBy(port: number): Localized {
  return untranslated(`Error: Server closed the connection (127.0.0.1:${port})`);
}
