import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import type { Settings } from '../../settings.ts';
import { integerArgument } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';
import { nodesFor } from '../../time/costs.ts';
import { StreamValue, type Trim } from '../../values/stream.ts';
import { idArgument } from './ids.ts';

const DEFAULT_LIMIT_NODES = 100;
const DEFAULT_LIMIT_FOR_UNBOUNDED_NODES = 10_000;
const MAX_DEFAULT_LIMIT = 1_000_000;

/** Gathers the trimming options that `XADD` and `XTRIM` share. */
export class TrimOptions {
  private keep: Trim['keep'] | undefined;
  private approximate = false;
  private limit: number | undefined;

  /** Takes the next option if it is one of these. */
  accept(options: Options): boolean {
    if (options.remaining < 2) return false;
    if (options.accept('maxlen')) this.keep = nonNegative(this.threshold(options), 'MAXLEN');
    else if (options.accept('minid')) this.keep = idArgument(this.threshold(options));
    else if (options.accept('limit')) this.limit = nonNegative(options.value(), 'LIMIT');
    else return false;
    return true;
  }

  finish(settings: Settings, required = false): Trim | undefined {
    const { keep, approximate, limit } = this;
    if (keep === undefined) {
      if (limit) throw err('syntax error, LIMIT cannot be used without specifying a trimming strategy');
      if (required) throw err('syntax error, XTRIM must be called with a trimming strategy');
    }
    if (limit !== undefined && !approximate)
      throw err('syntax error, LIMIT cannot be used without the special ~ option');
    if (keep === undefined) return undefined;
    const maxRemoved = approximate ? (limit ?? defaultLimit(settings)) : 0;
    return { keep, approximate, maxRemoved: maxRemoved || Number.POSITIVE_INFINITY };
  }

  private threshold(options: Options): Bytes {
    if (this.keep !== undefined)
      throw err('syntax error, MAXLEN and MINID options at the same time are not compatible');
    const word = options.value();
    if (options.remaining === 0 || (word !== '~' && word !== '=')) return word;
    this.approximate = word === '~';
    return options.value();
  }
}

function nonNegative(text: Bytes, option: string): number {
  const value = integerArgument(text);
  if (value < 0) throw err(`The ${option} argument must be >= 0.`);
  return value;
}

function defaultLimit(settings: Settings): number {
  const entries = DEFAULT_LIMIT_NODES * settings['stream-node-max-entries'];
  return Math.min(entries || DEFAULT_LIMIT_FOR_UNBOUNDED_NODES, MAX_DEFAULT_LIMIT);
}

export function applyTrim(call: Call, stream: StreamValue, trim: Trim): number {
  const removed = stream.trim(trim);
  call.work += nodesFor(removed);
  if (removed > 0) call.db.changed(call.key, 'xtrim', call.command.name === 'xtrim' ? removed : 0);
  // A node of deleted entries may still have gone.
  else call.db.reencoded(call.key);
  return removed;
}

/** A follower's nodes may end elsewhere, so it is told the outcome of a trim and not the request. */
export function exactTrimArguments(stream: StreamValue): Bytes[] {
  return ['MAXLEN', '=', String(stream.size)];
}

export function xtrim(call: Call): Reply {
  const options = call.options(2);
  const trimOptions = new TrimOptions();
  while (options.remaining > 0) if (!trimOptions.accept(options)) throw syntaxError();
  const trim = trimOptions.finish(call.server.settings, true)!;
  const stream = call.write(call.key, StreamValue);
  if (stream === undefined) return 0;
  const removed = applyTrim(call, stream, trim);
  if (removed > 0 && trim.approximate) call.propagate(['XTRIM', call.key, ...exactTrimArguments(stream)]);
  return removed;
}
