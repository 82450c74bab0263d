import { type Bytes, bytesFromText } from '../../resp/bytes.ts';
import { errorReply, isError, type Reply } from '../../resp/reply.ts';
import { splitArguments } from '../../resp/split.ts';
import { Fifo } from '../../world/fifo.ts';
import type { Process } from '../../world/process.ts';
import { Pipeline } from '../pipeline.ts';
import type { Identity } from './workload.ts';

/** Commands that travel together on one connection. */
export interface Exchange {
  readonly commands: readonly (readonly Bytes[])[];
  /** Gets the first error, or else the last reply. A broken connection is an error too. */
  readonly done: (reply: Reply) => void;
  link?: Link;
  abandoned?: boolean;
}

interface Link {
  readonly pipeline: Pipeline;
  /** Replies still due to `AUTH`, `CLIENT SETNAME` and `READONLY`. */
  greetings: number;
  exchange: Exchange | undefined;
  failure: Reply | undefined;
}

export interface PoolSettings extends Identity {
  readonly connections: number;
  readonly leakEvery?: number;
  /** Its connections may read from a cluster's replicas. */
  readonly readOnly?: boolean;
}

/** Whatever gets an exchange to a server. */
export interface Carrier {
  send(exchange: Exchange): void;
  abandon(exchange: Exchange): void;
}

/** A client library's connection pool. Connections open as they are needed. */
export class Pool implements Carrier {
  private readonly process: Process;
  private readonly port: number;
  private readonly settings: PoolSettings;
  private readonly greeting: Bytes[][] = [];
  private readonly links = new Set<Link>();
  private readonly idle: Link[] = [];
  private readonly waiting = new Fifo<Exchange>();
  private uses = 0;

  constructor(process: Process, port: number, settings: PoolSettings) {
    this.process = process;
    this.port = port;
    this.settings = settings;
    const { auth, client } = settings;
    if (auth !== undefined) this.greeting.push(['AUTH', ...(splitArguments(bytesFromText(auth)) ?? [])]);
    if (client !== undefined) this.greeting.push(['CLIENT', 'SETNAME', bytesFromText(client)]);
    if (settings.readOnly) this.greeting.push(['READONLY']);
  }

  send(exchange: Exchange): void {
    this.waiting.push(exchange);
    this.serve();
  }

  /** A late reply would reach the next user of the connection, so it is closed. What was sent still runs. */
  abandon(exchange: Exchange): void {
    exchange.abandoned = true;
    if (exchange.link?.exchange !== exchange) return;
    exchange.link.exchange = undefined;
    this.drop(exchange.link, null);
  }

  private serve(): void {
    while (this.idle.length > 0 || this.links.size < this.settings.connections) {
      const exchange = this.waiting.shift();
      if (exchange === undefined) return;
      if (exchange.abandoned) continue;
      const link = this.idle.pop() ?? this.open();
      exchange.link = link;
      link.exchange = exchange;
      link.failure = undefined;
      if (!this.isLoggingIn(link)) link.pipeline.send(exchange.commands);
    }
  }

  /** A command sent right behind a refused `AUTH` would run as the default user. */
  private isLoggingIn(link: Link): boolean {
    return link.greetings > 0 && this.settings.auth !== undefined;
  }

  private open(): Link {
    const pipeline = new Pipeline(this.process, this.port, (reply) => this.receive(link, reply));
    const link: Link = { pipeline, greetings: this.greeting.length, exchange: undefined, failure: undefined };
    const { socket } = pipeline;
    socket.onClose = () =>
      this.drop(link, errorReply(socket.reached ? 'ECONNRESET connection closed' : 'ECONNREFUSED connection refused'));
    if (link.greetings > 0) pipeline.send(this.greeting);
    this.links.add(link);
    return link;
  }

  private receive(link: Link, reply: Reply): void {
    const { exchange } = link;
    if (exchange === undefined) return;
    if (link.greetings > 0) {
      const held = this.isLoggingIn(link);
      link.greetings--;
      // A user who may not name its connection can still work.
      if (isError(reply) && !reply.text.startsWith('NOPERM')) this.drop(link, reply);
      else if (held && link.greetings === 0) link.pipeline.send(exchange.commands);
      return;
    }
    if (isError(reply)) link.failure ??= reply;
    if (link.pipeline.pending > 0) return;
    const result = link.failure ?? reply;
    link.exchange = undefined;
    if (++this.uses % (this.settings.leakEvery ?? Number.POSITIVE_INFINITY) === 0) this.links.delete(link);
    else this.idle.push(link);
    this.serve();
    exchange.done(result);
  }

  private drop(link: Link, reason: Reply): void {
    const { exchange } = link;
    link.exchange = undefined;
    link.pipeline.socket.close();
    if (!this.links.delete(link)) return;
    const at = this.idle.indexOf(link);
    if (at >= 0) this.idle.splice(at, 1);
    this.serve();
    exchange?.done(reason);
  }
}
