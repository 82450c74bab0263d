import { asciiLower, resolveCommand } from '../catalog/commands.ts';
import { keysOf } from '../catalog/keys.ts';
import type { Call } from '../engine/call.ts';
import type { Exchange } from '../repl/output.ts';
import { type Bytes, bytesFromText, bytesToText } from '../resp/bytes.ts';
import { isArray, isError } from '../resp/reply.ts';
import { isReplica, type LabNode } from './nodes.ts';
import type { Run } from './run.ts';
import { SeenReplies, type SeenReply } from './seen-replies.ts';

export interface EventCount {
  readonly key: string;
  /** Its keyspace-notification name. */
  readonly event: string;
  /** One of the learner's clients (`:bulk` counts as the client that asked), or 0 for anyone else. */
  readonly client: number;
  count: number;
}

export type Incident = 'flush' | 'restart';

/** What the learner can do by hand to the nodes and to the application's instances. */
export const DEEDS = ['kill', 'restart', 'freeze', 'partition', 'failover'] as const;
export type Deed = (typeof DEEDS)[number];

/** What happened since the setup, as far as checks can ask about it. It holds effects, and never the typed text. */
export class History {
  readonly incidents = new Set<Incident>();
  readonly deeds: { readonly deed: Deed; readonly port: number | undefined }[] = [];
  private readonly seen = new SeenReplies();
  private readonly counts = new Map<string, EventCount>();
  private readonly queues = new Map<number, (readonly Bytes[])[]>();

  constructor(run: Run, keys: readonly string[]) {
    const wanted = new Set(keys.map(bytesFromText));
    const noteShutdown = (node: LabNode): void => {
      if (!isLessonsOwn(run, node)) this.noteDeed('kill', node.port);
    };
    // A replica only repeats what has been counted on its master.
    run.nodes.observe((node) => ({
      commandRan: (call, reply) => {
        const { name } = call.command;
        if (isError(reply)) return;
        if ((name === 'flushall' || name === 'flushdb') && !isReplica(node) && !isLessonsOwn(run, node))
          this.incidents.add('flush');
        if (isFailover(call) && !isLessonsOwn(run, node) && !comesFromNode(run, node))
          this.noteDeed('failover', node.port);
      },
      // A master may wait for its replicas before it goes.
      commandBlocked: ({ command }) => command.name === 'shutdown' && noteShutdown(node),
      exited: () => node.server.caller !== undefined && noteShutdown(node),
      keyEvent: (db, key, event) => {
        if (db.index === 0 && wanted.has(key) && !isReplica(node))
          this.count(bytesToText(key), event, actingClient(run, node));
      },
    }));
  }

  noteDeed(deed: Deed, port: number | undefined): void {
    if (!this.deeds.some((each) => each.deed === deed && each.port === port)) this.deeds.push({ deed, port });
  }

  get replies(): readonly SeenReply[] {
    return this.seen.all;
  }

  get events(): readonly EventCount[] {
    return [...this.counts.values()];
  }

  noteExchange(client: number, { args, reply, port, sentUs, answeredUs }: Exchange): void {
    const name = resolveCommand(args)?.name;
    const queue = this.queues.get(client) ?? [];
    const waitedMs = Math.floor((answeredUs - sentUs) / 1000);
    if (typeof reply === 'object' && reply !== null && 'text' in reply && reply.text === 'QUEUED') {
      queue.push(args);
      this.queues.set(client, queue);
    } else if (name === 'exec' && isArray(reply)) {
      for (const [index, queued] of queue.entries())
        this.noteReply(queued, { client, port, reply: reply[index] ?? null, waitedMs });
    } else {
      this.noteReply(args, { client, port, reply, waitedMs });
    }
    if (name === 'exec' || name === 'discard' || name === 'reset') this.queues.delete(client);
  }

  private noteReply(args: readonly Bytes[], seen: Omit<SeenReply, 'keys' | 'writes'>): void {
    const command = resolveCommand(args);
    const named =
      command === undefined ? [] : /^s?publish$/.test(command.name) ? args.slice(1, 2) : keysOf(command, args);
    this.seen.add({ ...seen, keys: named.map(bytesToText), writes: command?.writes ?? false });
  }

  private count(key: string, event: string, client: number): void {
    const name = `${client} ${event} ${key}`;
    const entry = this.counts.get(name) ?? { key, event, client, count: 0 };
    entry.count++;
    this.counts.set(name, entry);
  }
}

function isFailover({ command: { name }, args }: Call): boolean {
  if (name === 'replicaof' || name === 'slaveof') return asciiLower(args[1]!) === 'no';
  return name.endsWith('failover') && !args.some((arg) => asciiLower(arg) === 'abort');
}

/** As the orders of a Sentinel do. */
function comesFromNode({ nodes }: Run, { server: { caller } }: LabNode): boolean {
  const port = caller?.socket?.remotePort;
  return nodes.all.some(({ server }) => [...server.process.sockets].some(({ localPort }) => localPort === port));
}

function actingClient({ terminals }: Run, { server }: LabNode): number {
  const port = server.caller?.socket?.remotePort;
  return terminals.find(({ process }) => [...process.sockets].some((socket) => socket.localPort === port))?.number ?? 0;
}

/** The running command comes from a locked workload, for which the learner cannot be blamed. */
function isLessonsOwn({ traffic }: Run, { server }: LabNode): boolean {
  const port = server.caller?.socket?.remotePort;
  return traffic?.runs.some(({ generator }) => generator.workload.locked && generator.connectsFrom(port)) ?? false;
}
