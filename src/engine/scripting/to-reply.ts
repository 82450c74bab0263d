import type { Bytes } from '../../resp/bytes.ts';
import { bignum, errorReply, map, type Protocol, type Reply, set, status, verbatim } from '../../resp/reply.ts';
import { MAX_REPLY_DEPTH } from '../../resp/reply-decoder.ts';
import { excerpt } from '../errors.ts';
import { MAX_REPLY_ITEMS, MAX_TRANSFER_BYTES, replyTooLarge } from '../limits.ts';
import { doubleReply } from '../syntax/doubles.ts';
import { toInt64 } from '../syntax/integers.ts';
import { LuaTable, type LuaValue } from './values.ts';
import { saturate } from './wide-integers.ts';

/** Leaves a level for `EXEC`. */
const MAX_DEPTH = MAX_REPLY_DEPTH - 1;
/** A table that holds itself twice would reach the depth limit in more places than could ever be listed. */
const MAX_CUTS = 100;
const TOO_DEEP = errorReply('ERR reached lua stack limit');

const oneLine = (text: Bytes): Bytes => text.replace(/[\r\n]/g, ' ');

/** An error's text as Redis sends it on a script's behalf. */
export const errorText = (text: Bytes): Bytes => oneLine(excerpt(text).replace(/^[\r\n]+|[\r\n]+$/g, ''));

/** Turns what one script returned into its reply. */
export class ReplyBuilder {
  /** The script's own protocol, which decides what its booleans mean. */
  private readonly protocol: Protocol;
  private items = 0;
  private bytes = 0;
  private cuts = 0;

  constructor(protocol: Protocol) {
    this.protocol = protocol;
  }

  build(value: LuaValue, depth = 0): Reply {
    if (++this.items > MAX_REPLY_ITEMS || this.cuts > MAX_CUTS) throw replyTooLarge();
    if (typeof value === 'string') return this.counted(value);
    if (typeof value === 'number') return truncate(value);
    if (typeof value === 'boolean') return this.protocol === 3 ? value : value ? 1 : null;
    if (!(value instanceof LuaTable)) return null;
    if (depth === MAX_DEPTH) {
      this.cuts++;
      return TOO_DEEP;
    }
    const fields = value.fields();
    return scalarOf(fields) ?? this.aggregateOf(value, fields, depth + 1);
  }

  private counted(text: Bytes): Bytes {
    this.bytes += text.length;
    if (this.bytes > MAX_TRANSFER_BYTES) throw replyTooLarge();
    return text;
  }

  private aggregateOf(table: LuaTable, fields: Map<LuaValue, LuaValue>, depth: number): Reply {
    const buildEach = (values: LuaValue[]): Reply[] => values.map((value) => this.build(value, depth));
    const [pairs, members] = [fields.get('map'), fields.get('set')];
    if (pairs instanceof LuaTable) return map(buildEach(pairs.entries().flat()));
    if (members instanceof LuaTable) return set(buildEach(members.entries().map(([member]) => member)));
    return buildEach(table.list(fields));
  }
}

function truncate(value: number): Reply {
  const whole = Math.trunc(value);
  if (Number.isSafeInteger(whole)) return whole + 0;
  return toInt64(saturate(whole));
}

/** A table with one of these fields stands for a reply that Lua has no type for. */
function scalarOf(fields: Map<LuaValue, LuaValue>): Reply | undefined {
  if (fields.size === 0) return undefined;
  const [error, ok, double, big, text] = ['err', 'ok', 'double', 'big_number', 'verbatim_string'].map((name) =>
    fields.get(name),
  );
  if (typeof error === 'string') return errorReply(errorText(error));
  if (typeof ok === 'string') return status(oneLine(excerpt(ok)));
  if (typeof double === 'number') return doubleReply(double);
  if (typeof big === 'string') return bignum(oneLine(big));
  if (!(text instanceof LuaTable)) return undefined;
  const parts = text.fields();
  const [format, content] = [parts.get('format'), parts.get('string')];
  if (typeof format !== 'string' || typeof content !== 'string') return undefined;
  return verbatim(content, excerpt(format, 3).padEnd(3));
}
