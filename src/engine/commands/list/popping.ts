import type { Bytes } from '../../../resp/bytes.ts';
import { NULL_ARRAY, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { arityError, syntaxError } from '../../errors.ts';
import { countArgument } from '../../syntax/integers.ts';
import { secondsTimeout } from '../../syntax/timeouts.ts';
import { type ListEnd, ListValue } from '../../values/list.ts';
import { type MultiPop, multiPopArguments } from '../multi-pop.ts';
import { PUSH_EVENTS } from './editing.ts';

const ENDS: readonly ListEnd[] = ['left', 'right'];
const POP_EVENTS = { left: 'lpop', right: 'rpop' } as const;
const POP_COMMANDS = { left: 'LPOP', right: 'RPOP' } as const;

function popOne(call: Call, key: Bytes, list: ListValue, end: ListEnd): Bytes {
  const element = list.pop(end, call.server.settings);
  call.db.changed(key, POP_EVENTS[end]);
  return element;
}

function popMany(call: Call, key: Bytes, list: ListValue, end: ListEnd, count: number): Bytes[] {
  const elements = Array.from({ length: Math.min(count, list.size) }, () => list.pop(end, call.server.settings));
  call.work += elements.length;
  if (count > 0) call.db.changed(key, POP_EVENTS[end], elements.length);
  return elements;
}

function pop(call: Call, end: ListEnd): Reply {
  const { key, args } = call;
  if (args.length > 3) throw arityError(call.command.name);
  const count = args.length === 3 ? countArgument(call.arg(2)) : undefined;
  const list = call.write(key, ListValue);
  if (count === undefined) return list === undefined ? null : popOne(call, key, list, end);
  return list === undefined ? NULL_ARRAY : popMany(call, key, list, end, count);
}

function blockingPop(call: Call, end: ListEnd): Reply {
  const timeoutMs = timeoutArgument(call, call.args.length - 1);
  const keys = call.args.slice(1, -1);
  for (const key of keys) {
    const list = call.write(key, ListValue);
    if (list === undefined) continue;
    call.propagate([POP_COMMANDS[end], key]);
    return [key, popOne(call, key, list, end)];
  }
  return waitForList(call, keys, timeoutMs);
}

function popFromFirst(call: Call, { keys, end, count }: MultiPop<ListEnd>): Reply | undefined {
  for (const key of keys) {
    const list = call.write(key, ListValue);
    if (list === undefined) continue;
    const elements = popMany(call, key, list, end, count);
    call.propagate([POP_COMMANDS[end], key, String(elements.length)]);
    return [key, elements];
  }
  return undefined;
}

function blmpop(call: Call): Reply {
  const request = multiPopArguments(call, 2, ENDS);
  const timeoutMs = timeoutArgument(call, 1);
  return popFromFirst(call, request) ?? waitForList(call, request.keys, timeoutMs);
}

function move(call: Call, from: ListEnd, to: ListEnd): Bytes | null {
  const source = call.write(call.key, ListValue);
  if (source === undefined) return null;
  const targetKey = call.arg(2);
  const target = call.write(targetKey, ListValue) ?? call.create(targetKey, new ListValue());
  const element = source.move(from, target, to, call.server.settings);
  call.db.changed(targetKey, PUSH_EVENTS[to]);
  call.db.changed(call.key, POP_EVENTS[from], 0);
  return element;
}

/** `plainCommand` takes the same arguments, short of the timeout. */
function blockingMove(call: Call, from: ListEnd, to: ListEnd, plainCommand: string): Reply {
  const timeoutMs = timeoutArgument(call, call.args.length - 1);
  const element = move(call, from, to);
  // In RESP2 a move that may not wait answers a null string, and one that has timed out a null array.
  if (element === null) return call.nested ? null : waitForList(call, [call.key], timeoutMs);
  call.propagate([plainCommand, ...call.args.slice(1, -1)]);
  return element;
}

function waitForList(call: Call, keys: readonly Bytes[], timeoutMs: number): Reply {
  return call.block({ keys, type: 'list', timeoutMs, timeoutReply: NULL_ARRAY });
}

function timeoutArgument(call: Call, index: number): number {
  return secondsTimeout(call.arg(index), call.server.nowMs);
}

function endArgument(call: Call, index: number): ListEnd {
  const end = call.options(index).keyword();
  if (end !== 'left' && end !== 'right') throw syntaxError();
  return end;
}

export const popHandlers: Handlers = {
  lpop: (call) => pop(call, 'left'),
  rpop: (call) => pop(call, 'right'),
  blpop: (call) => blockingPop(call, 'left'),
  brpop: (call) => blockingPop(call, 'right'),
  lmpop: (call) => popFromFirst(call, multiPopArguments(call, 1, ENDS)) ?? NULL_ARRAY,
  blmpop,
  lmove: (call) => move(call, endArgument(call, 3), endArgument(call, 4)),
  blmove: (call) => blockingMove(call, endArgument(call, 3), endArgument(call, 4), 'LMOVE'),
  rpoplpush: (call) => move(call, 'right', 'left'),
  brpoplpush: (call) => blockingMove(call, 'right', 'left', 'RPOPLPUSH'),
};
