import type { Bytes } from '../../../resp/bytes.ts';
import { type Reply, set as setReply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { wrongType } from '../../errors.ts';
import { SetValue } from '../../values/set.ts';
import { cursorArgument, EMPTY_SCAN, scanOptions } from '../scan.ts';

function sadd(call: Call): Reply {
  const { key, args } = call;
  const { settings } = call.server;
  const count = args.length - 2;
  const set = call.write(key, SetValue) ?? call.create(key, SetValue.expecting(call.arg(2), count, settings));
  const { size: sizeBefore, encoding: encodingBefore } = set;
  set.expect(count, settings);
  for (let at = 2; at < args.length; at++) set.add(args[at]!, settings);
  call.work += count;
  if (set.size > sizeBefore) call.db.changed(key, 'sadd', set.size - sizeBefore);
  else if (set.encoding !== encodingBefore) call.db.reencoded(key);
  return set.size - sizeBefore;
}

function srem(call: Call): Reply {
  const { key, args } = call;
  const set = call.write(key, SetValue);
  if (set === undefined) return 0;
  let removed = 0;
  for (let at = 2; at < args.length; at++) if (set.delete(args[at]!)) removed++;
  call.work += args.length - 2;
  if (removed > 0) call.db.changed(key, 'srem', removed);
  return removed;
}

function smove(call: Call): Reply {
  const { db, key } = call;
  const { settings } = call.server;
  const [targetKey, member] = [call.arg(2), call.arg(3)];
  const source = call.write(key, SetValue);
  const existing = db.lookup(targetKey, 'write');
  if (source === undefined) return 0;
  if (existing !== undefined && !(existing instanceof SetValue)) throw wrongType();
  if (source === existing) return Number(source.has(member));
  if (!source.delete(member)) return 0;
  db.changed(key, 'srem');
  const target = existing ?? call.create(targetKey, SetValue.expecting(member, 1, settings));
  if (target.add(member, settings)) db.changed(targetKey, 'sadd');
  return 1;
}

function smismember(call: Call): Reply {
  const set = call.read(call.key, SetValue);
  call.work += call.args.length - 2;
  return call.args.slice(2).map((member) => (set?.has(member) ? 1 : 0));
}

function smembers(call: Call): Reply {
  const members = call.read(call.key, SetValue)?.members() ?? [];
  call.work += members.length;
  return setReply(members);
}

function sscan(call: Call): Reply {
  const cursor = cursorArgument(call.arg(2));
  const set = call.read(call.key, SetValue);
  if (set === undefined) return EMPTY_SCAN;
  const { count, matches } = scanOptions(call);
  const [from, to] = set.scanRange(cursor, count);
  const members: Bytes[] = [];
  for (let index = from; index < to; index++) members.push(set.at(index));
  call.work += to - from;
  return [String(from), members.filter(matches)];
}

export const memberHandlers: Handlers = {
  sadd,
  srem,
  smove,
  scard: (call) => call.read(call.key, SetValue)?.size ?? 0,
  sismember: (call) => (call.read(call.key, SetValue)?.has(call.arg(2)) ? 1 : 0),
  smismember,
  smembers,
  sscan,
};
