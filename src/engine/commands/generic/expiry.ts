import { asciiLower } from '../../../catalog/commands.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handler, Handlers } from '../../call.ts';
import { err, excerpt } from '../../errors.ts';
import { expireKeyAt, persistKey } from '../../keyspace/expiring.ts';
import { deadlineArgument, EX, EXAT, PX, PXAT, type TimeForm } from '../../syntax/expiry-times.ts';
import type { Int64 } from '../../syntax/integers.ts';

type Condition = (currentMs: Int64 | undefined, newMs: Int64) => boolean;

// A key with no expiry counts as expiring later than any time.
const CONDITIONS = new Map<string, Condition>([
  ['nx', (currentMs) => currentMs === undefined],
  ['xx', (currentMs) => currentMs !== undefined],
  ['gt', (currentMs, newMs) => currentMs !== undefined && newMs > currentMs],
  ['lt', (currentMs, newMs) => currentMs === undefined || newMs < currentMs],
]);

const NO_KEY = -2;
const NO_EXPIRY = -1;

function conditionNames({ args }: Call): string[] {
  const names = args.slice(3).map((option) => {
    const name = asciiLower(option);
    if (!CONDITIONS.has(name)) throw err(`Unsupported option ${excerpt(option)}`);
    return name;
  });
  if (names.includes('nx') && names.some((name) => name !== 'nx')) {
    throw err('NX and XX, GT or LT options at the same time are not compatible');
  }
  if (names.includes('gt') && names.includes('lt')) throw err('GT and LT options at the same time are not compatible');
  return names;
}

const expiring =
  (form: TimeForm): Handler =>
  (call) => {
    const { db, key } = call;
    const conditions = conditionNames(call);
    const atMs = deadlineArgument(call, call.arg(2), form);
    if (db.lookup(key, 'write') === undefined) return 0;
    for (const name of conditions) if (!CONDITIONS.get(name)!(db.expiryOf(key), atMs)) return 0;
    if (atMs <= call.server.nowMs) call.free(call.db.table.get(key), call.server.settings['lazyfree-lazy-expire']);
    expireKeyAt(call, key, atMs);
    return 1;
  };

const telling =
  ({ unitMs, absolute }: TimeForm): Handler =>
  ({ db, key, server }) => {
    if (db.lookup(key, 'check') === undefined) return NO_KEY;
    const atMs = db.expiryOf(key);
    if (atMs === undefined) return NO_EXPIRY;
    const originMs = absolute ? 0 : server.nowMs;
    if (typeof atMs === 'number' && atMs < 2 ** 50) return Math.round((atMs - originMs) / unitMs);
    return (BigInt(atMs) - BigInt(originMs) + BigInt(unitMs >> 1)) / BigInt(unitMs);
  };

function persist(call: Call): Reply {
  return call.db.lookup(call.key, 'write') !== undefined && persistKey(call, call.key) ? 1 : 0;
}

export const expiryHandlers: Handlers = {
  expire: expiring(EX),
  pexpire: expiring(PX),
  expireat: expiring(EXAT),
  pexpireat: expiring(PXAT),
  ttl: telling(EX),
  pttl: telling(PX),
  expiretime: telling(EXAT),
  pexpiretime: telling(PXAT),
  persist,
};
