import { asciiLower } from '../catalog/commands.ts';
import type { Localized } from '../catalog/localized.ts';
import type { Bytes } from '../resp/bytes.ts';
import { isError, type Reply, status } from '../resp/reply.ts';
import type { Process } from '../world/process.ts';
import type { Analysis } from './analysis/analysis.ts';
import { Connection } from './connection.ts';
import { itemsOf, kindOf } from './format.ts';
import { hintForBadQuotes, hintForReply } from './hints.ts';
import { type Line, parseLine } from './line.ts';
import { connectionLost, connectionRefused, MAX_REPEATS, MESSAGES, repeated } from './messages.ts';
import type { SessionListener, SessionState } from './output.ts';
import { note, presentReply, printed } from './present.ts';
import { CLEAR_SCREEN } from './render.ts';

export interface SessionOptions {
  /** Output goes to a pipe, not to a screen: no reply is cut, and each carries its exact bytes. */
  readonly piped?: boolean;
}

/** The command that awaits its reply. */
interface Call {
  readonly line: string;
  readonly args: readonly Bytes[];
  readonly times: number;
  readonly stateBefore: SessionState;
  answered: number;
  sentUs: number;
  /** `SUBSCRIBE` and its kin answer once for each channel. */
  confirmationsDue: number;
}

const CONFIRMATION = /^[ps]?(un)?subscribe$/;
const MESSAGE = /^[ps]?message$/;

/** One redis-cli, as a process of the world. */
export class Session {
  port: number;
  private readonly process: Process;
  private readonly listener: SessionListener;
  private readonly piped: boolean;
  private connection: Connection;
  /** False once the client has noticed that its connection is gone. Like redis-cli, an idle one notices nothing. */
  private connected = true;
  private queue: string[] = [];
  private call: Call | undefined;
  /** A new connection is selecting the database that the last one was in. */
  private restoringDb: number | undefined;
  private analysis: Analysis | undefined;
  private loading = false;

  constructor(process: Process, port: number, listener: SessionListener, options: SessionOptions = {}) {
    this.process = process;
    this.port = port;
    this.listener = listener;
    this.piped = options.piped ?? false;
    this.connection = this.open(0);
  }

  get db(): number {
    return this.restoringDb ?? this.connection.db;
  }

  get prompt(): string {
    if (!this.connected) return 'not connected> ';
    const { inTransaction, subscribed } = this.connection;
    const modes = `${inTransaction ? '(TX)' : ''}${subscribed ? '(subscribed mode)' : ''}`;
    return `127.0.0.1:${this.port}${this.db === 0 ? '' : `[${this.db}]`}${modes}> `;
  }

  /** A mode such as `--bigkeys` is at work. */
  get analysing(): boolean {
    return this.analysis !== undefined;
  }

  get state(): SessionState {
    if (this.call !== undefined || this.analysis !== undefined || this.loading) return 'waiting';
    if (!this.connected) return 'ready';
    if (this.connection.monitoring) return 'monitoring';
    return this.connection.subscribed ? 'subscribed' : 'ready';
  }

  /** Takes a line as typed. While a reply is awaited, lines queue up as they would on redis-cli's standard input. */
  enter(line: string): void {
    this.queue.push(line);
    this.takeLines();
  }

  /** Ctrl+C. A server lets go of a blocked, subscribed or monitoring client only when its connection closes. */
  cancel(): void {
    if (this.state === 'ready') return;
    this.connect(this.port);
    this.listener.output(note('info', MESSAGES.cancelled));
  }

  /** Drops the connection and any queued lines, and connects to `port` in the same database. */
  connect(port: number): void {
    this.queue = [];
    this.call = undefined;
    this.stopAnalysis();
    this.reconnect(port);
  }

  private reconnect(port: number): void {
    this.port = port;
    this.connection.close();
    this.connection = this.open(this.db);
  }

