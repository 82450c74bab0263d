import type { CommandRecord, Group } from './record.ts';
import { RECORDS } from './records/index.ts';

/** A command's record, with the facts that dispatch asks for on every call worked out once. */
export class Command {
  readonly name: string;
  readonly record: CommandRecord;
  readonly group: Group;
  /** Dense, from 0, so that per-command tables can be arrays. */
  readonly id: number;
  readonly container: Command | undefined;
  readonly subcommands: ReadonlyMap<string, Command> | undefined;
  readonly flags: ReadonlySet<string>;
  readonly writes: boolean;

  constructor(record: CommandRecord, group: Group, registry: Command[], container?: Command) {
    this.name = record.name;
    this.record = record;
    this.group = group;
    this.id = registry.push(this) - 1;
    this.container = container;
    this.flags = new Set(record.flags.split(' ').filter(Boolean));
    this.writes = this.flags.has('write');
    this.subcommands =
      record.subcommands &&
      new Map(
        record.subcommands.map((sub) => [
          sub.name.slice(record.name.length + 1),
          new Command(sub, group, registry, this),
        ]),
      );
  }

  acceptsArity(count: number): boolean {
    const { arity } = this.record;
    return arity >= 0 ? count === arity : count >= -arity;
  }
}

/** Lower-cases ASCII letters only, as Redis does: `toLowerCase` would also turn the Kelvin sign into `k`. */
export function asciiLower(word: string): string {
  return word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The commands that one kind of server knows. */
export class CommandSet {
  /** Top-level commands. */
  readonly commands: readonly Command[];
  /** Commands and subcommands. */
  readonly all: readonly Command[];
  private readonly byName: ReadonlyMap<string, Command>;
  private readonly members: ReadonlySet<Command>;

  constructor(all: readonly Command[]) {
    this.all = all;
    this.members = new Set(all);
    this.commands = all.filter(({ container }) => container === undefined);
    // Both usual spellings are keys, so that most lookups need no case conversion.
    this.byName = new Map(
      this.commands.flatMap((command) => [
        [command.name, command],
        [command.name.toUpperCase(), command],
      ]),
    );
  }

  /** The top-level command of that name, in any letter case. */
  readonly find = (name: string): Command | undefined => this.byName.get(name) ?? this.byName.get(asciiLower(name));

  /** The command or subcommand that these arguments call. A container called with no subcommand is itself the answer. */
  readonly resolve = (args: readonly string[]): Command | undefined => {
    const command = this.find(args[0] ?? '');
    if (command?.subcommands === undefined || args.length < 2) return command;
    const subcommand = command.subcommands.get(asciiLower(args[1]!));
    return subcommand && this.members.has(subcommand) ? subcommand : undefined;
  };

  /** A command by the name that Redis reports it under: `get`, `config|set`. */
  readonly findByFullName = (name: string): Command | undefined => {
    const parts = name.split('|');
    const command = parts.length <= 2 ? this.resolve(parts) : undefined;
    return parts.length === 2 && command?.container === undefined ? undefined : command;
  };

  subcommandsOf({ subcommands }: Command): Command[] {
    return [...(subcommands?.values() ?? [])].filter((subcommand) => this.members.has(subcommand));
  }
}

const registry: Command[] = [];
for (const [group, records] of Object.entries(RECORDS)) {
  for (const record of records) new Command(record, group as Group, registry);
}

/** Commands and subcommands of every kind of server, indexed by `Command.id`. */
export const ALL_COMMANDS: readonly Command[] = registry;

/** For help, hints and completion, which do not know what kind of server they talk to. */
export const CATALOG = new CommandSet(registry);

export const DATA_NODE = new CommandSet(registry.filter(({ group }) => group !== 'sentinel'));

const ON_A_SENTINEL =
  /^(acl|auth|client(?!\|no-touch)|command|hello|info|ping|publish|p?(un)?subscribe|role|sentinel|shutdown)(\||$)/;

export const SENTINEL_NODE = new CommandSet(registry.filter(({ name }) => ON_A_SENTINEL.test(name)));

/** Those of a data node, which is what most code deals with. */
export const { commands: COMMANDS, find: findCommand, resolve: resolveCommand, findByFullName } = DATA_NODE;
