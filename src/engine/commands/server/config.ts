import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { map, OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { Configuration, findSetting, SETTINGS_BY_NAME, type Setting } from '../../config/configuration.ts';
import { BadValue, type Format } from '../../config/formats.ts';
import { type CommandError, err, notSimulated, syntaxError } from '../../errors.ts';
import { Stats } from '../../stats.ts';
import { compileGlob } from '../../syntax/glob.ts';

interface Change {
  readonly setting: Setting;
  readonly format: Format;
  readonly given: Bytes;
}

function get({ server, args }: Call): Reply {
  const found = new Map<string, Bytes[]>();
  const add = (name: Bytes, setting: Setting | undefined): void => {
    if (setting === undefined || found.has(asciiLower(name))) return;
    found.set(asciiLower(name), [name, server.feature(Configuration).read(setting)]);
  };
  for (const pattern of args.slice(2)) {
    if (/[[*?]/.test(pattern)) {
      const matches = compileGlob(pattern, { ignoreCase: true });
      for (const [name, setting] of SETTINGS_BY_NAME) if (!setting.hidden && matches(name)) add(name, setting);
    } else {
      add(pattern, findSetting(pattern));
    }
  }
  return map([...found.values()].flat());
}

const failure = (name: Bytes, reason: string): CommandError =>
  err(`CONFIG SET failed (possibly related to argument '${name}') - ${reason}`);

/** By the name used, since Redis does not take a setting and its alias for duplicates. */
function readChanges(args: readonly Bytes[]): Map<string, Change> {
  if (args.length % 2 !== 0) throw syntaxError();
  const changes = new Map<string, Change>();
  for (let at = 2; at < args.length; at += 2) {
    const name = args[at]!;
    const setting = findSetting(name);
    if (setting === undefined) throw err(`Unknown option or number of arguments for CONFIG SET - '${name}'`);
    if (typeof setting.rule === 'string') throw failure(name, `can't set ${setting.rule} config`);
    if (changes.has(asciiLower(name))) throw failure(name, 'duplicate parameter');
    changes.set(asciiLower(name), { setting, format: setting.rule, given: args[at + 1]! });
  }
  return changes;
}

function checked(name: string, { setting, format, given }: Change, current: Bytes): Bytes {
  try {
    const text = format(given, current);
    if (setting.support === 'fixed' && text !== current) throw notSimulated(`changing '${name}'`);
    return text;
  } catch (error) {
    throw error instanceof BadValue ? failure(name, error.message) : error;
  }
}

function set({ server, args }: Call): Reply {
  const configuration = server.feature(Configuration);
  const changes = [...readChanges(args)].map(([name, change]) => ({
    ...change,
    text: checked(name, change, configuration.read(change.setting)),
  }));
  for (const { setting, text, given } of changes) configuration.write(setting, text, given);
  return OK;
}

function resetStat({ server }: Call): Reply {
  const { writes, busyUs } = server.stats;
  server.stats = Object.assign(new Stats(), { writes, earlierBusyUs: busyUs });
  return OK;
}

export const handlers: Handlers = {
  'config|get': get,
  'config|set': set,
  'config|resetstat': resetStat,
};