  private open(db: number): Connection {
    const connection = new Connection(this.process, this.port, {
      reply: (reply) => this.receive(reply),
      closed: (unreadable) => this.closed(unreadable),
    });
    this.connected = true;
    this.restoringDb = db === 0 ? undefined : db;
    if (db !== 0) connection.send(['SELECT', String(db)]);
    return connection;
  }

  private takeLines(): void {
    while (this.queue.length > 0 && (this.state === 'ready' || this.state === 'subscribed')) {
      const text = this.queue.shift()!;
      const line = parseLine(text);
      const echo = { kind: 'echo', prompt: this.prompt, line: text } as const;
      this.listener.output(line.kind === 'clear' ? { ...echo, clears: true } : echo);
      this.run(line, text);
    }
  }

  private run(line: Line, text: string): void {
    if (line.kind === 'command') this.start(text, line.args, line.times);
    else if (line.kind === 'help') this.help(line.topic);
    else if (line.kind === 'analysis') this.analyse(line.flags);
    else if (line.kind === 'connect') this.connectByAddress(line.host, line.port);
    else if (line.kind === 'quit') this.listener.output(note('info', MESSAGES.quit));
    else if (line.kind === 'clear' && this.piped) this.listener.output(printed(CLEAR_SCREEN, false, true));
    else if (line.kind === 'restart') this.refuse("Use 'restart' only in Lua debugging mode.");
    else if (line.kind === 'bad-repeat')
      this.refuse('Invalid redis-cli repeat command option value.', MESSAGES.badRepeat);
    else if (line.kind === 'bad-quotes')
      this.refuse('Invalid argument(s)', hintForBadQuotes(text, this.connected && this.connection.inTransaction));
  }

  private refuse(message: string, hint?: Localized): void {
    this.listener.output(printed(`${message}\n`, true, this.piped));
    if (hint !== undefined) this.listener.output(note('hint', hint));
  }

  private connectByAddress(host: Bytes, port: Bytes): void {
    const local = host === '127.0.0.1' || asciiLower(host) === 'localhost';
    if (local && /^\d{1,5}$/.test(port)) this.reconnect(Number(port));
    else this.listener.output(note('problem', MESSAGES.badAddress));
  }

  /** Waits for code with the world paused, so that loading takes no simulated time. */
  private load<Code>(fetch: () => Promise<Code>, use: (code: Code) => void): void {
    this.loading = true;
    this.process.after(0, () => {
      let code: Code;
      const fetching = fetch().then((fetched) => {
        code = fetched;
      });
      this.process.clock.pauseFor(fetching, () => {
        this.loading = false;
        use(code);
        this.takeLines();
      });
    });
  }

  private help(topic: readonly Bytes[]): void {
    this.load(
      () => import('./help.ts'),
      ({ help }) => {
        for (const output of help(topic, this.piped)) this.listener.output(output);
      },
    );
  }

  private analyse(flags: readonly Bytes[]): void {
    this.load(
      () => import('./analysis/analysis.ts'),
      ({ startAnalysis }) => {
        this.reconnectIfKnownLost();
        const { process, connection, listener, piped } = this;
        const done = (): void => {
          this.analysis = undefined;
          this.takeLines();
        };
        if (!connection.open) this.giveUp();
        else if (connection.inTransaction || connection.subscribed)
          listener.output(note('problem', MESSAGES.connectionInUse));
        else this.analysis = startAnalysis(flags, { process, connection, listener, piped, done });
      },
    );
  }

  private stopAnalysis(): void {
    this.analysis?.stop();
    this.analysis = undefined;
  }

  private start(line: string, args: readonly Bytes[], times: number): void {
    if (times > MAX_REPEATS) {
      this.listener.output(note('problem', MESSAGES.tooManyRepeats));
      return;
    }
    this.reconnectIfKnownLost();
    this.call = { line, args, times, stateBefore: this.state, answered: 0, sentUs: 0, confirmationsDue: 0 };
    this.send(this.call);
  }

