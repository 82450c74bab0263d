import { asciiLower, type Command, type CommandSet } from '../../../catalog/commands.ts';
import { type KeyPosition, keyPositions } from '../../../catalog/keys.ts';
import { map, type Reply } from '../../../resp/reply.ts';
import { commandsIn } from '../../acl/command-rules.ts';
import { knownCommands } from '../../acl/known-commands.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { compileGlob } from '../../syntax/glob.ts';
import { docsOf } from './command-docs.ts';
import { flagSet, infoOf } from './command-info.ts';

function named({ server, args }: Call): readonly (Command | undefined)[] {
  const { findByFullName, commands } = knownCommands(server);
  return args.length > 2 ? args.slice(2).map(findByFullName) : commands;
}

const info = (call: Call): Reply =>
  named(call).map((command) => (command ? infoOf(command, knownCommands(call.server)) : null));

const docs = (call: Call): Reply =>
  map(named(call).flatMap((command) => (command ? [command.name, docsOf(command, knownCommands(call.server))] : [])));

function filtered(known: CommandSet, kind: string, value: string): readonly Command[] {
  if (kind === 'module') return [];
  if (kind === 'aclcat') return commandsIn(known, asciiLower(value));
  if (kind !== 'pattern') throw syntaxError();
  const matches = compileGlob(value, { ignoreCase: true });
  return known.all.filter(({ name }) => matches(name));
}

function list(call: Call): Reply {
  const known = knownCommands(call.server);
  const options = call.options(2);
  const commands = options.accept('filterby') ? filtered(known, options.keyword(), options.value()) : known.all;
  options.end();
  return commands.map(({ name }) => name);
}

function keysIn(call: Call): (KeyPosition & { key: string })[] {
  const args = call.args.slice(2);
  const command = knownCommands(call.server).resolve(args);
  if (command === undefined) throw err('Invalid command specified');
  if (!command.record.keys?.some(({ use }) => use !== 'not_key')) throw err('The command has no key arguments');
  if (!command.acceptsArity(args.length)) throw err('Invalid number of arguments specified for command');
  const positions = keyPositions(command, args);
  if (!positions && !command.flags.has('no_mandatory_keys')) throw err('Invalid arguments specified for command');
  return (positions ?? []).map((position) => ({ ...position, key: args[position.index]! }));
}

export const handlers: Handlers = {
  command: info,
  'command|info': info,
  'command|docs': docs,
  'command|count': ({ server }) => knownCommands(server).commands.length,
  'command|list': list,
  'command|getkeys': (call) => keysIn(call).map(({ key }) => key),
  'command|getkeysandflags': (call) => keysIn(call).map(({ key, use }) => [key, flagSet(use)]),
};
