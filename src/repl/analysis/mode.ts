import type { Bytes } from '../../resp/bytes.ts';
import { isError, type Reply } from '../../resp/reply.ts';
import type { Clock } from '../../world/clock.ts';
import type { Settings } from './flags.ts';
import type { Report } from './report.ts';

export type Command = readonly Bytes[];

/** Commands to send in one pipeline, or a time to sleep. */
export type Request = readonly Command[] | { readonly sleepUs: number };

/** Each request is resumed with its replies. */
export type Steps<Result = void> = Generator<Request, Result, readonly Reply[]>;

export interface Job {
  readonly settings: Settings;
  readonly report: Report;
  readonly clock: Clock;
}

/** Its `finally` blocks run on Ctrl+C too, which is how a summary of the work so far gets printed. */
export type Mode = (job: Job) => Steps;

/** Ends a mode with one of redis-cli's error lines. */
export class ModeError extends Error {}

export function orFail(reply: Reply, lead: string): Reply {
  if (isError(reply)) throw new ModeError(`${lead}: ${reply.text}`);
  return reply;
}

/** As C's `%.2f`, which rounds an exact half to the even digit. Only odd eighths are exact halves. */
export function twoDecimals(value: number): string {
  return ((value * 8) % 2 === 1 ? Math.round(value * 50) / 50 : value).toFixed(2);
}

export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function percent(part: number, whole: number): string {
  return `${twoDecimals(ratio(100 * part, whole)).padStart(5, '0')}%`;
}
