import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handler, Handlers } from '../../call.ts';
import { arityError } from '../../errors.ts';
import { expireKeyAt, persistKey } from '../../keyspace/expiring.ts';
import { deadlineArgument, EX, PX, type TimeForm } from '../../syntax/expiry-times.ts';
import type { Int64 } from '../../syntax/integers.ts';
import { bytesOf, isString, lengthOf } from '../../values/strings.ts';
import { checkReplySize, readWhole } from './access.ts';
import { deadlineOf, stringOptions } from './options.ts';

/** Replaces whatever the key held, expiry included. */
function assign(call: Call, key: Bytes, value: Bytes): Reply {
  const { db } = call;
  call.free(db.lookup(key, 'write'));
  db.replace(key, value);
  db.changed(key, 'set');
  return OK;
}

function assignUntil(call: Call, value: Bytes, atMs: Int64): Reply {
  const { db, key } = call;
  assign(call, key, value);
  db.setExpiry(key, atMs);
  db.announce(key, 'expire', 'string');
  call.propagate(['SET', key, value, 'PXAT', String(atMs)]);
  return OK;
}

function set(call: Call): Reply {
  const { db, key } = call;
  const value = call.arg(2);
  if (call.args.length === 3) return assign(call, key, value);
  const options = stringOptions(call);
  const atMs = deadlineOf(call, options);
  const old = options.returnsOld ? readWhole(call, key) : null;
  if (options.condition !== undefined) {
    const exists = db.lookup(key, 'quiet') !== undefined;
    if (exists !== (options.condition === 'xx')) {
      db.lookup(key, 'write');
      return old;
    }
  }
  if (atMs !== undefined) assignUntil(call, value, atMs);
  else if (options.expiry === undefined) assign(call, key, value);
  else {
    call.free(db.lookup(key, 'write'));
    db.put(key, value);
    db.changed(key, 'set');
  }
  if (!options.returnsOld) return OK;
  // Whoever replays the write has no use for the old value.
  if (atMs === undefined) call.propagate(call.args.filter((arg, at) => at < 3 || asciiLower(arg) !== 'get'));
  return old;
}

const settingFor =
  (form: TimeForm): Handler =>
  (call) =>
    assignUntil(call, call.arg(3), deadlineArgument(call, call.arg(2), form, 1));

function setnx(call: Call): Reply {
  if (call.db.lookup(call.key, 'write') !== undefined) return 0;
  assign(call, call.key, call.arg(2));
  return 1;
}

function mset(call: Call): Reply {
  const { args } = call;
  if (args.length % 2 === 0) throw arityError(call.command.name);
  for (let at = 1; at < args.length; at += 2) assign(call, args[at]!, args[at + 1]!);
  call.work += args.length >> 1;
  return OK;
}

function msetnx(call: Call): Reply {
  const { args, db } = call;
  if (args.length % 2 === 0) throw arityError(call.command.name);
  for (let at = 1; at < args.length; at += 2) if (db.lookup(args[at]!, 'write') !== undefined) return 0;
  mset(call);
  return 1;
}

function mget(call: Call): Reply {
  const values = call.args.slice(1).map((key) => call.db.lookup(key, 'read'));
  let bytes = 0;
  for (const value of values) if (isString(value)) bytes += lengthOf(value);
  checkReplySize(call, bytes);
  call.work += values.length;
  return values.map((value) => (isString(value) ? bytesOf(value) : null));
}

function getset(call: Call): Reply {
  const old = readWhole(call, call.key);
  assign(call, call.key, call.arg(2));
  call.propagate(call.args.with(0, 'SET'));
  return old;
}

function getdel(call: Call): Reply {
  const { db, key } = call;
  const value = readWhole(call, key);
  if (!db.remove(key)) return null;
  db.changed(key, 'del');
  call.propagate(['DEL', key]);
  return value;
}

function getex(call: Call): Reply {
  const options = stringOptions(call);
  const value = readWhole(call, call.key);
  if (value === null) return null;
  const atMs = deadlineOf(call, options);
  if (atMs !== undefined) expireKeyAt(call, call.key, atMs);
  else if (options.expiry === 'persist') persistKey(call, call.key);
  return value;
}

export const wholeHandlers: Handlers = {
  get: (call) => readWhole(call, call.key),
  getdel,
  getex,
  getset,
  mget,
  set,
  setex: settingFor(EX),
  psetex: settingFor(PX),
  setnx,
  mset,
  msetnx,
};
