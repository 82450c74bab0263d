import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { INT64_MAX, int64Argument, integerArgument, rangedArgument, resolveRange } from '../../syntax/integers.ts';
import { nodesFor } from '../../time/costs.ts';
import { type ListEnd, ListValue } from '../../values/list.ts';
import { findElement, seek } from './positions.ts';

export const PUSH_EVENTS = { left: 'lpush', right: 'rpush' } as const;

function push(call: Call, end: ListEnd, creates: boolean): Reply {
  const { key, args } = call;
  const existing = call.write(key, ListValue);
  if (existing === undefined && !creates) return 0;
  const list = existing ?? call.create(key, new ListValue());
  list.pushAll(end, args, 2, call.server.settings);
  call.work += args.length - 2;
  call.db.changed(key, PUSH_EVENTS[end], args.length - 2);
  return list.size;
}

function linsert(call: Call): Reply {
  const { settings } = call.server;
  const where = call.options(2).keyword();
  if (where !== 'before' && where !== 'after') throw syntaxError();
  const list = call.write(call.key, ListValue);
  if (list === undefined) return 0;
  const element = call.arg(4);
  list.expect(1, element.length, settings);
  const [pivot] = findElement(call, list, call.arg(3), {});
  if (pivot === undefined) return -1;
  list.insert(pivot, where === 'before' ? 'left' : 'right', element, settings);
  call.db.changed(call.key, 'linsert');
  return list.size;
}

function lset(call: Call): Reply {
  const { settings } = call.server;
  const list = call.write(call.key, ListValue);
  if (list === undefined) throw err('no such key');
  // Redis cuts this one index down to 32 bits.
  const index = seek(call, list, Number(BigInt.asIntN(32, BigInt(int64Argument(call.arg(2))))));
  const element = call.arg(3);
  list.expect(1, element.length, settings);
  if (index === undefined) throw err('index out of range');
  list.replace(index, element, settings);
  call.db.changed(call.key, 'lset');
  return OK;
}

function lrem(call: Call): Reply {
  const count = rangedArgument(call.arg(2), -INT64_MAX, INT64_MAX);
  const list = call.write(call.key, ListValue);
  if (list === undefined) return 0;
  const found = findElement(call, list, call.arg(3), { rank: count < 0 ? -1 : 1, count: Math.abs(count) });
  if (found.length === 0) return 0;
  list.removeAll(count < 0 ? found.reverse() : found, call.server.settings);
  call.db.changed(call.key, 'lrem', found.length);
  return found.length;
}

function ltrim(call: Call): Reply {
  const start = integerArgument(call.arg(2));
  const stop = integerArgument(call.arg(3));
  const list = call.write(call.key, ListValue);
  if (list === undefined) return OK;
  const [from, to] = resolveRange(start, stop, list.size);
  const removed = list.size - (to - from);
  call.work += nodesFor(removed);
  list.trim(from, to, call.server.settings);
  // Redis tells watchers and subscribers even of a trim that removes nothing.
  call.db.changed(call.key, 'ltrim', removed);
  return OK;
}

export const editingHandlers: Handlers = {
  lpush: (call) => push(call, 'left', true),
  rpush: (call) => push(call, 'right', true),
  lpushx: (call) => push(call, 'left', false),
  rpushx: (call) => push(call, 'right', false),
  linsert,
  lset,
  lrem,
  ltrim,
};
