import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, excerpt, syntaxError } from '../../errors.ts';
import { INT64_MAX, type Int64, int64Argument, integerArgument, rangedArgument } from '../../syntax/integers.ts';
import type { Options } from '../../syntax/options.ts';
import { nextCount } from '../../values/stream.ts';
import type { Consumer } from '../../values/stream-group.ts';
import { compareIds, formatId, idAfter, MIN_ID, type StreamId } from '../../values/stream-id.ts';
import { idArgument, parseId, startArgument } from './ids.ts';
import { attendingConsumer, findGroup, type GroupAt, propagatePending, propagatePosition } from './membership.ts';
import { entryReply } from './range.ts';

const DEFAULT_AUTOCLAIM_COUNT = 100;
const MAX_AUTOCLAIM_COUNT = INT64_MAX / 16n;
const LOOKS_PER_CLAIM = 10;

interface Terms {
  minIdleMs: number;
  deliveredAtMs: number;
  /** Replaces the delivery count. */
  deliveries?: Int64 | undefined;
  /** Takes an entry that is not pending too. */
  force?: boolean;
  /** Answers with IDs alone, which does not count as a delivery. */
  justIds?: boolean;
  lastId?: StreamId;
}

/** One consumer taking over pending entries. */
class Claim {
  readonly taken: Reply[] = [];
  /** The pending IDs whose entries had left the stream. They stop being pending. */
  readonly dropped: Bytes[] = [];
  private readonly call: Call;
  private readonly at: GroupAt;
  private readonly terms: Terms;
  private readonly consumer: Consumer;

  constructor(call: Call, at: GroupAt, terms: Terms) {
    this.call = call;
    this.at = at;
    this.terms = terms;
    this.consumer = attendingConsumer(call, at, call.arg(3));
  }

  get changes(): number {
    return this.taken.length + this.dropped.length;
  }

  attempt(id: StreamId): void {
    const { call, at, terms, consumer } = this;
    const { nowMs } = call.server;
    const entry = at.stream.get(id);
    const pending = at.group.pending.get(id);
    call.work++;
    if (entry === undefined) {
      if (pending === undefined) return;
      at.group.release(pending);
      propagatePending(call, at, pending);
      this.dropped.push(formatId(id));
    } else if (pending === undefined ? terms.force : Math.max(nowMs - pending.deliveredAtMs, 0) >= terms.minIdleMs) {
      const soFar = pending?.deliveries ?? 1;
      const deliveries = terms.deliveries ?? (terms.justIds ? soFar : nextCount(soFar));
      propagatePending(call, at, at.group.assign(id, consumer, terms.deliveredAtMs, deliveries));
      consumer.activeAtMs = nowMs;
      this.taken.push(terms.justIds ? formatId(id) : entryReply(entry));
    }
  }
}

export function xclaim(call: Call): Reply {
  const at = findGroup(call, call.key, call.arg(2));
  const minIdleMs = integerArgument(call.arg(4), 'Invalid min-idle-time argument for XCLAIM');
  const ids: StreamId[] = [];
  for (const text of call.args.slice(5)) {
    const id = parseId(text);
    if (id === undefined) break;
    ids.push(id);
  }
  const terms = claimTerms(call.options(5 + ids.length), minIdleMs, call.server.nowMs);
  const { lastId = MIN_ID } = terms;
  const advances = compareIds(lastId, at.group.lastDeliveredId) > 0;
  if (advances) at.group.lastDeliveredId = lastId;
  const claim = new Claim(call, at, terms);
  for (const id of ids) claim.attempt(id);
  if (advances && claim.changes === 0) propagatePosition(call, at);
  if (advances || claim.changes > 0) call.db.changedQuietly(call.key, undefined, claim.changes || 1);
  return claim.taken;
}

function claimTerms(options: Options, minIdleMs: number, nowMs: number): Terms {
  const terms: Terms = { minIdleMs, deliveredAtMs: nowMs };
  const takes = (keyword: string): boolean => options.remaining > 1 && options.accept(keyword);
  const integer = (name: string): Int64 => int64Argument(options.value(), `Invalid ${name} option argument for XCLAIM`);
  while (options.remaining > 0) {
    if (options.accept('force')) terms.force = true;
    else if (options.accept('justid')) terms.justIds = true;
    else if (takes('idle')) terms.deliveredAtMs = nowMs - Number(integer('IDLE'));
    else if (takes('time')) terms.deliveredAtMs = Number(integer('TIME'));
    else if (takes('retrycount')) terms.deliveries = integer('RETRYCOUNT');
    else if (takes('lastid')) terms.lastId = idArgument(options.value());
    else throw err(`Unrecognized XCLAIM option '${excerpt(options.value())}'`);
  }
  // The client's clock may differ from ours, so an impossible time is no error.
  if (terms.deliveredAtMs < 0 || terms.deliveredAtMs > nowMs) terms.deliveredAtMs = nowMs;
  if (terms.deliveries !== undefined && terms.deliveries < 0) terms.deliveries = undefined;
  return terms;
}

export function xautoclaim(call: Call): Reply {
  const minIdleMs = integerArgument(call.arg(4), 'Invalid min-idle-time argument for XAUTOCLAIM');
  const start = startArgument(call.arg(5));
  const terms: Terms = { minIdleMs, deliveredAtMs: call.server.nowMs };
  let count = DEFAULT_AUTOCLAIM_COUNT;
  for (const options = call.options(6); options.remaining > 0; ) {
    if (options.accept('count')) count = rangedArgument(options.value(), 1, MAX_AUTOCLAIM_COUNT, 'COUNT must be > 0');
    else if (options.accept('justid')) terms.justIds = true;
    else throw syntaxError();
  }
  const at = findGroup(call, call.key, call.arg(2));
  const claim = new Claim(call, at, terms);
  let next = firstPendingFrom(at, start);
  for (let looks = 0; next !== undefined && looks < count * LOOKS_PER_CLAIM && claim.changes < count; looks++) {
    claim.attempt(next);
    next = firstPendingFrom(at, idAfter(next));
  }
  if (claim.changes > 0) call.db.changedQuietly(call.key, undefined, claim.changes);
  return [formatId(next ?? MIN_ID), claim.taken, claim.dropped];
}

function firstPendingFrom({ group }: GroupAt, id: StreamId | undefined): StreamId | undefined {
  return id && group.pending.ascendingFrom(id).next().value;
}
