/** Ends a command with an error reply. The message is the reply's whole text, code first. */
export class CommandError extends Error {}

/** An error with the general code, `ERR`. */
export const err = (text: string): CommandError => new CommandError(`ERR ${text}`);

export const syntaxError = (): CommandError => err('syntax error');

export const wrongType = (): CommandError =>
  new CommandError('WRONGTYPE Operation against a key holding the wrong kind of value');

export const arityError = (commandName: string): CommandError =>
  err(`wrong number of arguments for '${commandName}' command`);

/** For a subcommand with more arguments than it takes, which its arity alone does not rule out. */
export const subcommandError = (args: readonly string[]): CommandError =>
  err(`unknown subcommand or wrong number of arguments for '${args[1]}'. Try ${args[0]!.toUpperCase()} HELP.`);

/** For what real Redis does and this engine does not. */
export const notSimulated = (what: string): CommandError =>
  err(`${what} is real Redis, but Keydojo does not simulate it`);

/** For a limit that real Redis does not have. */
export const overLimit = (text: string): CommandError => err(`Keydojo limit: ${text}`);

/** An argument as Redis quotes it in an error: up to the first zero byte, and at most `maxBytes`. */
export function excerpt(argument: string, maxBytes = argument.length): string {
  return argument.slice(0, maxBytes).split('\0', 1)[0]!;
}
