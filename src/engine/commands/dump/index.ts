import type { Bytes } from '../../../resp/bytes.ts';
import { OK, type Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { CommandError, err, syntaxError } from '../../errors.ts';
import { tracksFrequency, usageForFrequency, usageForIdleSeconds } from '../../keyspace/usage.ts';
import { replyTooLarge } from '../../limits.ts';
import { DamagedData } from '../../rdb/binary.ts';
import { dumpValue, restoreValue, unseal } from '../../rdb/payload.ts';
import type { Server } from '../../server.ts';
import { addInt64, INT64_MAX, int64Argument, integerArgument } from '../../syntax/integers.ts';
import { memoryOf, type Value } from '../../values/value.ts';

const MAX_FREQUENCY = 255;
/** Checksumming or compressing this much takes about as long as visiting one element. */
const BYTES_PER_WORK = 32;

interface RestoreOptions {
  replaces?: boolean;
  ttlIsAbsolute?: boolean;
  idleSeconds?: number;
  frequency?: number;
}

function workFor(value: Value): number {
  return Math.floor(memoryOf(value) / BYTES_PER_WORK);
}

function dump(call: Call): Reply {
  const value = call.db.lookup(call.key, 'read');
  return value === undefined ? null : payloadOf(call, value);
}

export function payloadOf(call: Call, value: Value): Bytes {
  call.work += workFor(value);
  try {
    return dumpValue(value, call.server.settings);
  } catch (error) {
    // The payload was longer than any JavaScript string can be.
    throw error instanceof RangeError ? replyTooLarge() : error;
  }
}

function restore(call: Call): Reply {
  const { db, key, server } = call;
  const options = restoreOptions(call);
  const existed = db.lookup(key, 'write') !== undefined;
  if (existed && !options.replaces) throw new CommandError('BUSYKEY Target key name already exists.');
  const ttlMs = int64Argument(call.arg(2));
  if (ttlMs < 0) throw err('Invalid TTL value, must be >= 0');
  const value = valueFrom(call.arg(3), server);
  call.work += workFor(value);
  const expiryMs =
    ttlMs === 0 ? undefined : options.ttlIsAbsolute ? ttlMs : (addInt64(ttlMs, server.nowMs) ?? INT64_MAX);
  call.free(db.table.get(key));
  db.remove(key);
  if (expiryMs !== undefined && expiryMs <= server.expiry.nowMs) {
    if (existed) {
      db.changed(key, 'del');
      call.propagate(['DEL', key]);
    }
    return OK;
  }
  db.put(key, value);
  if (expiryMs !== undefined) db.setExpiry(key, expiryMs);
  const usage = usageFrom(options, server);
  if (usage !== undefined) db.table.usage[db.table.indexOf(key)] = usage;
  db.changed(key, 'restore');
  if (expiryMs !== undefined && !options.ttlIsAbsolute) call.propagate([...call.args.with(2, `${expiryMs}`), 'ABSTTL']);
  return OK;
}

function restoreOptions(call: Call): RestoreOptions {
  const parsed: RestoreOptions = {};
  for (const options = call.options(4); options.remaining > 0; ) {
    const keyword = options.keyword();
    if (keyword === 'replace') {
      parsed.replaces = true;
    } else if (keyword === 'absttl') {
      parsed.ttlIsAbsolute = true;
    } else if (keyword === 'idletime' && parsed.frequency === undefined) {
      parsed.idleSeconds = integerArgument(options.value());
      if (parsed.idleSeconds < 0) throw err('Invalid IDLETIME value, must be >= 0');
    } else if (keyword === 'freq' && parsed.idleSeconds === undefined) {
      parsed.frequency = integerArgument(options.value());
      if (parsed.frequency < 0 || parsed.frequency > MAX_FREQUENCY)
        throw err('Invalid FREQ value, must be >= 0 and <= 255');
    } else {
      throw syntaxError();
    }
  }
  return parsed;
}

function valueFrom(payload: Bytes, { settings, budget }: Server): Value {
  const content = unseal(payload);
  if (content === undefined) throw err('DUMP payload version or checksum are wrong');
  try {
    const value = restoreValue(content, settings, budget);
    budget.check(memoryOf(value));
    return value;
  } catch (error) {
    throw error instanceof DamagedData ? err('Bad data format') : error;
  }
}

/** Only the option that the eviction policy keeps track of has any effect. */
function usageFrom({ idleSeconds, frequency }: RestoreOptions, server: Server): number | undefined {
  if (tracksFrequency(server)) return frequency === undefined ? undefined : usageForFrequency(server, frequency);
  return idleSeconds === undefined ? undefined : usageForIdleSeconds(server, idleSeconds);
}

export const handlers: Handlers = { dump, restore, 'restore-asking': restore };
