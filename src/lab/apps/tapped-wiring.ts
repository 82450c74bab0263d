import { asciiLower } from '../../catalog/commands.ts';
import { type Bytes, bytesFromText, bytesToArray } from '../../resp/bytes.ts';
import { encodeCommand } from '../../resp/encode.ts';
import { ProtocolError } from '../../resp/input-buffer.ts';
import { plainReply, type Reply } from '../../resp/reply.ts';
import { ReplyDecoder } from '../../resp/reply-decoder.ts';
import { RequestDecoder } from '../../resp/request-decoder.ts';
import { DATABASE_PORT, encodePacket } from '../../sandbox/database-server.ts';
import type { Channel, ChannelListener, Wiring } from '../../sandbox/instance.ts';
import type { Query, QueryAnswer } from '../../sandbox/messages.ts';
import type { Process } from '../../world/process.ts';
import type { Socket } from '../../world/socket.ts';
import type { DatabaseStep, Interruption, RedisStep, Step, Tap } from './step.ts';

const HOUSEKEEPING = new Set(['hello', 'auth', 'client', 'info', 'readonly', 'cluster', 'sentinel', 'asking', 'quit']);
const UNLIMITED = { maxBulkBytes: Number.POSITIVE_INFINITY, authenticated: true };

interface Outgoing {
  readonly step: Step | undefined;
  readonly send: () => void;
  cleared?: boolean;
}

/**
 * An instance's connections. Commands leave one at a time, so that the instance can stall or die between any two,
 * also in the middle of a pipeline, as it can when TCP cuts a write into packets.
 */
export class TappedWiring implements Wiring {
  private readonly name: string;
  private readonly process: Process;
  private readonly tap: Tap;
  private outgoing: Outgoing[] = [];
  private next = 0;
  private stalled = false;
  private database: Socket | undefined;
  private readonly queries = new Map<number, (answer: QueryAnswer) => void>();

  constructor(name: string, process: Process, tap: Tap) {
    this.name = name;
    this.process = process;
    this.tap = tap;
  }

  connect(port: number, listener: ChannelListener): Channel {
    const { process } = this;
    // Across a cut it opens only when the link has healed, if the client is still waiting then.
    const socket = process.connect(port === DATABASE_PORT ? 0 : port, () => !reachedAtOnce && listener.opened());
    const reachedAtOnce: boolean = socket.reached;
    const requests = new RequestDecoder();
    const awaiting = new AwaitedReplies();
    socket.onClose = () => listener.closed(!socket.reached);
    socket.onData = (bytes) => {
      awaiting.feed(bytes);
      listener.data(bytesToArray(bytes));
    };
    if (reachedAtOnce) process.after(0, () => listener.opened());

    const sendCommand = (args: Bytes[], line: number): void => {
      const step: RedisStep = { target: 'redis', instance: this.name, line, args, sentUs: 0 };
      awaiting.add(step);
      this.enqueue(HOUSEKEEPING.has(asciiLower(args[0]!)) ? undefined : step, () => socket.send(encodeCommand(args)));
    };
    return {
      send: (data, encoding, lines) => {
        requests.feed(encoding === 'text' ? bytesFromText(data) : data);
        try {
          for (let at = 0, args = requests.next(UNLIMITED); args; args = requests.next(UNLIMITED))
            sendCommand(args, lines[at++] ?? 0);
        } catch (error) {
          if (!(error instanceof ProtocolError)) throw error;
          socket.close();
          process.after(0, () => listener.closed(false));
        }
      },
      close: () => this.enqueue(undefined, () => socket.close()),
    };
  }

  query(query: Query, line: number, answered: (answer: QueryAnswer) => void): void {
    const step: DatabaseStep = { target: 'database', instance: this.name, line, query, sentUs: 0 };
    this.queries.set(query.id, (answer) => {
      step.answer = answer;
      answered(answer);
    });
    this.enqueue(step, () => this.databaseSocket().send(encodePacket(query)));
  }

  private databaseSocket(): Socket {
    if (this.database?.open) return this.database;
    const answer = (message: QueryAnswer): void => {
      const answered = this.queries.get(message.id);
      this.queries.delete(message.id);
      answered?.(message);
    };
    this.database = this.process.connect(DATABASE_PORT);
    this.database.onData = (packet) => answer(JSON.parse(packet));
    this.database.onClose = () => {
      for (const id of [...this.queries.keys()]) answer({ id, error: 'There is no database here' });
    };
    return this.database;
  }

  private enqueue(step: Step | undefined, send: () => void): void {
    this.outgoing.push({ step, send });
    this.sendAll();
  }

  private sendAll(): void {
    while (!this.stalled && this.process.state !== 'dead' && this.next < this.outgoing.length) {
      const item = this.outgoing[this.next]!;
      if (item.step !== undefined && !item.cleared) {
        item.cleared = true;
        this.interrupt(this.tap(item.step, 'before'));
        continue;
      }
      this.next++;
      item.send();
      if (item.step === undefined) continue;
      item.step.sentUs = this.process.clock.nowUs;
      this.interrupt(this.tap(item.step, 'after'));
    }
    if (this.next < this.outgoing.length) return;
    this.outgoing = [];
    this.next = 0;
  }

  private interrupt(interruption: Interruption | undefined): void {
    const { process } = this;
    if (interruption === 'kill') process.kill();
    if (typeof interruption !== 'object') return;
    this.stalled = true;
    // What is due at this very instant still runs, so calls that start together read the same clock.
    process.clock.schedule(process.clock.nowUs, () => process.freeze());
    process.clock.schedule(process.clock.nowUs + interruption.stallUs, () => {
      this.stalled = false;
      process.thaw();
      this.sendAll();
    });
  }
}

/** Pairs each reply on a connection with the step that it answers. */
class AwaitedReplies {
  private readonly decoder = new ReplyDecoder();
  private readonly steps: RedisStep[] = [];

  add(step: RedisStep): void {
    this.steps.push(step);
  }

  feed(bytes: Bytes): void {
    this.decoder.read(bytes, (reply) => {
      const step = this.steps[0];
      if (step === undefined || !answers(reply, step)) return;
      step.reply = reply;
      this.steps.shift();
    });
  }
}

/** A push answers only the subscription that it confirms. */
function answers(reply: Reply, { args }: RedisStep): boolean {
  if (typeof reply !== 'object' || reply === null || !('kind' in reply) || reply.kind !== 'push') return true;
  return plainReply(reply.items[0] ?? null) === asciiLower(args[0]!);
}
