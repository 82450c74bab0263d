import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { map, OK, type Reply, set } from '../../../resp/reply.ts';
import { Accounts, explain } from '../../acl/accounts.ts';
import { BadRule, CATEGORIES, commandsIn } from '../../acl/command-rules.ts';
import { DenialLog } from '../../acl/denial-log.ts';
import { knownCommands } from '../../acl/known-commands.ts';
import { SPACE_OR_ZERO } from '../../acl/selector.ts';
import { User } from '../../acl/user.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, err, excerpt, subcommandError } from '../../errors.ts';
import { doubleReply } from '../../syntax/doubles.ts';
import { integerArgument } from '../../syntax/integers.ts';

const MAX_PASSWORD_BITS = 4096;

function sortedUsers({ server }: Call): User[] {
  return [...server.feature(Accounts).users.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function optionalArgument({ args }: Call): Bytes | undefined {
  if (args.length > 3) throw subcommandError(args);
  return args[2];
}

/** A selector's rules may come as one argument or as several. */
export function joinSelectors(words: readonly Bytes[]): Bytes[] {
  const rules: Bytes[] = [];
  for (let start = 0, end = 0; start < words.length; start = ++end) {
    while (words[start]!.startsWith('(') && !words[end]!.endsWith(')')) {
      if (++end === words.length) throw err(`Unmatched parenthesis in acl selector starting at '${words[start]}'.`);
    }
    rules.push(words.slice(start, end + 1).join(' '));
  }
  return rules;
}

/** The rules are tried on a copy, so that a bad one changes nothing. */
function setUser({ server, args }: Call): Reply {
  const accounts = server.feature(Accounts);
  const name = args[2]!;
  if (SPACE_OR_ZERO.test(name)) throw err("Usernames can't contain spaces or null characters");
  const user = accounts.users.get(name)?.clone() ?? new User(name, server.settings, knownCommands(server));
  for (const rule of joinSelectors(args.slice(3))) {
    try {
      user.apply(rule);
    } catch (error) {
      throw error instanceof BadRule
        ? err(`Error in ACL SETUSER modifier '${excerpt(rule)}': ${error.message}`)
        : error;
    }
  }
  accounts.save(user);
  return OK;
}

function getUser({ server, args }: Call): Reply {
  const user = server.feature(Accounts).users.get(args[2]!);
  if (user === undefined) return null;
  const [root, ...others] = user.selectors.map((selector) => Object.entries(selector.describe()).flat());
  return map(['flags', set(user.flags), 'passwords', [...user.passwordHashes], ...root!, 'selectors', others.map(map)]);
}

function deleteUsers({ server, args }: Call): Reply {
  const names = args.slice(2);
  if (names.includes('default')) throw err("The 'default' user cannot be removed");
  return names.filter((name) => server.feature(Accounts).remove(name)).length;
}

function categories(call: Call): Reply {
  const name = optionalArgument(call);
  if (name === undefined) return CATEGORIES;
  if (!CATEGORIES.includes(asciiLower(name))) throw err(`Unknown category '${excerpt(name, 128)}'`);
  return commandsIn(knownCommands(call.server), asciiLower(name)).map((command) => command.name);
}

function generatePassword(call: Call): Reply {
  const bits = integerArgument(optionalArgument(call) ?? '256');
  if (bits <= 0 || bits > MAX_PASSWORD_BITS) {
    throw err(
      `ACL GENPASS argument must be the number of bits for the output password, a positive number up to ${MAX_PASSWORD_BITS}`,
    );
  }
  const digits = Math.ceil(bits / 4);
  return call.server.realProcess?.secretHex(digits) ?? call.server.random.hex(digits);
}

function log(call: Call): Reply {
  const { entries } = call.server.feature(DenialLog);
  const argument = optionalArgument(call) ?? '10';
  if (asciiLower(argument) === 'reset') {
    entries.length = 0;
    return OK;
  }
  return entries.slice(0, Math.max(integerArgument(argument), 0)).map((entry) => {
    const fields = {
      count: entry.count,
      reason: entry.reason,
      context: entry.context,
      object: entry.object,
      username: entry.username,
      'age-seconds': doubleReply((call.server.nowMs - entry.updatedMs) / 1000),
      'client-info': entry.clientInfo,
      'entry-id': entry.id,
      'timestamp-created': entry.createdMs,
      'timestamp-last-updated': entry.updatedMs,
    };
    return map(Object.entries(fields).flat());
  });
}

function dryRun({ server, args }: Call): Reply {
  const user = server.feature(Accounts).users.get(args[2]!);
  if (user === undefined) throw err(`User '${excerpt(args[2]!)}' not found`);
  const tried = args.slice(3);
  const command = knownCommands(server).resolve(tried);
  if (command === undefined) throw err(`Command '${excerpt(tried[0]!)}' not found`);
  if (!command.acceptsArity(tried.length)) throw arityError(command.name);
  const objection = user.objection(command, tried);
  return objection === undefined ? OK : explain(user, objection, command, tried);
}

function withoutFile(): Reply {
  throw err(
    'This Redis instance is not configured to use an ACL file. You may want to specify users via the ACL SETUSER command and then issue a CONFIG REWRITE (assuming you have a Redis configuration file set) in order to store users in the Redis configuration.',
  );
}

export const handlers: Handlers = {
  'acl|setuser': setUser,
  'acl|getuser': getUser,
  'acl|deluser': deleteUsers,
  'acl|list': (call) => sortedUsers(call).map((user) => user.describe()),
  'acl|users': (call) => sortedUsers(call).map((user) => user.name),
  'acl|whoami': ({ client }) => client.userName,
  'acl|cat': categories,
  'acl|genpass': generatePassword,
  'acl|log': log,
  'acl|dryrun': dryRun,
  'acl|load': withoutFile,
  'acl|save': withoutFile,
};
