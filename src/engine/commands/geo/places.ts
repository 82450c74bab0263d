import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';
import { addMembers } from '../sorted-set/update.ts';
import { metersBetween } from './area.ts';
import { geohashOf, type Position, positionOf, scoreAt } from './grid.ts';
import { distanceReply, positionArguments, positionReply, unitArgument } from './notation.ts';

const ADD_FLAGS = ['nx', 'xx', 'ch'];

function geoadd(call: Call): Reply {
  const options = call.options(2);
  const flags = new Set<string>();
  const acceptFlag = (): string | undefined => ADD_FLAGS.find((flag) => options.accept(flag));
  for (let flag = acceptFlag(); flag !== undefined; flag = acceptFlag()) flags.add(flag);
  if (options.remaining % 3 !== 0 || (flags.has('nx') && flags.has('xx'))) throw syntaxError();
  const args = ['zadd'].concat(call.args.slice(1, options.at));
  while (options.remaining > 0) args.push(String(scoreAt(positionArguments(options))), options.value());
  const writesBefore = call.server.stats.writes;
  const reply = addMembers(call, args);
  if (call.server.stats.writes !== writesBefore) call.propagate(args);
  return reply;
}

function describeMembers(call: Call, describe: (position: Position) => Reply, missing: Reply): Reply {
  const set = call.read(call.key, SortedSetValue);
  call.work += call.args.length - 2;
  return call.args.slice(2).map((member) => {
    const score = set?.scoreOf(member);
    return score === undefined ? missing : describe(positionOf(score));
  });
}

function geodist(call: Call): Reply {
  if (call.args.length > 5) throw syntaxError();
  const metersPerUnit = unitArgument(call.args[4] ?? 'm');
  const set = call.read(call.key, SortedSetValue);
  const from = set?.scoreOf(call.arg(2));
  const to = set?.scoreOf(call.arg(3));
  if (from === undefined || to === undefined) return null;
  return distanceReply(metersBetween(positionOf(from), positionOf(to)) / metersPerUnit);
}

export const placeHandlers: Handlers = {
  geoadd,
  geodist,
  geopos: (call) => describeMembers(call, positionReply, NULL_ARRAY),
  geohash: (call) => describeMembers(call, geohashOf, null),
};
