import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { map, OK, type Reply } from '../../resp/reply.ts';
import type { Call, Handlers } from '../call.ts';
import { type CommandError, err, excerpt, notSimulated } from '../errors.ts';
import { compileGlob } from '../syntax/glob.ts';
import { isPort } from './address.ts';
import { namedGroup, numberArgument, sentinelOf } from './arguments.ts';
import type { Group } from './group.ts';
import type { Periods } from './periods.ts';
import { CRASH_POINTS, type CrashPoint, type Sentinel } from './sentinel.ts';

const SCRIPTS_DENIED =
  'Reconfiguration of scripts path is denied for security reasons. Check the deny-scripts-reconfig configuration directive in your Sentinel configuration';

const CONFIG_USAGE =
  'Only SENTINEL CONFIG GET <param> [<param> <param> ...] / SET <param> <value> [<param> <value> ...] are supported.';

const CRASH_MOMENTS: Record<CrashPoint, string> = {
  'crash-after-election': 'being successfully elected as failover leader',
  'crash-after-promotion': 'promoting the selected replica to master',
};

const isYesOrNo = (value: Bytes): boolean => /^(yes|no)$/i.test(value);

/** The settings of `SENTINEL CONFIG SET` that do not take any text. Their letter case does not matter. */
const CHECKS: Readonly<Record<string, (value: Bytes) => boolean>> = {
  'resolve-hostnames': isYesOrNo,
  'announce-hostnames': isYesOrNo,
  'announce-port': (value) => /^(0|[1-9]\d*)$/.test(value) && isPort(Number(value)),
  loglevel: (value) => /^(debug|verbose|notice|warning|nothing)$/i.test(value),
};

const unknownOption = (command: string, option: Bytes): CommandError =>
  err(`Unknown option or number of arguments for SENTINEL ${command} '${excerpt(option)}'`);

const invalid = (command: string, option: Bytes, value: Bytes): string =>
  `Invalid argument '${excerpt(value)}' for SENTINEL ${command} '${excerpt(option)}'`;

function atLeast(least: number, command: string, option: Bytes, value: Bytes): number {
  const number = numberArgument(value, invalid(command, option, value));
  if (number < least) throw err(invalid(command, option, value));
  return number;
}

/** The options before a bad one take effect, and are saved. */
function setOptions(call: Call): Reply {
  const group = namedGroup(call);
  const { sentinel } = group;
  let at = 3;
  try {
    while (at < call.args.length) {
      const shown = setOption(group, call.args.slice(at, at + 3));
      sentinel.events.about('+set', group.master, shown.join(' '));
      at += shown.length;
    }
  } finally {
    if (at > 3) sentinel.save();
  }
  return OK;
}

/** Gives the arguments that it used, as the log may show them. */
function setOption(group: Group, [given = '', value, second]: readonly Bytes[]): Bytes[] {
  const option = asciiLower(given);
  if (value === undefined) throw unknownOption('SET', given);
  if (option === 'rename-command' && second !== undefined) {
    if (value === '' || second === '') throw err(invalid('SET', given, ''));
    group.renames.delete(asciiLower(value));
    if (asciiLower(value) !== asciiLower(second)) group.renames.set(asciiLower(value), { from: value, to: second });
    return [given, value, second];
  }
  if (option === 'notification-script' || option === 'client-reconfig-script') {
    throw group.sentinel.deniesScripts ? err(SCRIPTS_DENIED) : notSimulated(`'${option}'`);
  }
  if (option === 'auth-pass' || option === 'auth-user') {
    group.options[option] = value;
    for (const { contact } of group.dataNodes) contact.hangUp();
    return [given, option === 'auth-pass' ? '******' : value];
  }
  if (!Object.hasOwn(group.options, option)) throw unknownOption('SET', given);
  const least = option === 'master-reboot-down-after-period' ? 0 : 1;
  Object.assign(group.options, { [option]: atLeast(least, 'SET', given, value) });
  return [given, value];
}

const settingsOf = ({ settings, server }: Sentinel): Record<string, Bytes> => ({
  ...settings,
  loglevel: server.settings.loglevel,
});

function config(call: Call): Reply {
  const action = asciiLower(call.arg(2));
  if (action === 'get') return getSettings(sentinelOf(call), call.args.slice(3));
  if (action !== 'set' || call.args.length < 5) throw err(CONFIG_USAGE);
  setSettings(sentinelOf(call), call.args.slice(3));
  return OK;
}

function getSettings(sentinel: Sentinel, patterns: readonly Bytes[]): Reply {
  const settings = Object.entries(settingsOf(sentinel));
  const found = patterns.flatMap((pattern) => {
    const matches = compileGlob(pattern, { ignoreCase: true });
    return settings.filter(([name]) => matches(name));
  });
  return map([...new Set(found)].flat());
}

/** All of them or none. */
function setSettings(sentinel: Sentinel, args: readonly Bytes[]): void {
  const changes: Record<string, Bytes> = {};
  for (let at = 0; at < args.length; at += 2) {
    const [name, shown, value] = [asciiLower(args[at]!), excerpt(args[at]!), args[at + 1]];
    if (!Object.hasOwn(settingsOf(sentinel), name)) throw err(`Invalid argument '${shown}' to SENTINEL CONFIG SET`);
    if (name in changes) throw err(`Duplicate argument '${shown}' to SENTINEL CONFIG SET`);
    if (value === undefined) throw err(`Missing argument '${shown}' value`);
    if (CHECKS[name]?.(value) === false)
      throw err(`Invalid value '${excerpt(value)}' to SENTINEL CONFIG SET '${shown}'`);
    changes[name] = name in CHECKS ? asciiLower(value) : value;
  }
  if (changes['resolve-hostnames'] === 'yes') throw notSimulated("'resolve-hostnames yes'");
  const { loglevel = sentinel.server.settings.loglevel, ...own } = changes;
  sentinel.server.settings.loglevel = loglevel;
  Object.assign(sentinel.settings, own);
  sentinel.save();
  if (!('sentinel-user' in own || 'sentinel-pass' in own)) return;
  for (const { peers } of sentinel.groups.values()) for (const { contact } of peers.values()) contact.hangUp();
}

function debug(call: Call): Reply {
  const { periods } = sentinelOf(call);
  const { args } = call;
  if (args.length === 2) return map(Object.entries(periods).flatMap(([name, ms]) => [name.toUpperCase(), String(ms)]));
  for (let at = 2; at < args.length; at += 2) {
    const [given, value] = [args[at]!, args[at + 1]];
    if (!Object.hasOwn(periods, asciiLower(given)) || value === undefined) throw unknownOption('DEBUG', given);
    periods[asciiLower(given) as keyof Periods] = atLeast(1, 'DEBUG', given, value);
  }
  return OK;
}

function simulateFailure(call: Call): Reply {
  const { crashPoints, log } = sentinelOf(call);
  crashPoints.clear();
  for (const word of call.args.slice(2).map(asciiLower)) {
    if (word === 'help') return CRASH_POINTS;
    const point = CRASH_POINTS.find((each) => each === word);
    if (point === undefined) throw err('Unknown failure simulation specified');
    crashPoints.add(point);
    log.warn(`Failure simulation: this Sentinel will crash after ${CRASH_MOMENTS[point]}`);
  }
  return OK;
}

export const tuningHandlers: Handlers = {
  'sentinel|set': setOptions,
  'sentinel|config': config,
  'sentinel|debug': debug,
  'sentinel|simulate-failure': simulateFailure,
};
