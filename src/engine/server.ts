import { asciiLower, type Command } from '../catalog/commands.ts';
import type { Bytes } from '../resp/bytes.ts';
import type { Process, Timer } from '../world/process.ts';
import type { Random } from '../world/random.ts';
import type { Socket } from '../world/socket.ts';
import { knownCommands } from './acl/known-commands.ts';
import type { AccessControl } from './admission.ts';
import { Blocking } from './blocking.ts';
import { Client } from './client.ts';
import { refusalOfOutsider } from './clients/outsiders.ts';
import { Dispatcher } from './dispatcher.ts';
import type { CommandError } from './errors.ts';
import { HandlerTable } from './handler-table.ts';
import { ActiveExpiry } from './keyspace/active-expiry.ts';
import { Database } from './keyspace/database.ts';
import { MemoryBudget } from './limits.ts';
import { Eviction } from './memory/eviction.ts';
import type { HostSize } from './memory/host.ts';
import { Memory } from './memory/memory.ts';
import type { NodeEvent, PeerMessage } from './node-facts.ts';
import type { Effect, Observer } from './observer.ts';
import type { Mode, ReplicationRole } from './roles.ts';
import { Saving } from './saving.ts';
import { defaultSettings, type Settings } from './settings.ts';
import { SlowLog } from './slow-log.ts';
import { Stats } from './stats.ts';

export const REDIS_VERSION = '8.0.2';

export interface ServerOptions {
  readonly port: number;
  /** Shared by the servers of one world. */
  readonly budget?: MemoryBudget;
  /** By default, more than the server can fill. */
  readonly host?: HostSize;
  /** In place of Redis's defaults, as on its command line. */
  readonly save?: string;
  readonly bind?: string;
  /** How long an endless script that has written may keep the server busy. In Redis, and by default, for ever. */
  readonly unkillableScriptMs?: number;
  readonly realProcess?: RealProcess;
}

/** What the operating system lends to a server that real clients use, and that is never replayed. */
interface RealProcess {
  readonly pid: number;
  readonly executable: Bytes;
  /** Digits that the world's seed does not give away. */
  secretHex(digits: number): string;
}

/** A script that ran out of fuel and still counts as running. */
export interface BusyScript {
  /** False until `busy-reply-threshold` has passed. Until then every client waits. */
  readonly answersOthers: boolean;
  /** The `BUSY` error for a command that may not run meanwhile. */
  refusal(command: Command): CommandError | undefined;
  busyError(): CommandError;
}

/** What the rest of the server needs to know of scripts and functions, once any are loaded. */
export interface ScriptFacts {
  readonly scriptCount: number;
  readonly functionCount: number;
  readonly libraryCount: number;
  readonly librarySources: readonly Bytes[];
  readonly scriptHeapBytes: number;
  readonly functionHeapBytes: number;
  /** Whether this `EVALSHA` or `FCALL` would run code flagged `no-writes`. */
  declaresNoWrites(command: Command, name: Bytes): boolean;
}

/** A pause of clients that is in force. */
interface Pause {
  /** The replication stream must stand still, so that a replica can catch up and take over. */
  readonly forFailover: boolean;
  /** True if the command must wait. The pause then wakes the client when it ends. */
  holds(client: Client, command: Command, args: readonly Bytes[]): boolean;
}

/** One Redis server, as a process of a world. */
export class Server {
  readonly process: Process;
  readonly port: number;
  readonly budget: MemoryBudget;
  readonly unkillableScriptMs: number | undefined;
  readonly realProcess: RealProcess | undefined;
  readonly settings: Settings = defaultSettings();
  readonly clients = new Map<number, Client>();
  readonly startedMs: number;
  readonly slowLog = new SlowLog();
  readonly handlers = new HandlerTable(this);
  readonly dispatcher = new Dispatcher(this);
  readonly blocking = new Blocking(this);
  readonly expiry = new ActiveExpiry(this);
  readonly eviction = new Eviction(this);
  readonly memory: Memory;
  readonly saving: Saving;
  /** `rename-command`, by lower-case name. A name that was taken away has no command. */
  readonly renamed = new Map<string, Command | undefined>();
  /** These five are settled before the first client comes. */
  mode: Mode | undefined;
  databases: readonly Database[];
  bind: string;
  configFile: string | undefined;
  startsFromDisk = false;
  /** False until a server that starts from its disk has loaded its data. */
  ready = true;
  observers: Observer[] = [];
  stats = new Stats();
  random: Random;
  /** The connection whose command is running, also while a script runs for it. */
  caller: Client | undefined;
  /** True while a view runs a command: nothing at all may change. */
  peeking = false;
  access: AccessControl | undefined;
  replication: ReplicationRole | undefined;
  busyScript: BusyScript | undefined;
  /** Who is to hear of the writes now being made. A script's `redis.set_repl` narrows it. */
  effectAudience: Effect['audience'] | 'none' = 'all';
  scripts: ScriptFacts | undefined;
  pause: Pause | undefined;
  /** The default user has a password, or is switched off. */
  requiresLogin = false;
  /** As found before the present command began: over the limit, with nothing that could be evicted. */
  overMaxmemory = false;
  private nextClientId = 3;
  private effects: Effect[] = [];
  private readonly features = new Map<unknown, unknown>();

