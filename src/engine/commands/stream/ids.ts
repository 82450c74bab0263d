import type { Bytes } from '../../../resp/bytes.ts';
import { type CommandError, err, excerpt } from '../../errors.ts';
import { parseInt64, toInt64 } from '../../syntax/integers.ts';
import { idAfter, idBefore, MAX_ID, MIN_ID, type StreamId, UINT64_MAX, type Uint64 } from '../../values/stream-id.ts';

const MAX_ID_BYTES = 127;
const LENIENT_INTEGER = /^[ \t-\r]*([+-]?)(\d+)$/;

const invalidId = (): CommandError => err('Invalid stream ID specified as stream command argument');

/** An ID, whose sequence number may be left out. */
export function parseId(argument: Bytes, missingSeq: Uint64 = 0): StreamId | undefined {
  if (argument.length > MAX_ID_BYTES) return undefined;
  const text = argument.includes('\0') ? excerpt(argument) : argument;
  const dash = text.indexOf('-');
  const ms = parseHalf(dash < 0 ? text : text.slice(0, dash));
  const seq = dash < 0 ? missingSeq : parseHalf(text.slice(dash + 1));
  return ms === undefined || seq === undefined ? undefined : { ms, seq };
}

export function idArgument(text: Bytes, missingSeq?: Uint64): StreamId {
  const id = parseId(text, missingSeq);
  if (id === undefined) throw invalidId();
  return id;
}

/** An ID, or `-` or `+` for the least and the greatest. */
export function boundArgument(text: Bytes, missingSeq?: Uint64): StreamId {
  return text === '-' ? MIN_ID : text === '+' ? MAX_ID : idArgument(text, missingSeq);
}

/** The first ID of a range. A leading `(` excludes the one given. */
export function startArgument(text: Bytes): StreamId {
  const id = text[0] === '(' ? idAfter(idArgument(text.slice(1))) : boundArgument(text);
  if (id === undefined) throw err('invalid start ID for the interval');
  return id;
}

export function endArgument(text: Bytes): StreamId {
  const id = text[0] === '(' ? idBefore(idArgument(text.slice(1), UINT64_MAX)) : boundArgument(text, UINT64_MAX);
  if (id === undefined) throw err('invalid end ID for the interval');
  return id;
}

/** Unlike other integers, these may have leading spaces, a sign and zeros, and an oddly written negative one wraps. */
function parseHalf(text: Bytes): Uint64 | undefined {
  const canonical = parseInt64(text);
  if (canonical !== undefined) return canonical < 0 ? undefined : canonical;
  const [, sign, digits] = LENIENT_INTEGER.exec(text) ?? [];
  if (digits === undefined || BigInt(digits) > UINT64_MAX) return undefined;
  return toInt64(BigInt.asUintN(64, BigInt(sign + digits)));
}
