import { resolveCommand } from '../catalog/commands.ts';
import { keysOf } from '../catalog/keys.ts';
import type { Exchange } from '../repl/output.ts';
import { type Bytes, bytesFromText, bytesToText } from '../resp/bytes.ts';
import { isArray, isError, type Reply } from '../resp/reply.ts';
import type { Run } from './run.ts';

/** A reply that one of the learner's clients got. Each command of a transaction has its own. */
export interface SeenReply {
  readonly client: number;
  /** The keys that the command named, or the channel that it published to. */
  readonly keys: readonly string[];
  /** The command is one that writes, whether or not it did. */
  readonly writes: boolean;
  readonly reply: Reply;
  readonly waitedMs: number;
}

export interface EventCount {
  readonly key: string;
  /** Its keyspace-notification name. */
  readonly event: string;
  /** One of the learner's clients (`:bulk` counts as the client that asked), or 0 for anyone else. */
  readonly client: number;
  count: number;
}

export type Incident = 'flush' | 'restart';

/** What happened since the setup, as far as checks can ask about it. It holds effects, and never the typed text. */
export class History {
  readonly replies: SeenReply[] = [];
  readonly incidents = new Set<Incident>();
  private readonly counts = new Map<string, EventCount>();
  private readonly queues = new Map<number, (readonly Bytes[])[]>();

  constructor(run: Run, keys: readonly string[]) {
    const wanted = new Set(keys.map(bytesFromText));
    run.observe({
      commandRan: ({ command: { name } }, reply) => {
        if ((name === 'flushall' || name === 'flushdb') && !isError(reply) && !isLessonsOwn(run))
          this.incidents.add('flush');
      },
      keyEvent: (db, key, event) => {
        if (db.index === 0 && wanted.has(key)) this.count(bytesToText(key), event, actingClient(run));
      },
    });
  }

  get events(): readonly EventCount[] {
    return [...this.counts.values()];
  }

  noteExchange(client: number, { args, reply, sentUs, answeredUs }: Exchange): void {
    const name = resolveCommand(args)?.name;
    const queue = this.queues.get(client) ?? [];
    const waitedMs = Math.floor((answeredUs - sentUs) / 1000);
    if (typeof reply === 'object' && reply !== null && 'text' in reply && reply.text === 'QUEUED') {
      queue.push(args);
      this.queues.set(client, queue);
    } else if (name === 'exec' && isArray(reply)) {
      for (const [index, queued] of queue.entries()) this.noteReply(client, queued, reply[index] ?? null, waitedMs);
    } else {
      this.noteReply(client, args, reply, waitedMs);
    }
    if (name === 'exec' || name === 'discard' || name === 'reset') this.queues.delete(client);
  }

  private noteReply(client: number, args: readonly Bytes[], reply: Reply, waitedMs: number): void {
    const command = resolveCommand(args);
    const named =
      command === undefined ? [] : /^s?publish$/.test(command.name) ? args.slice(1, 2) : keysOf(command, args);
    this.replies.push({
      client,
      keys: named.map(bytesToText),
      writes: command?.writes ?? false,
      reply,
      waitedMs,
    });
  }

  private count(key: string, event: string, client: number): void {
    const name = `${client} ${event} ${key}`;
    const entry = this.counts.get(name) ?? { key, event, client, count: 0 };
    entry.count++;
    this.counts.set(name, entry);
  }
}

function actingClient({ server, terminals }: Run): number {
  const port = server.caller?.socket?.remotePort;
  return terminals.find(({ process }) => [...process.sockets].some((socket) => socket.localPort === port))?.number ?? 0;
}

/** The running command comes from a locked workload, for which the learner cannot be blamed. */
function isLessonsOwn({ server, traffic }: Run): boolean {
  const port = server.caller?.socket?.remotePort;
  return traffic?.runs.some(({ generator }) => generator.workload.locked && generator.connectsFrom(port)) ?? false;
}
