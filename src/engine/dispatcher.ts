import type { Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { ProtocolError } from '../resp/input-buffer.ts';
import { status } from '../resp/reply.ts';
import { admit, NEVER_QUEUED, obey, unknownCommand } from './admission.ts';
import { Call } from './call.ts';
import type { Client } from './client.ts';
import { CommandError } from './errors.ts';
import { execute, rejection } from './execute.ts';
import { MAX_QUERY_BYTES, MAX_QUERY_BYTES_BEFORE_LOGIN, MAX_TRANSFER_BYTES, MAX_UNREAD_BYTES } from './limits.ts';
import type { Server } from './server.ts';
import { BYTE_US, PARSE_US, READ_US, WRITE_US } from './time/costs.ts';
import { Thread } from './time/thread.ts';

const QUEUED = status('QUEUED');
// A web page can make a browser send HTTP to any port, with commands in the body.
const HTTP_WORD = /^(post|host:)$/i;
/** A redirected `EXEC` discards its transaction, but keeps its own text. */
const REDIRECTION = /^(MOVED|ASK|TRYAGAIN|CROSSSLOT|CLUSTERDOWN) /;
const POINTER_BYTES = 8;

/** A span of time for which the thread is taken. */
interface Stretch {
  readonly cause: Call | string | undefined;
  readonly sinceUs: number;
  readonly untilUs: number;
  readonly answered: readonly Client[];
}

/** The server's one thread: takes commands from clients in turn, runs them, and sends the replies. */
export class Dispatcher {
  readonly thread = new Thread();
  /** Read-only outside this class. */
  stretch: Stretch | undefined;
  private readonly server: Server;
  private readonly runnable = new Set<Client>();
  private unflushed: Client[] = [];
  /** Clients whose turn ended with commands left. */
  private readonly interrupted: Client[] = [];

  constructor(server: Server) {
    this.server = server;
  }

  /** The client may have commands to run. */
  wake(client: Client): void {
    this.runnable.add(client);
  }

  willFlush(client: Client): void {
    this.unflushed.push(client);
  }

  /**
   * Stalls the thread. Inside a command, that is part of the command's duration. Elsewhere it shows under `cause`,
   * and begins at the next `run`, which `Server.after` sees to.
   */
  occupy(durationUs: number, cause = 'housekeeping'): void {
    const { thread } = this;
    if (thread.call === undefined) thread.spend(durationUs, cause);
    else thread.call.extraUs += durationUs;
  }

  /** Keeps the thread inside `call` for that long, as a blocking read does. Calling it again meanwhile sets a new end. */
  waitInside(call: Call, durationUs: number, then: () => void): void {
    const { process } = this.server;
    const { nowUs } = process.clock;
    this.stretch = { cause: call, sinceUs: this.stretch?.sinceUs ?? nowUs, untilUs: nowUs + durationUs, answered: [] };
    process.occupy(durationUs, () => {
      this.stretch = undefined;
      then();
      this.run();
    });
  }

  /** Does all that can be done now. It must be the last thing in an event, since it may pause the world to load code. */
  run(): void {
    if (this.stretch !== undefined) return;
    const { stats, nowMs } = this.server;
    stats.rates.sample(nowMs, stats);
    this.settle();
    for (const client of this.runnable) {
      if (!this.serve(client)) return;
      this.runnable.delete(client);
    }
    for (const observer of this.server.observers) observer.beforeReplies?.();
    if (this.thread.delays) this.takeTime();
    else this.flush();
  }

  /** The work is done, but nobody learns of it, and nothing else happens, until its time has passed. */
  private takeTime(): void {
    const { thread, unflushed } = this;
    const { process } = this.server;
    for (const { output } of unflushed) thread.spend(WRITE_US + output.length * BYTE_US);
    if (!thread.owesTime) return;
    const cause = thread.heaviest;
    const durationUs = thread.collect();
    const sinceUs = process.clock.nowUs;
    this.stretch = { cause, sinceUs, untilUs: sinceUs + durationUs, answered: unflushed };
    process.occupy(durationUs, this.finishStretch);
  }

  private readonly finishStretch = (): void => {
    const { server } = this;
    this.stretch = undefined;
    this.flush();
    // A timer puts each behind whatever has arrived meanwhile.
    for (const client of this.interrupted.splice(0)) {
      server.after(0, () => {
        client.socket!.resume();
        this.wake(client);
      });
    }
    if (this.runnable.size > 0 || this.thread.owesTime) server.after(0, () => {});
  };

  /** The socket is not read meanwhile, so that a hang-up is noticed only after the commands sent before it. */
  private interrupt(client: Client): void {
    client.socket!.pause();
    this.interrupted.push(client);
  }

  /** False if the world was paused, or the thread waits. */
  private serve(client: Client): boolean {
    const { server, thread } = this;
    const { decoder } = client;
    if (decoder.bufferedBytes > 0) thread.spend(READ_US);
    while (this.mayRun(client) && server.busyScript?.answersOthers !== false) {
      const bytesBefore = decoder.bufferedBytes;
      const args = this.nextCommand(client);
      if (args === undefined) break;
      thread.spend(PARSE_US + (bytesBefore - decoder.bufferedBytes) * BYTE_US);
      const command = server.commandFor(args);
      if (command !== undefined && !server.handlers.isLoaded(command)) {
        client.deferred = args;
        server.process.clock.pauseFor(server.handlers.load(command), () => this.run());
        return false;
      }
      this.dispatch(client, command, args);
      if (this.stretch !== undefined) return false;
      if (client.deferred !== undefined) break;
      if (client.link === 'master') server.replication!.applied(client, args);
      if (client.blocked === undefined) client.finishCommand();
      this.settle();
      if (thread.turnIsOver && decoder.bufferedBytes > 0) {
        this.interrupt(client);
        break;
      }
    }
    this.enforceInputLimit(client);
    return true;
  }

  private enforceInputLimit(client: Client): void {
    const { decoder, transaction } = client;
    const { settings, stats } = this.server;
    const ceiling = client.mustLogIn ? MAX_QUERY_BYTES_BEFORE_LOGIN : MAX_QUERY_BYTES;
    const waitingBytes = decoder.bufferedBytes + decoder.partialBytes + (transaction?.queuedBytes ?? 0);
    // What a replica has missed arrives all at once here, where Redis would read it bit by bit.
    const allowedBytes = client.link === 'master' ? ceiling : settings['client-query-buffer-limit'];
    if (client.closing || waitingBytes <= Math.min(allowedBytes, ceiling)) return;
    stats.droppedForInput++;
    client.drop();
  }

  private mayRun({ blocked, closing, socket, output, link }: Client): boolean {
    // A master must never be told `BUSY`.
    if (link === 'master' && this.server.busyScript !== undefined) return false;
    return blocked === undefined && !closing && output.length + socket!.unreadBytes <= MAX_UNREAD_BYTES;
  }

  private nextCommand(client: Client): Bytes[] | undefined {
    const { deferred } = client;
    client.deferred = undefined;
    try {
      const allowedBytes = client.link === 'master' ? MAX_TRANSFER_BYTES : this.server.settings['proto-max-bulk-len'];
      const maxBulkBytes = Math.min(allowedBytes, MAX_TRANSFER_BYTES);
      return deferred ?? client.decoder.next({ maxBulkBytes, authenticated: !client.mustLogIn });
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.refuse(client, undefined, `ERR Protocol error: ${error.message}`);
      client.closeAfterReply();
      return undefined;
    }
  }

  private dispatch(client: Client, command: Command | undefined, args: Bytes[]): void {
    client.lastCommand = command;
    if (command === undefined && HTTP_WORD.test(args[0]!)) {
      client.drop();
      return;
    }
    try {
      if (command === undefined) {
        const { server } = this;
        throw unknownCommand(args, server.commandFor(args.slice(0, 1)) !== undefined, server.mode?.name !== 'sentinel');
      }
      if (client.link === 'master') obey(client);
      else admit(client, command, args);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.refuse(client, command, error.message);
      return;
    }
    const { transaction } = client;
    if (this.server.pause?.holds(client, command, args)) {
      client.deferred = args;
    } else if (transaction !== undefined && !NEVER_QUEUED.has(command.name)) {
      transaction.queue.push({ command, args });
      for (const arg of args) transaction.queuedBytes += arg.length + POINTER_BYTES;
      client.reply(QUEUED);
    } else {
      const call = new Call(client, command, args, false);
      const reply = execute(call);
      if (call.wait !== undefined) this.server.blocking.park(call, call.wait);
      else if (call.backgroundUs > 0) this.server.blocking.withhold(call, reply);
      else client.reply(reply);
    }
  }

  private refuse(client: Client, command: Command | undefined, reason: string): void {
    let text = reason;
    if (client.transaction !== undefined) client.transaction.doomed = true;
    if (command?.name === 'exec') {
      client.transaction = undefined;
      client.unwatch();
      if (!REDIRECTION.test(reason))
        text = `EXECABORT Transaction discarded because of: ${reason.replace(/^ERR /, '')}`;
    }
    client.reply(rejection(this.server, command, text));
  }

  private settle(): void {
    // Nobody may see a script's writes before it ends.
    if (this.server.busyScript !== undefined) return;
    this.server.flushEffects();
    this.server.blocking.serveReady();
  }

  private flush(): void {
    // Dropping a client adds to the list; the loop sees that too.
    for (const client of this.unflushed) {
      client.enforceOutputLimit();
      client.activeMs = this.server.nowMs;
      this.server.stats.outputBytes += client.output.length;
      if (client.output.length > 0) client.socket?.send(client.output);
      client.output = '';
      if (client.closing) this.server.disconnect(client);
    }
    this.unflushed = [];
  }
}
