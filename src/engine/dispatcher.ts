import { type Command, resolveCommand } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import { ProtocolError } from '../resp/input-buffer.ts';
import { errorReply, status } from '../resp/reply.ts';
import { admit, unknownCommand } from './admission.ts';
import { Call } from './call.ts';
import type { Client } from './client.ts';
import { CommandError } from './errors.ts';
import { execute } from './execute.ts';
import { MAX_TRANSFER_BYTES, MAX_UNREAD_BYTES } from './limits.ts';
import type { Server } from './server.ts';

const QUEUED = status('QUEUED');
const NEVER_QUEUED = new Set(['exec', 'discard', 'multi', 'watch', 'quit', 'reset']);

/** The server's one thread: takes commands from clients in turn, runs them, and sends the replies. */
export class Dispatcher {
  private readonly server: Server;
  private readonly runnable = new Set<Client>();
  private unflushed: Client[] = [];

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

  /** Does all that can be done now. It must be the last thing in an event, since it may pause the world to load code. */
  run(): void {
    this.settle();
    for (const client of this.runnable) {
      if (!this.serve(client)) return;
      this.runnable.delete(client);
    }
    this.flush();
  }

  /** False if the world was paused. */
  private serve(client: Client): boolean {
    const { server } = this;
    while (this.mayRun(client)) {
      const args = this.nextCommand(client);
      if (args === undefined) break;
      const command = resolveCommand(args);
      if (command !== undefined && !server.handlers.isLoaded(command)) {
        client.deferred = args;
        server.process.clock.pauseFor(server.handlers.load(command), () => this.run());
        return false;
      }
      this.dispatch(client, command, args);
      this.settle();
    }
    return true;
  }

  private mayRun({ blocked, closing, socket, output }: Client): boolean {
    return blocked === undefined && !closing && output.length + socket!.unreadBytes <= MAX_UNREAD_BYTES;
  }

  private nextCommand(client: Client): Bytes[] | undefined {
    const { deferred } = client;
    client.deferred = undefined;
    try {
      const maxBulkBytes = Math.min(this.server.settings['proto-max-bulk-len'], MAX_TRANSFER_BYTES);
      return deferred ?? client.decoder.next({ maxBulkBytes, authenticated: true });
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      client.reply(errorReply(`ERR Protocol error: ${error.message}`));
      client.closeAfterReply();
      return undefined;
    }
  }

  private dispatch(client: Client, command: Command | undefined, args: Bytes[]): void {
    try {
      if (command === undefined) throw unknownCommand(args);
      admit(client, command, args);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.refuse(client, command, error.message);
      return;
    }
    if (client.transaction !== undefined && !NEVER_QUEUED.has(command.name)) {
      client.transaction.queue.push({ command, args });
      client.reply(QUEUED);
      return;
    }
    const call = new Call(client, command, args, false);
    const reply = execute(call);
    if (call.wait === undefined) client.reply(reply);
    else this.server.blocking.park(call, call.wait);
    client.releasePushes();
  }

  private refuse(client: Client, command: Command | undefined, reason: string): void {
    const { stats } = this.server;
    let text = reason;
    if (client.transaction !== undefined) client.transaction.doomed = true;
    if (command !== undefined) stats.of(command.id).rejected++;
    if (command?.name === 'exec') {
      client.transaction = undefined;
      client.unwatch();
      text = `EXECABORT Transaction discarded because of: ${reason.replace(/^ERR /, '')}`;
    }
    stats.countError(text);
    client.reply(errorReply(text));
  }

  private settle(): void {
    this.server.flushEffects();
    this.server.blocking.serveReady();
  }

  private flush(): void {
    const clients = this.unflushed;
    this.unflushed = [];
    for (const client of clients) {
      this.server.stats.outputBytes += client.output.length;
      if (client.output.length > 0) client.socket?.send(client.output);
      client.output = '';
      if (client.closing) this.server.disconnect(client);
    }
  }
}
