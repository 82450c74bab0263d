import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { quoteBytes } from '../../resp/split.ts';
import { CONF_PATH, confLines } from '../persistence/conf-lines.ts';
import { rewriteConf } from '../persistence/conf-rewrite.ts';
import { defaultOptions, type Group } from './group.ts';
import { DEFAULT_PERIODS } from './periods.ts';
import { DEFAULT_SETTINGS, type Sentinel } from './sentinel.ts';

type Statement = readonly [directive: string, ...values: (Bytes | number)[]];

/** A Sentinel's conf is also its memory. Lines change in place, and new ones go at the end. */
export function writeConf(sentinel: Sentinel): void {
  const { server } = sentinel;
  const { systemFiles } = server.process.disk;
  const pending = new Map<string, Bytes[]>();
  for (const statement of statementsOf(sentinel)) {
    const [directive] = statement;
    if (!pending.has(directive)) pending.set(directive, []);
    pending.get(directive)!.push(`sentinel ${statement.map(toWord).join(' ')}`);
  }
  const kept = confLines(rewriteConf(server, systemFiles.get(CONF_PATH) ?? '').slice(0, -1)).flatMap(
    ({ name, values, text }) =>
      name === 'sentinel' ? (pending.get(asciiLower(values?.[0] ?? ''))?.splice(0, 1) ?? []) : text,
  );
  systemFiles.set(CONF_PATH, `${[...kept, ...[...pending.values()].flat()].join('\n')}\n`);
}

function toWord(value: Bytes | number): Bytes {
  return /^[\w.:@-]+$/.test(String(value)) ? String(value) : quoteBytes(String(value));
}

function changed<T extends object>(present: T, defaults: T): [string, Bytes | number][] {
  return Object.entries(present).filter(([name, value]) => value !== defaults[name as keyof T]);
}

function statementsOf({ id, epoch, settings, groups, deniesScripts }: Sentinel): Statement[] {
  return [
    ['myid', id],
    ...(deniesScripts ? [] : [['deny-scripts-reconfig', 'no'] as const]),
    ...[...groups.values()].flatMap(groupStatements),
    ['current-epoch', epoch],
    ...changed(settings, DEFAULT_SETTINGS),
  ];
}

function groupStatements(group: Group): Statement[] {
  const { name, options, servingAddress, master, failover } = group;
  const replicas = group.dataNodes.filter((node) => node !== (failover?.promoted ?? master));
  return [
    ['monitor', name, servingAddress.ip, servingAddress.port, options.quorum],
    ...changed(options, defaultOptions(DEFAULT_PERIODS, options.quorum)).map(
      ([option, value]): Statement => [option, name, value],
    ),
    ['config-epoch', name, group.configEpoch],
    ['leader-epoch', name, group.ballot.epoch],
    ...replicas.map(({ address }): Statement => ['known-replica', name, address.ip, address.port]),
    ...[...group.peers].map(([id, { address }]): Statement => ['known-sentinel', name, address.ip, address.port, id]),
    ...[...group.renames.values()].map(({ from, to }): Statement => ['rename-command', name, from, to]),
  ];
}
