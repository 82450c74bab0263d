import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { Accounts } from '../acl/accounts.ts';
import { BadRule } from '../acl/command-rules.ts';
import { knownCommands } from '../acl/known-commands.ts';
import { User } from '../acl/user.ts';
import { joinSelectors } from '../commands/server/acl.ts';
import { Configuration, findSetting, type Setting } from '../config/configuration.ts';
import { anyText, BadValue, type Format, INT32_MAX, integer, matching, oneOf, yesOrNo } from '../config/formats.ts';
import { CommandError } from '../errors.ts';
import { Database } from '../keyspace/database.ts';
import type { Server } from '../server.ts';
import { type ConfLine, confLines, TAKE_MANY } from './conf-lines.ts';
import { ServerLog } from './log.ts';

const MAX_DATABASES = 1024;
const UNKNOWN_COMMAND = /^Unknown command/;
const BAD_DIRECTIVE = 'Bad directive or wrong number of arguments';
const REPLICAOF_IN_CLUSTER = 'replicaof directive not allowed in cluster mode';
/** Anything but the default would promise what does not happen. */
const ONLY_DEFAULT = /^(aclfile|enable-.*|port|tls-port)$/;
/** Redis still accepts these, and ignores them. */
const RETIRED = ['list-max-ziplist-entries', 'list-max-ziplist-value', 'lua-replicate-commands', 'io-threads-do-reads'];

const fileName =
  (name: string, kind: string): Format =>
  (text, current) => {
    if (text === '' && name !== 'dbfilename') throw new BadValue(`${name} can't be empty`);
    return matching(/^[^/\\]*$/, `${name} can't be a path, just a ${kind}`)(text, current);
  };

const masterAddress: Format = (text) => {
  const [host, port, ...rest] = text.split(' ');
  if (port === undefined || rest.length > 0) throw new BadValue('wrong number of arguments');
  if (asciiLower(text) === 'no one') return '';
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new BadValue('Invalid master port');
  return `${host} ${Number(port)}`;
};

/** For settings that only a file can give. */
const FILE_FORMATS: Readonly<Record<string, Format>> = {
  appenddirname: fileName('appenddirname', 'dirname'),
  appendfilename: fileName('appendfilename', 'filename'),
  dbfilename: fileName('dbfilename', 'filename'),
  databases: integer(1, INT32_MAX),
  // The server is started in its default folder.
  dir: (text, current) => (text.startsWith('/') ? text : `${current}/${text}`).replace(/\/\.?(?=\/|$)/g, ''),
  'enable-debug-command': oneOf('no', 'yes', 'local'),
  'enable-module-command': oneOf('no', 'yes', 'local'),
  'enable-protected-configs': oneOf('no', 'yes', 'local'),
  'io-threads': integer(1, 128),
  replicaof: masterAddress,
  supervised: oneOf('upstart', 'systemd', 'auto', 'no'),
};

export class ConfError extends Error {
  readonly line: ConfLine;

  constructor(line: ConfLine, reason: string) {
    super(reason);
    this.line = line;
  }
}

/** Throws `ConfError`. Some faults Redis finds only after the whole file; for those this gives the log lines. */
export function applyConf(server: Server, conf: Bytes): string[] {
  const reader = new ConfReader(server);
  for (const line of confLines(conf)) {
    try {
      reader.read(line);
    } catch (error) {
      throw error instanceof BadValue ? new ConfError(line, error.message) : error;
    }
  }
  return reader.finish();
}

export function notSimulated(what: string): never {
  throw new BadValue(`${what} is real Redis, but Keydojo does not simulate it`);
}

class ConfReader {
  private readonly server: Server;
  private readonly configuration: Configuration;
  private readonly unknown: Bytes[] = [];
  private readonly users = new Map<Bytes, Bytes[]>();
  private hasSaveLine = false;

  constructor(server: Server) {
    this.server = server;
    this.configuration = server.feature(Configuration);
  }

  read({ name, values, text }: ConfLine): void {
    if (values === undefined) throw new BadValue('Unbalanced quotes in configuration line');
    if (text === '' || text.startsWith('#')) return;
    const setting = findSetting(name);
    if (setting !== undefined) this.set(setting, values);
    else if (name === 'rename-command' && values.length === 2) this.rename(asciiLower(values[0]!), values[1]!);
    else if (name === 'user' && values.length > 0) this.declare(values[0]!, values.slice(1));
    else if (['include', 'loadmodule', 'sentinel'].includes(name)) notSimulated(`'${name}'`);
    else if (values.length === 0) throw new BadValue(BAD_DIRECTIVE);
    else if (!RETIRED.includes(name) || values.length !== 1) this.unknown.push([name, ...values].join(' '));
  }

