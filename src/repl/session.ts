import type { Localized } from '../catalog/localized.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Process } from '../world/process.ts';
import { Client, type Settings } from './client.ts';
import { hintForBadQuotes } from './hints.ts';
import type { Context, Job, JobContext } from './job.ts';
import { findSubstitution, isLocalHost, type Line, parseLine } from './line.ts';
import { MAX_REPEATS, MESSAGES } from './messages.ts';
import type { SessionListener, SessionState } from './output.ts';
import { note, printed } from './present.ts';
import { CLEAR_SCREEN } from './render.ts';

export interface SessionOptions {
  /** Output goes to a pipe, not to a screen: no reply is cut, and each carries its exact bytes. */
  readonly piped?: boolean;
  /** Start as `redis-cli -c` does, following `MOVED` and `ASK`. */
  readonly cluster?: boolean;
}

/** One terminal with redis-cli open in it, as a process of the world. It decides who gets each typed line. */
export class Session {
  private readonly context: Context;
  private client: Client;
  private queue: string[] = [];
  private job: Job | undefined;
  /** Stands for the code that is being fetched. */
  private loading: symbol | undefined;
  private explainedSubstitution = false;

  constructor(process: Process, port: number, listener: SessionListener, options: SessionOptions = {}) {
    this.context = { process, listener, piped: options.piped ?? false };
    this.client = this.newClient({ port, cluster: options.cluster ?? false });
  }

  /** The port of the prompt. It follows redirects. */
  get port(): number {
    return this.client.port;
  }

  get db(): number {
    return this.client.db;
  }

  get prompt(): string {
    return this.job?.question?.prompt ?? this.client.prompt;
  }

  /** A mode such as `--bigkeys` or `--cluster` is at work, and needs nothing but time. */
  get analysing(): boolean {
    return this.job?.working ?? false;
  }

  /** The next line answers a mode's question, whatever it says. */
  get asking(): boolean {
    return this.state === 'asking';
  }

  get state(): SessionState {
    return this.loading === undefined ? (this.job ?? this.client).state : 'waiting';
  }

  /** Takes a line as typed. While a reply is awaited, lines queue up as they would on redis-cli's standard input. */
  enter(line: string): void {
    this.queue.push(line);
    this.takeLines();
  }

  /** Ctrl+C. A server lets go of a blocked, subscribed or monitoring client only when its connection closes. */
  cancel(): void {
    if (this.state === 'ready') return;
    const ownConnection = this.client.state !== 'ready';
    this.interrupt();
    if (ownConnection) this.client.connect(this.port);
    this.say('info', ownConnection ? MESSAGES.cancelled : MESSAGES.stopped);
  }

  /** Drops the connection and any queued lines, and connects to `port` in the same database and mode. */
  connect(port: number): void {
    this.interrupt();
    this.client.connect(port);
  }

  private interrupt(): void {
    this.queue = [];
    this.loading = undefined;
    this.job?.stop();
    this.job = undefined;
  }

  private newClient(settings: Settings): Client {
    return new Client(settings, this.context, () => {
      // A mode that had borrowed the connection is lost with it.
      if (this.job?.state === 'ready') this.job = undefined;
      this.takeLines();
    });
  }

  private takeLines(): void {
    while (this.queue.length > 0 && this.state !== 'waiting' && this.state !== 'monitoring') {
      const text = this.queue.shift()!;
      const echo = { kind: 'echo', prompt: this.prompt, line: text } as const;
      const line = parseLine(text);
      this.context.listener.output(line.kind === 'clear' && !this.asking ? { ...echo, clears: true } : echo);
      if (findSubstitution(text) !== undefined) this.substitute(text);
      else this.run(line, text);
    }
  }

  private run(line: Line, text: string): void {
    const { client, context } = this;
    if (this.job?.question !== undefined) this.job.question.answer(text);
    else if (line.kind === 'command' && line.times > MAX_REPEATS) this.say('problem', MESSAGES.tooManyRepeats);
    else if (line.kind === 'command') client.start(text, line.args, line.times);
    else if (line.kind === 'help') this.help(line.topic);
    else if (line.kind === 'program') this.launch(text, line.words);
    else if (line.kind === 'connect') this.connectByAddress(line.host, line.port);
    else if (line.kind === 'quit') this.say('info', MESSAGES.quit);
    else if (line.kind === 'clear' && context.piped) context.listener.output(printed(CLEAR_SCREEN, false, true));
    else if (line.kind === 'restart') this.refuse("Use 'restart' only in Lua debugging mode.");
    else if (line.kind === 'bad-repeat')
      this.refuse('Invalid redis-cli repeat command option value.', MESSAGES.badRepeat);
    else if (line.kind === 'bad-quotes')
      this.refuse('Invalid argument(s)', hintForBadQuotes(text, client.connected && client.connection.inTransaction));
  }

  private say(tone: 'hint' | 'info' | 'problem', text: Localized): void {
    this.context.listener.output(note(tone, text));
  }

  private refuse(message: string, hint?: Localized): void {
    this.context.listener.output(printed(`${message}\n`, true, this.context.piped));
    if (hint !== undefined) this.say('hint', hint);
  }

  private connectByAddress(host: Bytes, port: Bytes): void {
    if (isLocalHost(host) && /^\d{1,5}$/.test(port))
      this.reopen({ ...this.client.settings, port: Number(port), db: this.db });
    else this.say('problem', MESSAGES.badAddress);
  }

  private reopen(settings: Settings): void {
    this.client.close();
    this.client = this.newClient(settings);
    this.client.reportRefusal();
  }

  /** Waits for code with the world paused, so that loading takes no simulated time. */
  private load<Code>(fetch: () => Promise<Code>, use: (code: Code) => void): void {
    const { process } = this.context;
    const loading = Symbol();
    this.loading = loading;
    process.after(0, () => {
      let code: Code;
      const fetching = fetch().then((fetched) => {
        code = fetched;
      });
      process.clock.pauseFor(fetching, () => {
        if (this.loading !== loading) return;
        this.loading = undefined;
        use(code);
        this.takeLines();
      });
    });
  }

  private help(topic: readonly Bytes[]): void {
    this.load(
      () => import('./help.ts'),
      ({ help }) => {
        for (const output of help(topic, this.context.piped)) this.context.listener.output(output);
      },
    );
  }

  private launch(text: string, words: readonly Bytes[]): void {
    const context: JobContext = {
      ...this.context,
      asked: () => this.takeLines(),
      done: () => {
        this.job = undefined;
        this.takeLines();
      },
    };
    this.load(
      () => import('./shell/launch.ts'),
      ({ launch }) => {
        this.job = launch(text, words, this.client, context, (settings) => this.reopen(settings));
      },
    );
  }

  private substitute(text: string): void {
    const asker = this.job;
    const finished = (expanded: string | undefined): void => {
      this.job = asker;
      if (expanded !== undefined) this.runExpanded(expanded);
      this.takeLines();
    };
    this.load(
      () => import('./shell/substitution.ts'),
      ({ Substitution }) => {
        this.job = new Substitution(text, this.port, this.context, finished, asker);
      },
    );
  }

  private runExpanded(text: string): void {
    const line = parseLine(text);
    if (line.kind !== 'program' && !this.explainedSubstitution) {
      this.explainedSubstitution = true;
      this.say('info', MESSAGES.substitution);
    }
    this.run(line, text);
  }
}
