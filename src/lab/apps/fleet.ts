import { DatabaseServer, type DatabaseSettings } from '../../sandbox/database-server.ts';
import type { CodeFailure } from '../../sandbox/failure.ts';
import { Instance, type Wiring } from '../../sandbox/instance.ts';
import type { Machine } from '../../sandbox/machine.ts';
import type { LogLevel } from '../../sandbox/messages.ts';
import type { World } from '../../world/world.ts';
import type { Tap } from './step.ts';
import { TappedWiring } from './tapped-wiring.ts';

export interface FleetOptions {
  /** One for each instance. They are named A, B, C… */
  readonly machines: readonly Machine[];
  readonly database: DatabaseSettings | undefined;
  readonly traced: boolean;
  readonly tap: Tap;
  /** Called just before an instance gets bytes from Redis or an answer from the database. */
  onAnswer?(instance: string): void;
  onLog(instance: string, level: LogLevel, text: string): void;
  onFailure(instance: string, failure: CodeFailure): void;
}

/** The learner's application in a world: its instances, and the database behind them. */
export class Fleet {
  readonly names: readonly string[];
  readonly database: DatabaseServer | undefined;
  readonly instances = new Map<string, Instance>();
  private readonly world: World;
  private readonly options: FleetOptions;

  private constructor(world: World, options: FleetOptions, database: DatabaseServer | undefined) {
    this.world = world;
    this.options = options;
    this.database = database;
    this.names = options.machines.map((_, index) => String.fromCharCode(65 + index));
  }

  static async create(world: World, options: FleetOptions): Promise<Fleet> {
    return new Fleet(
      world,
      options,
      options.database && (await DatabaseServer.start(world.spawn('database'), options.database)),
    );
  }

  /** Starts one instance with this compiled module, ending whatever ran under that name. */
  start(name: string, module: string): void {
    const { machines, traced, tap, onAnswer, onLog, onFailure } = this.options;
    this.instances.get(name)?.process.kill();
    const process = this.world.spawn(`app ${name}`);
    const wiring = new TappedWiring(name, process, tap);
    const instance = new Instance({
      process,
      module,
      traced,
      machine: machines[this.names.indexOf(name)]!,
      wiring: onAnswer === undefined ? wiring : announcing(wiring, () => onAnswer(name)),
      onLog: (level, text) => onLog(name, level, text),
      onFailure: (failure) => onFailure(name, failure),
    });
    this.instances.set(name, instance);
  }

  /** The name of the instance that a connection comes from. */
  ownerOf(port: number): string | undefined {
    return this.names.find((name) =>
      [...(this.instances.get(name)?.process.sockets ?? [])].some(({ localPort }) => localPort === port),
    );
  }

  /** Frees what the garbage collector cannot. */
  dispose(): void {
    this.database?.sql.close();
  }
}

function announcing(wiring: Wiring, announce: () => void): Wiring {
  const first =
    <T>(deliver: (value: T) => void) =>
    (value: T): void => {
      announce();
      deliver(value);
    };
  return {
    connect: (port, listener) => wiring.connect(port, { ...listener, data: first(listener.data) }),
    query: (query, line, answered) => wiring.query(query, line, first(answered)),
  };
}