  constructor(process: Process, options: ServerOptions) {
    const { port, budget = new MemoryBudget(), host, unkillableScriptMs } = options;
    this.process = process;
    this.port = port;
    this.budget = budget.shareWith(process);
    this.memory = new Memory(this, host);
    this.unkillableScriptMs = unkillableScriptMs;
    this.realProcess = options.realProcess;
    this.startedMs = this.nowMs;
    this.saving = new Saving(this);
    this.settings.save = options.save ?? this.settings.save;
    this.bind = options.bind ?? '* -::*';
    this.random = process.random;
    this.databases = Array.from({ length: this.settings.databases }, (_, index) => new Database(this, index));
    process.listen(port, (socket) => this.accept(socket));
  }

  /** The clock moves only between events, so time stands still during a command, a transaction or a script. */
  get nowMs(): number {
    return this.process.clock.unixMs;
  }

  /** Until the next of the `hz` moments in a second at which Redis does its housekeeping. */
  get untilTickMs(): number {
    const tickMs = Math.ceil(1000 / this.settings.hz);
    return tickMs - (this.nowMs % tickMs);
  }

  get isReplica(): boolean {
    return this.replication !== undefined && this.settings.replicaof !== '';
  }

  get isReadOnly(): boolean {
    return this.isReplica && this.settings['replica-read-only'];
  }

  get lacksReplicas(): boolean {
    const { settings, replication } = this;
    const tooFew = settings['min-replicas-to-write'] > (replication?.goodReplicas ?? 0);
    return tooFew && settings['min-replicas-max-lag'] > 0 && !this.isReplica;
  }

  /** The command that these arguments call on this server. */
  commandFor(args: readonly Bytes[]): Command | undefined {
    const { resolve } = knownCommands(this);
    if (this.renamed.size === 0) return resolve(args);
    const name = asciiLower(args[0] ?? '');
    if (!this.renamed.has(name)) return resolve(args);
    const command = this.renamed.get(name);
    return command && resolve([command.name, ...args.slice(1, 2)]);
  }

  /** Attaches or detaches an observer. It is safe to call while observers are being told of an event. */
  observe(observer: Observer, attached: boolean): void {
    if (this.observers.includes(observer) === attached) return;
    this.observers = attached ? [...this.observers, observer] : this.observers.filter((other) => other !== observer);
  }

  announce(event: NodeEvent): void {
    for (const observer of this.observers) observer.nodeEvent?.(event);
  }

  noteSent(toPort: number, message: PeerMessage): void {
    for (const observer of this.observers) observer.sentToPeer?.(toPort, message);
  }

  /** This server's one instance of a class, made on first use. Code that loads on demand keeps its state this way. */
  feature<T>(type: new (server: Server) => T): T {
    if (!this.features.has(type)) this.features.set(type, new type(this));
    return this.features.get(type) as T;
  }

  /** A timer whose replies and woken clients are seen to afterwards. */
  after(delayUs: number, action: () => void): Timer {
    return this.process.after(delayUs, () => {
      action();
      this.dispatcher.run();
    });
  }

  propagate(db: Database, args: readonly Bytes[], audience = this.effectAudience): void {
    if (this.observers.length > 0 && audience !== 'none') this.effects.push({ db: db.index, args, audience });
  }

  flushEffects(): void {
    if (this.effects.length === 0) return;
    const { effects } = this;
    this.effects = [];
    for (const observer of this.observers) observer.effects?.(effects);
  }

  /** Drops a connection at once, with any replies not yet sent. */
  disconnect(client: Client): void {
    if (!this.clients.delete(client.id)) return;
    client.closing = true;
    client.socket?.close();
    client.reset();
    this.memory.connectionsChanged(-1);
  }

  private accept(socket: Socket): void {
    const refusal = socket.fromOutside ? refusalOfOutsider(this) : undefined;
    if (refusal !== undefined) {
      if (refusal !== '') this.stats.connectionsRejected++;
      socket.send(refusal);
      socket.close();
      return;
    }
    if (this.clients.size >= this.settings.maxclients) {
      this.stats.connectionsRejected++;
      socket.send('-ERR max number of clients reached\r\n');
      socket.close();
      return;
    }
    this.stats.connectionsReceived++;
    this.takeCommandsFrom(socket);
  }

  takeCommandsFrom(socket: Socket): Client {
    const client = new Client(this, this.nextClientId++, socket);
    this.clients.set(client.id, client);
    this.memory.connectionsChanged(1);
    const serve = (): void => {
      this.dispatcher.wake(client);
      this.dispatcher.run();
    };
    socket.onData = (bytes) => {
      const { stats, nowMs } = this;
      stats.rates.sample(nowMs, stats);
      stats.inputBytes += bytes.length;
      client.activeMs = nowMs;
      client.decoder.feed(bytes);
      serve();
    };
    socket.onDrain = () => {
      this.memory.backlogEased();
      serve();
    };
    socket.onClose = () => {
      this.disconnect(client);
      this.dispatcher.run();
    };
    return client;
  }
}
