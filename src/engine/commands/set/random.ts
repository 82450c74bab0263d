import type { Bytes } from '../../../resp/bytes.ts';
import { type Reply, set as setReply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { countArgument } from '../../syntax/integers.ts';
import { SetValue } from '../../values/set.ts';
import { sampleCountArgument, sampleIndexes } from '../sampling.ts';

/** When this many members go for each that stays, Redis builds a new set of the rest, which may be compact again. */
const REBUILD_RATIO = 5;

const anyMember = (call: Call, set: SetValue): Bytes => set.at(call.server.random.below(set.size));

const sample = (call: Call, set: SetValue, count: number): Bytes[] =>
  sampleIndexes(call, set.size, count).map((index) => set.at(index));

function srandmember(call: Call): Reply {
  if (call.args.length > 3) throw syntaxError();
  const count = call.args.length === 3 ? sampleCountArgument(call.arg(2)) : undefined;
  const set = call.read(call.key, SetValue);
  if (count === undefined) return set === undefined ? null : anyMember(call, set);
  return set === undefined ? [] : sample(call, set, count);
}

function spop(call: Call): Reply {
  const { key, args } = call;
  if (args.length > 3) throw syntaxError();
  if (args.length === 3) return setReply(popMany(call, countArgument(call.arg(2))));
  const set = call.write(key, SetValue);
  if (set === undefined) return null;
  const member = anyMember(call, set);
  set.delete(member);
  call.db.changed(key, 'spop');
  call.propagate(['SREM', key, member]);
  return member;
}

function popMany(call: Call, count: number): Bytes[] {
  const { key } = call;
  const set = call.write(key, SetValue);
  if (set === undefined || count === 0) return [];
  const members = sample(call, set, count);
  for (const member of members) set.delete(member);
  if (set.encoding === 'hashtable' && set.size * REBUILD_RATIO <= count) {
    call.db.put(key, SetValue.of(set.members(), 'listpack', call.server.settings));
  }
  call.db.changed(key, 'spop', members.length);
  call.propagate(set.size === 0 ? ['DEL', key] : ['SREM', key].concat(members));
  return members;
}

export const randomHandlers: Handlers = { srandmember, spop };
