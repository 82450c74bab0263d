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

const registry: Command[] = [];

/** Top-level commands. */
export const COMMANDS: readonly Command[] = (Object.keys(RECORDS) as Group[]).flatMap((group) =>
  RECORDS[group].map((record) => new Command(record, group, registry)),
);

/** Commands and subcommands, indexed by `Command.id`. */
export const ALL_COMMANDS: readonly Command[] = registry;

// Both usual spellings are keys, so that most lookups need no case conversion.
const byName = new Map(
  COMMANDS.flatMap((command) => [
    [command.name, command],
    [command.name.toUpperCase(), command],
  ]),
);

/** Lower-cases ASCII letters only, as Redis does: `toLowerCase` would also turn the Kelvin sign into `k`. */
export function asciiLower(word: string): string {
  return word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The top-level command of that name, in any letter case. */
export function findCommand(name: string): Command | undefined {
  return byName.get(name) ?? byName.get(asciiLower(name));
}

/** The command or subcommand that these arguments call. A container called with no subcommand is itself the answer. */
export function resolveCommand(args: readonly string[]): Command | undefined {
  const command = findCommand(args[0] ?? '');
  if (command?.subcommands === undefined || args.length < 2) return command;
  return command.subcommands.get(asciiLower(args[1]!));
}

/** A command by the name that Redis reports it under: `get`, `config|set`. */
export function findByFullName(name: string): Command | undefined {
  const parts = name.split('|');
  const command = parts.length <= 2 ? resolveCommand(parts) : undefined;
  return parts.length === 2 && command?.container === undefined ? undefined : command;
}
