import { ALL_COMMANDS, type Command } from '../catalog/commands.ts';
import type { Handler, Handlers } from './call.ts';
import { type CommandError, err, notSimulated } from './errors.ts';
import type { Server } from './server.ts';

export interface CommandModule {
  readonly handlers: Handlers;
  /** Loads whatever else the handlers need before the first of them runs. */
  prepare?(table: HandlerTable): Promise<void>;
}

/** Each family's code is fetched when it is first used, which keeps the page's first load small. */
const MODULES = {
  acl: () => import('./commands/server/acl.ts'),
  bitmap: () => import('./commands/bitmap/index.ts'),
  cluster: () => import('./commands/cluster/index.ts'),
  command: () => import('./commands/server/command.ts'),
  config: () => import('./commands/server/config.ts'),
  connection: () => import('./commands/connection/index.ts'),
  dump: () => import('./commands/dump/index.ts'),
  generic: () => import('./commands/generic/index.ts'),
  geo: () => import('./commands/geo/index.ts'),
  hash: () => import('./commands/hash/index.ts'),
  help: () => import('./commands/server/help.ts'),
  hyperloglog: () => import('./commands/hyperloglog/index.ts'),
  list: () => import('./commands/list/index.ts'),
  migrate: () => import('./commands/generic/migrate.ts'),
  persistence: () => import('./persistence/commands.ts'),
  pubsub: () => import('./commands/pubsub/index.ts'),
  replication: () => import('./replication/commands.ts'),
  scripting: () => import('./commands/scripting/index.ts'),
  sentinel: () => import('./sentinel/commands.ts'),
  server: () => import('./commands/server/index.ts'),
  set: () => import('./commands/set/index.ts'),
  sort: () => import('./commands/sort/index.ts'),
  'sorted-set': () => import('./commands/sorted-set/index.ts'),
  stream: () => import('./commands/stream/index.ts'),
  string: () => import('./commands/string/index.ts'),
  transactions: () => import('./commands/transactions/index.ts'),
} satisfies Record<string, () => Promise<CommandModule>>;

type ModuleName = keyof typeof MODULES;

/** Commands that do not live in their catalog group's module. A container takes its subcommands along. */
const ELSEWHERE: Readonly<Record<string, ModuleName>> = {
  acl: 'acl',
  command: 'command',
  config: 'config',
  dump: 'dump',
  migrate: 'migrate',
  restore: 'dump',
  'restore-asking': 'dump',
  sort: 'sort',
  sort_ro: 'sort',
  dbsize: 'generic',
  flushdb: 'generic',
  swapdb: 'generic',
  bgrewriteaof: 'persistence',
  bgsave: 'persistence',
  'config|rewrite': 'persistence',
  flushall: 'persistence',
  save: 'persistence',
  shutdown: 'persistence',
  failover: 'replication',
  psync: 'replication',
  replconf: 'replication',
  replicaof: 'replication',
  role: 'replication',
  slaveof: 'replication',
  sync: 'replication',
  wait: 'replication',
  waitaof: 'replication',
};

function moduleOf({ name, container, group }: Command): ModuleName {
  if (name.endsWith('|help') && group !== 'cluster') return 'help';
  return ELSEWHERE[name] ?? ELSEWHERE[container?.name ?? name] ?? group;
}

const refusing =
  (reason: () => CommandError): Handler =>
  () => {
    throw reason();
  };

/** The handlers that one server has loaded so far. */
export class HandlerTable {
  private readonly handlers: (Handler | undefined)[] = ALL_COMMANDS.map(() => undefined);
  private readonly simulated = new Set<Command>();
  private readonly server: Server | undefined;

  /** Without a server, it only loads code. */
  constructor(server?: Server) {
    this.server = server;
  }

  isLoaded(command: Command): boolean {
    return this.handlers[command.id] !== undefined;
  }

  /** The command must be loaded. */
  of(command: Command): Handler {
    return this.handlers[command.id]!;
  }

  /** The command must be loaded. */
  isSimulated(command: Command): boolean {
    return this.simulated.has(command);
  }

  /** If the code cannot be fetched, the command says so once, and its next use tries again. */
  async load(command: Command): Promise<void> {
    try {
      await this.loadModule(moduleOf(command));
    } catch (error) {
      this.handlers[command.id] = refusing(() => {
        this.handlers[command.id] = undefined;
        return err(`Keydojo could not load the code for '${command.name}': ${String(error)}`);
      });
    }
  }

  /** Everything that a script can call. */
  async loadAllButScripting(): Promise<void> {
    const names = (Object.keys(MODULES) as ModuleName[]).filter((name) => !['scripting', 'sentinel'].includes(name));
    await Promise.all(names.map((name) => this.loadModule(name)));
  }

  private async loadModule(name: ModuleName): Promise<void> {
    const module: CommandModule = await MODULES[name]();
    await module.prepare?.(this);
    for (const command of ALL_COMMANDS) {
      if (moduleOf(command) !== name) continue;
      const handler = module.handlers[command.name];
      if (handler !== undefined) this.simulated.add(command);
      const standalone = handler ?? refusing(() => notSimulated(`'${command.name}'`));
      this.handlers[command.id] = this.server?.mode?.handlerFor(command, standalone) ?? standalone;
    }
  }
}
