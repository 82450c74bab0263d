import type { Command, CommandSet } from '../../../catalog/commands.ts';
import type { KeySpec } from '../../../catalog/record.ts';
import { map, type Reply, set, status } from '../../../resp/reply.ts';

const wordsOf = (text = ''): string[] => text.split(' ').filter(Boolean);

export const flagSet = (flags: string, prefix = ''): Reply => set(wordsOf(flags).map((flag) => status(prefix + flag)));

const typed = (type: string, ...spec: Reply[]): Reply => map(['type', type, 'spec', map(spec)]);

function searchOf({ at, after }: KeySpec): Reply {
  if (at === undefined) return typed('unknown');
  return after === undefined ? typed('index', 'index', at) : typed('keyword', 'keyword', after, 'startfrom', at);
}

function runOf({ at, counted, last = 0, step = 1, limit = 0 }: KeySpec): Reply {
  if (at === undefined) return typed('unknown');
  return counted
    ? typed('keynum', 'keynumidx', 0, 'firstkey', 1, 'keystep', step)
    : typed('range', 'lastkey', last, 'keystep', step, 'limit', limit);
}

const isFixed = ({ at, after, counted }: KeySpec): boolean => at !== undefined && after === undefined && !counted;

/** The first key, last key and step of the keys at fixed places: all that clients before Redis 7 understand. */
function fixedRange(specs: readonly KeySpec[]): [first: number, last: number, step: number] {
  const fixed = specs.filter(isFixed);
  if (fixed.length === 0) return [0, 0, 0];
  const { at, last = 0, step = 1 } = fixed.at(-1)!;
  return [fixed[0]!.at!, last < 0 ? last : at! + last, step];
}

/** One entry of `COMMAND INFO`. */
export function infoOf(command: Command, known: CommandSet): Reply {
  const { name, record, subcommands } = command;
  const specs = record.keys ?? [];
  return [
    name,
    record.arity,
    flagSet(specs.every(isFixed) ? record.flags : `${record.flags} movablekeys`),
    ...fixedRange(specs),
    flagSet(record.acl, '@'),
    set(wordsOf(record.tips)),
    set(
      specs.map((spec) => map(['flags', flagSet(spec.use), 'begin_search', searchOf(spec), 'find_keys', runOf(spec)])),
    ),
    subcommands === undefined ? set([]) : known.subcommandsOf(command).map((sub) => infoOf(sub, known)),
  ];
}
