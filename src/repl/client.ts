import { asciiLower } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { isError, type Reply, status } from '../resp/reply.ts';
import type { Timer } from '../world/process.ts';
import { Connection } from './connection.ts';
import { itemsOf, kindOf } from './format.ts';
import { hintForReply } from './hints.ts';
import type { Context } from './job.ts';
import { connectionLost, connectionRefused, MAX_REDIRECTS, MESSAGES, repeated, silence } from './messages.ts';
import type { ReplOutput, SessionState } from './output.ts';
import { note, presentReply, printed } from './present.ts';

/** What redis-cli's command line settles. */
export interface Settings {
  readonly port: number;
  /** `-c`: follow `MOVED` and `ASK`. */
  readonly cluster: boolean;
  readonly db?: number;
  /** The arguments of an `AUTH` for each new connection. */
  readonly credentials?: readonly Bytes[];
  readonly resp3?: boolean;
  /** The command came on the command line, so redirects are followed in silence. */
  readonly oneOff?: boolean;
}

/** A mode that sends commands of its own over the client's connection. */
export interface Borrower {
  receive(reply: Reply): void;
  stop(): void;
}

/** The command that awaits its reply. */
interface Call {
  readonly line: string;
  readonly args: readonly Bytes[];
  readonly times: number;
  readonly stateBefore: SessionState;
  answered: number;
  redirects: number;
  sentUs: number;
  /** `SUBSCRIBE` and its kin answer once for each channel. */
  confirmationsDue: number;
}

/** How long a server may leave a command unread before a hint says so. */
export const PATIENCE_US = 3_000_000;

const CONFIRMATION = /^[ps]?(un)?subscribe$/;
const MESSAGE = /^[ps]?message$/;
const REDIRECT = /^(MOVED|ASK) (\d+) (?:127\.0\.0\.1|localhost)?:(\d{1,5})$/;

/** One redis-cli's dealings with a server: it sends a command, prints what comes back, and reconnects when it must. */
export class Client {
  port: number;
  connection: Connection;
  /** False once the client has noticed that its connection is gone. Like redis-cli, an idle one notices nothing. */
  connected = true;
  borrower: Borrower | undefined;
  readonly settings: Settings;
  private readonly context: Context;
  /** Called whenever the state may have changed. */
  private readonly moved: () => void;
  private call: Call | undefined;
  /** Sent on the client's own account, such as the `SELECT` of a new connection, and not yet answered. */
  private preamble: (readonly Bytes[])[] = [];
  private patience: Timer | undefined;
  private reportsRefusal = false;

  constructor(settings: Settings, context: Context, moved: () => void) {
    this.settings = settings;
    this.context = context;
    this.moved = moved;
    this.port = settings.port;
    this.connection = this.open(settings.db ?? 0);
  }

  get db(): number {
    return Number(this.preamble.find(([name]) => name === 'SELECT')?.[1] ?? this.connection.db);
  }

  get prompt(): string {
    if (!this.connected) return 'not connected> ';
    const { inTransaction, subscribed } = this.connection;
    const modes = `${inTransaction ? '(TX)' : ''}${subscribed ? '(subscribed mode)' : ''}`;
    return `127.0.0.1:${this.port}${this.db === 0 ? '' : `[${this.db}]`}${modes}> `;
  }

  get state(): SessionState {
    if (this.call !== undefined || this.borrower !== undefined) return 'waiting';
    if (!this.connected) return 'ready';
    if (this.connection.monitoring) return 'monitoring';
    return this.connection.subscribed ? 'subscribed' : 'ready';
  }

  start(line: string, args: readonly Bytes[], times: number): void {
    this.reconnectIfKnownLost();
    const stateBefore = this.state;
    this.call = { line, args, times, stateBefore, answered: 0, redirects: 0, sentUs: 0, confirmationsDue: 0 };
    this.send(this.call);
  }

  /** Whether there is a connection to lend. If not, it has said why. */
  ensureOpen(): boolean {
    this.reconnectIfKnownLost();
    if (!this.connection.open) this.giveUp();
    return this.connection.open;
  }

  /** The user asked for this connection, so a refusal is reported without waiting for a command. */
  reportRefusal(): void {
    this.reportsRefusal = true;
  }

  /** Abandons what is under way, and connects to `port` in the same database. */
  connect(port: number): void {
    this.abandon();
    this.reconnect(port);
  }

  close(): void {
    this.abandon();
    this.connection.close();
  }

  private abandon(): void {
    this.call = undefined;
    this.patience?.cancel();
    this.borrower?.stop();
    this.borrower = undefined;
  }

  private reconnect(port: number): void {
    this.port = port;
    this.connection.close();
    this.connection = this.open(this.db);
  }

  private reconnectIfKnownLost(): void {
    const { open, used, refused } = this.connection;
    if (!this.connected || (!open && (!used || refused))) this.reconnect(this.port);
  }

