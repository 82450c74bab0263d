import { asciiLower, type Command, type CommandSet } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';

/** Why `ACL SETUSER` cannot apply a rule, in Redis's words. */
export class BadRule extends Error {}

export const CATEGORIES = `keyspace read write set sortedset list hash string bitmap hyperloglog geo stream pubsub admin
  fast slow blocking dangerous connection transaction scripting`.split(/\s+/);

export const commandsIn = (known: CommandSet, category: string): Command[] =>
  known.all.filter(({ record }) => record.acl.split(' ').includes(category));

const unknownName = (): BadRule => new BadRule('Unknown command or category name in ACL');

/** The commands that a user may run, and the `+` and `-` rules that say so. */
export class CommandRules {
  private rules = ['-@all'];
  private allowed = new Set<Command>();
  /** For a command that is not allowed as a whole, the first arguments with which it is: `+select|0`. */
  private firstArguments = new Map<Command, readonly Bytes[]>();

  clone(): CommandRules {
    const copy = new CommandRules();
    copy.rules = this.rules;
    copy.allowed = new Set(this.allowed);
    copy.firstArguments = new Map(this.firstArguments);
    return copy;
  }

  allows(command: Command, args: readonly Bytes[]): boolean {
    if (this.allowed.has(command) || command.flags.has('no_auth')) return true;
    return args.length > 1 && (this.firstArguments.get(command)?.includes(asciiLower(args[1]!)) ?? false);
  }

  /** The rule is in lower case, and starts with its sign. */
  apply(rule: Bytes, known: CommandSet): void {
    const [allow, name] = [rule[0] === '+', rule.slice(1)];
    const commands = commandsNamed(known, name);
    if (commands !== undefined) this.change(commands, allow);
    else if (allow && name.includes('|')) this.allowFirstArgument(known, name);
    else throw unknownName();
    const superseded = (old: Bytes): boolean =>
      name === '@all' || old.slice(1) === name || old.startsWith(`${name}|`, 1);
    this.rules = [...this.rules.filter((old) => !superseded(old)), rule];
  }

  describe(): Bytes {
    return this.rules.join(' ');
  }

  private change(commands: readonly Command[], allow: boolean): void {
    for (const command of commands) {
      if (allow) this.allowed.add(command);
      else this.allowed.delete(command);
      this.firstArguments.delete(command);
    }
  }

  private allowFirstArgument(known: CommandSet, name: Bytes): void {
    const bar = name.lastIndexOf('|');
    const [command, argument] = [known.findByFullName(name.slice(0, bar)), name.slice(bar + 1)];
    if (command === undefined) throw unknownName();
    if (command.container !== undefined) throw new BadRule('Allowing first-arg of a subcommand is not supported');
    if (argument === '') throw new BadRule('Syntax error');
    if (command.subcommands !== undefined) throw unknownName();
    this.firstArguments.set(command, [...(this.firstArguments.get(command) ?? []), argument]);
  }
}

function commandsNamed(known: CommandSet, name: Bytes): readonly Command[] | undefined {
  if (name === '@all') return known.all;
  if (name[0] === '@') return CATEGORIES.includes(name.slice(1)) ? commandsIn(known, name.slice(1)) : undefined;
  const command = known.findByFullName(name);
  return command && [command, ...known.subcommandsOf(command)];
}