  finish(): string[] {
    const { server, unknown } = this;
    const { settings } = server;
    if (settings['cluster-enabled'] && settings.databases > 1) {
      const warning = `WARNING: Changing databases number from ${settings.databases} to 1 since we are in cluster mode`;
      server.feature(ServerLog).warnBeforeStart(warning);
      settings.databases = 1;
    }
    server.databases = Array.from({ length: server.settings.databases }, (_, index) => new Database(server, index));
    if (unknown.length === 0) return this.createUsers();
    return [
      'Unresolved Configuration(s) Detected:',
      ...unknown.map((line) => `>>> '${line}'`),
      'Module Configuration detected without loadmodule directive or no ApplyConfig call: aborting',
    ];
  }

  private set(setting: Setting, values: readonly Bytes[]): void {
    const { name, rule } = setting;
    if (values.length !== 1 && !TAKE_MANY.has(name)) throw new BadValue('wrong number of arguments');
    const current = this.configuration.read(setting);
    const given = values.join(' ');
    let text = (typeof rule === 'function' ? rule : (FILE_FORMATS[name] ?? formatLike(current)))(given, current);
    if (ONLY_DEFAULT.test(name) && text !== current) notSimulated(`changing '${name}'`);
    if (name === 'databases' && Number(text) > MAX_DATABASES) {
      throw new BadValue(`Keydojo limit: at most ${MAX_DATABASES} databases`);
    }
    if (name === 'replicaof' && this.server.settings['cluster-enabled']) throw new BadValue(REPLICAOF_IN_CLUSTER);
    if (name === 'cluster-enabled' && text === 'yes' && this.server.settings.replicaof !== '') {
      throw new BadValue(REPLICAOF_IN_CLUSTER);
    }
    if (name === 'bind') this.server.bind = text;
    // The first `save` line replaces the default rules, and the others add to it.
    if (name === 'save' && this.hasSaveLine && text !== '') text = `${current} ${text}`.trim();
    this.hasSaveLine ||= name === 'save';
    this.configuration.write(setting, text, given);
  }

  private rename(from: string, to: Bytes): void {
    const { server } = this;
    const command = server.commandFor([from]);
    if (command === undefined) throw new BadValue('No such command in rename-command');
    server.renamed.set(from, undefined);
    if (to === '') return;
    if (server.commandFor([to]) !== undefined) throw new BadValue('Target command name already exists');
    server.renamed.set(asciiLower(to), command);
  }

  /** An unknown command passes here, since a module might still bring it. */
  private declare(name: Bytes, words: readonly Bytes[]): void {
    const refuse = (reason: string, subject = name): BadValue =>
      new BadValue(`Error in user declaration '${subject}': ${reason}`);
    if (this.users.has(name)) throw refuse('Duplicate user found. A user can only be defined once in config files');
    try {
      this.users.set(name, joinSelectors(words));
    } catch (error) {
      throw error instanceof CommandError ? refuse('Wrong format', 'user') : error;
    }
    const user = new User(name, this.server.settings, knownCommands(this.server));
    for (const rule of this.users.get(name)!) {
      const objection = tryRule(user, rule);
      if (objection !== undefined && !UNKNOWN_COMMAND.test(objection)) throw refuse(objection);
    }
  }

  private createUsers(): string[] {
    for (const [name, rules] of this.users) {
      const user = new User(name, this.server.settings, knownCommands(this.server));
      for (const rule of rules) {
        const objection = tryRule(user, rule);
        if (objection === undefined) continue;
        const cause = `Error loading ACL rule '${rule}' for the user named '${name}': ${objection}`;
        return [cause, 'Critical error while loading ACLs. Exiting.'];
      }
      this.server.feature(Accounts).save(user);
    }
    return [];
  }
}

function tryRule(user: User, rule: Bytes): string | undefined {
  try {
    user.apply(rule);
    return undefined;
  } catch (error) {
    if (error instanceof BadRule) return error.message;
    throw error;
  }
}

function formatLike(value: Bytes): Format {
  if (value === 'yes' || value === 'no') return yesOrNo;
  return /^\d+$/.test(value) ? integer(0, INT32_MAX) : anyText;
}
