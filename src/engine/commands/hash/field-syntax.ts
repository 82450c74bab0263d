import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { err } from '../../errors.ts';
import type { TimeForm } from '../../syntax/expiry-times.ts';
import { INT64_MAX, integerArgument, rangedArgument } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';

const MAX_EXPIRY_MS = 2 ** 46 - 1;

/** A field's expiry, as Unix milliseconds. */
export function expiryArgument(call: Call, text: Bytes, { unitMs, absolute }: TimeForm): number {
  const amount = integerArgument(text);
  if (amount < 0) throw err('invalid expire time, must be >= 0');
  const atMs = amount * unitMs + (absolute ? 0 : call.server.nowMs);
  if (atMs > MAX_EXPIRY_MS) throw err(`invalid expire time in '${call.command.name}' command`);
  return atMs;
}

/** The closing `FIELDS numfields field...`. */
export function fieldsArgument(
  call: Call,
  options: Options,
  countComplaint = 'Number of fields must be a positive integer',
): Bytes[] {
  if (!options.accept('fields')) throw err('Mandatory argument FIELDS is missing or not at the right position');
  const count = rangedArgument(options.value(), 1, INT64_MAX, countComplaint);
  if (count !== options.remaining) throw err('The `numfields` parameter must match the number of arguments');
  call.work += count;
  return call.args.slice(options.at);
}
