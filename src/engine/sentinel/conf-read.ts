import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { BadValue } from '../config/formats.ts';
import { ID_DIGITS } from '../diagnostics/identity.ts';
import { ConfError, notSimulated } from '../persistence/conf.ts';
import type { ConfLine } from '../persistence/conf-lines.ts';
import { type Address, isIp, isPort } from './address.ts';
import { Group } from './group.ts';
import { MAX_MONITORED_MASTERS, MAX_SENTINEL_NUMBER } from './limits.ts';
import type { Sentinel } from './sentinel.ts';

/** A directive takes as many values as its function has parameters after the first. */
type Directives<Subject> = Readonly<Record<string, (subject: Subject, ...values: Bytes[]) => unknown>>;

function refuse(reason: string): never {
  throw new BadValue(reason);
}

/** Redis reads the leading digits, and takes anything else for 0. */
function number(text: Bytes): number {
  const value = Number.parseInt(text, 10) || 0;
  return Math.abs(value) > MAX_SENTINEL_NUMBER ? refuse(`Keydojo limit: at most ${MAX_SENTINEL_NUMBER}`) : value;
}

const duration = (text: Bytes): number =>
  number(text) > 0 ? number(text) : refuse('negative or zero time parameter.');

function yesOrNo(text: Bytes, subject: string): string {
  return /^(yes|no)$/i.test(text) ? asciiLower(text) : refuse(`Please specify yes or no for the ${subject}.`);
}

function address(ip: Bytes, port: Bytes): Address {
  if (!isPort(number(port))) refuse('Invalid port number.');
  return isIp(ip) ? { ip, port: number(port) } : refuse("Can't resolve instance hostname.");
}

function knownReplica(group: Group, ip: Bytes, port: Bytes): void {
  if (group.addReplica(address(ip, port)) === undefined) refuse('Duplicate hostname and port for replica.');
}

const OF_THE_SENTINEL: Directives<Sentinel> = {
  monitor(sentinel, name, ip, port, quorum) {
    const { groups } = sentinel;
    if (number(quorum) <= 0) refuse('Quorum must be 1 or greater.');
    const master = address(ip, port);
    if (groups.has(name)) refuse('Duplicate master name.');
    if (groups.size >= MAX_MONITORED_MASTERS) refuse(`Keydojo limit: at most ${MAX_MONITORED_MASTERS} masters`);
    groups.set(name, new Group(sentinel, name, master, number(quorum)));
  },
  myid(sentinel, id) {
    sentinel.id = id.length === ID_DIGITS ? id : refuse('Malformed Sentinel id in myid option.');
  },
  'current-epoch'(sentinel, epoch) {
    sentinel.epoch = Math.max(sentinel.epoch, number(epoch));
  },
  'deny-scripts-reconfig'(sentinel, value) {
    sentinel.deniesScripts = yesOrNo(value, 'deny-scripts-reconfig options') === 'yes';
  },
  'resolve-hostnames'(_, value) {
    if (yesOrNo(value, 'resolve-hostnames option') === 'yes') notSimulated("'resolve-hostnames yes'");
  },
  'announce-hostnames'({ settings }, value) {
    settings['announce-hostnames'] = yesOrNo(value, 'announce-hostnames option');
  },
  'announce-ip': ({ settings }, ip) => Object.assign(settings, { 'announce-ip': ip }),
  'announce-port': ({ settings }, port) => Object.assign(settings, { 'announce-port': String(number(port)) }),
  'sentinel-user': ({ settings }, user) => Object.assign(settings, { 'sentinel-user': user }),
  'sentinel-pass': ({ settings }, password) => Object.assign(settings, { 'sentinel-pass': password }),
};

const OF_A_MASTER: Directives<Group> = {
  'down-after-milliseconds': ({ options }, ms) => Object.assign(options, { 'down-after-milliseconds': duration(ms) }),
  'failover-timeout': ({ options }, ms) => Object.assign(options, { 'failover-timeout': duration(ms) }),
  'parallel-syncs': ({ options }, count) => Object.assign(options, { 'parallel-syncs': number(count) }),
  'auth-pass': ({ options }, password) => Object.assign(options, { 'auth-pass': password }),
  'auth-user': ({ options }, user) => Object.assign(options, { 'auth-user': user }),
  'master-reboot-down-after-period'({ options }, ms) {
    options['master-reboot-down-after-period'] = number(ms) >= 0 ? number(ms) : refuse('negative time parameter.');
  },
  'notification-script': (_, _path) => notSimulated("'notification-script'"),
  'client-reconfig-script': (_, _path) => notSimulated("'client-reconfig-script'"),
  'config-epoch'(group, epoch) {
    group.configEpoch = number(epoch);
    group.sentinel.epoch = Math.max(group.sentinel.epoch, group.configEpoch);
  },
  'leader-epoch'(group, epoch) {
    group.ballot = { candidate: undefined, epoch: number(epoch) };
  },
  'known-replica': knownReplica,
  'known-slave': knownReplica,
  'known-sentinel'(group, ip, port, id) {
    if (group.peers.has(id)) refuse('Duplicate runid for sentinel.');
    group.addPeer(address(ip, port), id);
  },
  'rename-command'({ renames }, from, to) {
    if (renames.has(asciiLower(from))) refuse('Same command renamed multiple times with rename-command.');
    renames.set(asciiLower(from), { from, to });
  },
};

/** Applies the `sentinel` lines of a conf, in whatever order they stand. Throws `ConfError`. */
export function readConf(sentinel: Sentinel, lines: readonly ConfLine[]): void {
  const rank = ({ values }: ConfLine): number => (asciiLower(values?.[0] ?? '') === 'monitor' ? 0 : 1);
  for (const line of [...lines].sort((a, b) => rank(a) - rank(b))) {
    const [word, ...values] = line.values ?? [];
    try {
      if (word !== undefined) apply(sentinel, asciiLower(word), values);
    } catch (error) {
      throw error instanceof BadValue ? new ConfError(line, error.message) : error;
    }
  }
}

function apply(sentinel: Sentinel, directive: Bytes, values: readonly Bytes[]): void {
  if (Object.hasOwn(OF_THE_SENTINEL, directive) && OF_THE_SENTINEL[directive]!.length === values.length + 1) {
    OF_THE_SENTINEL[directive]!(sentinel, ...values);
  } else if (Object.hasOwn(OF_A_MASTER, directive) && OF_A_MASTER[directive]!.length === values.length) {
    const group = sentinel.groups.get(values[0]!) ?? refuse('No such master with specified name.');
    OF_A_MASTER[directive]!(group, ...values.slice(1));
  } else refuse('Unrecognized sentinel configuration statement.');
}
