import type { Bytes } from '../../resp/bytes.ts';
import type { Call } from '../call.ts';
import { type CommandError, err } from '../errors.ts';
import { addInt64, INT64_MAX, INT64_MIN, type Int64, int64Argument, toInt64 } from './integers.ts';

/** One of the four ways to state when something expires. */
export interface TimeForm {
  readonly unitMs: 1 | 1000;
  /** Counted from the Unix epoch, not from now. */
  readonly absolute: boolean;
}

export const EX: TimeForm = { unitMs: 1000, absolute: false };
export const PX: TimeForm = { unitMs: 1, absolute: false };
export const EXAT: TimeForm = { unitMs: 1000, absolute: true };
export const PXAT: TimeForm = { unitMs: 1, absolute: true };

/** By lower-case option name. */
export const TIME_FORMS: ReadonlyMap<string, TimeForm> = new Map([
  ['ex', EX],
  ['px', PX],
  ['exat', EXAT],
  ['pxat', PXAT],
]);

/** The Unix time in milliseconds that an argument stands for. It must fit 64 bits, and the argument be at least `min`. */
export function deadlineArgument(call: Call, text: Bytes, form: TimeForm, min: Int64 = INT64_MIN): Int64 {
  const amount = int64Argument(text);
  const amountMs = amount < min ? undefined : scaled(amount, form.unitMs);
  const atMs = amountMs === undefined || form.absolute ? amountMs : addInt64(amountMs, call.server.nowMs);
  if (atMs === undefined) throw invalidExpireTime(call);
  return atMs;
}

function invalidExpireTime({ command }: Call): CommandError {
  return err(`invalid expire time in '${command.name}' command`);
}

function scaled(amount: Int64, factor: number): Int64 | undefined {
  if (typeof amount === 'number' && Number.isSafeInteger(amount * factor)) return amount * factor;
  const product = BigInt(amount) * BigInt(factor);
  return product >= INT64_MIN && product <= INT64_MAX ? toInt64(product) : undefined;
}