  private reconnectIfKnownLost(): void {
    const { open, used, refused } = this.connection;
    if (!this.connected || (!open && (!used || refused))) this.reconnect(this.port);
  }

  private send(call: Call): void {
    if (!this.connection.open) {
      this.giveUp();
      return;
    }
    call.sentUs = this.process.clock.nowUs;
    call.confirmationsDue = call.args.length - 1;
    this.connection.send(call.args);
  }

  private receive(reply: Reply): void {
    const { call, connection } = this;
    if (this.restoringDb !== undefined) {
      connection.noteAnswer(['SELECT', String(this.restoringDb)], reply);
      this.restoringDb = undefined;
      if (isError(reply)) this.show(reply, []);
      return;
    }
    if (this.analysis !== undefined && kindOf(reply) !== 'push') {
      this.analysis.receive(reply);
      return;
    }
    const called = call === undefined ? '' : asciiLower(call.args[0]!);
    const event = this.eventOf(reply, called);
    if (event !== undefined && CONFIRMATION.test(event))
      connection.noteSubscriptions(event, Number(itemsOf(reply)![2]));
    if (call === undefined || (event !== undefined && event !== called)) {
      this.showUnasked(reply, event);
    } else if (event !== undefined && --call.confirmationsDue > 0) {
      this.show(reply, []);
    } else {
      this.answer(call, reply);
    }
    this.takeLines();
  }

  /** The name that a push or a Pub/Sub frame starts with. In RESP2, only the context tells those from other arrays. */
  private eventOf(reply: Reply, called: string): string | undefined {
    const name = itemsOf(reply)?.[0];
    if (typeof name !== 'string') return undefined;
    if (kindOf(reply) === 'push') return name;
    const expected = !this.connection.resp3 && (this.connection.subscribed || CONFIRMATION.test(called));
    return expected && (CONFIRMATION.test(name) || MESSAGE.test(name)) ? name : undefined;
  }

  private showUnasked(reply: Reply, event: string | undefined): void {
    if (event !== 'invalidate') {
      this.show(reply, []);
    } else if (!this.piped) {
      const keys = itemsOf(itemsOf(reply)![1] ?? null);
      this.show(keys ? status(`-> invalidate: ${keys.map((key) => `'${key}'`).join(', ')}`) : reply, []);
    }
  }

  private show(reply: Reply, args: readonly Bytes[]): void {
    for (const output of presentReply(reply, args, this.piped)) this.listener.output(output);
  }

  private answer(call: Call, reply: Reply): void {
    const { args, sentUs } = call;
    this.connection.noteAnswer(args, reply);
    const again = ++call.answered < call.times && !this.connection.monitoring;
    if (!again) this.call = undefined;
    this.show(reply, args);
    this.listener.exchange({ args, reply, sentUs, answeredUs: this.process.clock.nowUs });
    if (again) {
      this.send(call);
      return;
    }
    const hint = hintForReply(call.line, args, reply);
    if (hint !== undefined) this.listener.output(note('hint', hint));
    if (call.answered > 1) this.listener.output(note('info', repeated(call.answered)));
    const { state } = this;
    if (!this.piped && state !== call.stateBefore && (state === 'subscribed' || state === 'monitoring')) {
      this.listener.output(note('info', MESSAGES[state]));
    }
  }

  private closed(unreadable?: string): void {
    const { connection, call } = this;
    if ((call ?? this.analysis) === undefined && !connection.subscribed && !connection.monitoring) return;
    if (call !== undefined && asciiLower(call.args[0]!) === 'shutdown' && !connection.refused) {
      this.call = undefined;
      this.connected = false;
    } else {
      this.giveUp(unreadable);
    }
    this.takeLines();
  }

  private giveUp(unreadable?: string): void {
    this.stopAnalysis();
    this.call = undefined;
    this.connected = false;
    const reason = this.connection.refused ? connectionRefused(this.port) : connectionLost(unreadable);
    this.listener.output(note('problem', reason));
  }
}