  private open(db: number): Connection {
    const { credentials, resp3 } = this.settings;
    const connection = new Connection(this.context.process, this.port, {
      reply: (reply) => this.receive(reply),
      closed: (unreadable) => this.closed(unreadable),
    });
    this.connected = true;
    this.reportsRefusal = false;
    this.preamble = [
      ...(credentials === undefined ? [] : [['AUTH', ...credentials]]),
      ...(db === 0 ? [] : [['SELECT', String(db)]]),
      ...(resp3 ? [['HELLO', '3']] : []),
    ];
    if (this.preamble.length > 0) connection.pipeline(this.preamble);
    return connection;
  }

  private send(call: Call): void {
    const { process } = this.context;
    if (!this.connection.open) {
      this.giveUp();
      return;
    }
    if (call.redirects === 0) call.sentUs = process.clock.nowUs;
    call.confirmationsDue = call.args.length - 1;
    this.connection.send(call.args);
    this.patience = process.after(PATIENCE_US, () => {
      if (this.connection.unheard) this.output(note('hint', silence(this.port)));
    });
  }

  private receive(reply: Reply): void {
    const { call, connection } = this;
    const own = this.preamble.shift();
    if (own !== undefined) {
      connection.noteAnswer(own, reply);
      if (isError(reply)) this.show(reply, []);
      return;
    }
    if (this.borrower !== undefined && kindOf(reply) !== 'push') {
      this.borrower.receive(reply);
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
      this.patience?.cancel();
      if (!this.followRedirect(call, reply)) this.answer(call, reply);
    }
    this.moved();
  }

  /** The name that a push or a Pub/Sub frame starts with. In RESP2, only the context tells those from other arrays. */
  private eventOf(reply: Reply, called: string): string | undefined {
    const name = itemsOf(reply)?.[0];
    if (typeof name !== 'string') return undefined;
    if (kindOf(reply) === 'push') return name;
    const expected = !this.connection.resp3 && (this.connection.subscribed || CONFIRMATION.test(called));
    return expected && (CONFIRMATION.test(name) || MESSAGE.test(name)) ? name : undefined;
  }

  private followRedirect(call: Call, reply: Reply): boolean {
    const redirect = this.settings.cluster && isError(reply) ? REDIRECT.exec(reply.text) : null;
    if (redirect === null || ++call.redirects > MAX_REDIRECTS) return false;
    const [, kind, slot, port] = redirect;
    const line = `-> Redirected to slot [${slot}] located at 127.0.0.1:${port}\n`;
    if (!this.settings.oneOff) this.output(printed(line, false, this.context.piped));
    if (this.connection.inTransaction) this.output(note('hint', MESSAGES.transactionLeft));
    this.reconnect(Number(port));
    if (kind === 'ASK') {
      this.preamble.push(['ASKING']);
      this.connection.send(['ASKING']);
    }
    this.send(call);
    return true;
  }

  private answer(call: Call, reply: Reply): void {
    const { args, sentUs } = call;
    const { listener, process, piped } = this.context;
    const circling = call.redirects > MAX_REDIRECTS;
    this.connection.noteAnswer(args, reply);
    const again = ++call.answered < call.times && !this.connection.monitoring && !circling;
    if (!again) this.call = undefined;
    this.show(reply, args);
    listener.exchange({ args, reply, port: this.connection.port, sentUs, answeredUs: process.clock.nowUs });
    if (again) {
      call.redirects = 0;
      this.send(call);
      return;
    }
    const hint = circling ? MESSAGES.tooManyRedirects : hintForReply(call.line, args, reply);
    if (hint !== undefined) this.output(note('hint', hint));
    if (call.answered > 1) this.output(note('info', repeated(call.answered)));
    const { state } = this;
    if (!piped && state !== call.stateBefore && (state === 'subscribed' || state === 'monitoring')) {
      this.output(note('info', MESSAGES[state]));
    }
  }

  private showUnasked(reply: Reply, event: string | undefined): void {
    if (event !== 'invalidate') {
      this.show(reply, []);
    } else if (!this.context.piped) {
      const keys = itemsOf(itemsOf(reply)![1] ?? null);
      this.show(keys ? status(`-> invalidate: ${keys.map((key) => `'${key}'`).join(', ')}`) : reply, []);
    }
  }

  private show(reply: Reply, args: readonly Bytes[]): void {
    for (const output of presentReply(reply, args, this.context.piped)) this.output(output);
  }

  private output(output: ReplOutput): void {
    this.context.listener.output(output);
  }

  private closed(unreadable?: string): void {
    const { connection, call } = this;
    if (this.state === 'ready' && !(this.reportsRefusal && connection.refused)) return;
    if (call !== undefined && asciiLower(call.args[0]!) === 'shutdown' && !connection.refused) {
      this.abandon();
      this.connected = false;
    } else {
      this.giveUp(unreadable);
    }
    this.moved();
  }

  private giveUp(unreadable?: string): void {
    const { refused } = this.connection;
    this.abandon();
    this.connected = false;
    this.output(note('problem', refused ? connectionRefused(this.port) : connectionLost(unreadable)));
    if (refused) this.output(note('hint', MESSAGES.nobodyListens));
  }
}
