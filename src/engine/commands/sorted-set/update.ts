import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import type { Reply } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, syntaxError } from '../../errors.ts';
import { doubleArgument, doubleReply } from '../../syntax/doubles.ts';
import { SortedSetValue } from '../../values/sorted-set.ts';

const NX = 1;
const XX = 2;
const GT = 4;
const LT = 8;
const CH = 16;
const INCR = 32;
const FLAGS = new Map(Object.entries({ nx: NX, xx: XX, gt: GT, lt: LT, ch: CH, incr: INCR }));
// Every flag starts with a letter, so most scores need not be looked up.
const FIRST_LETTER = 65;

function flagOf(word: Bytes | undefined): number {
  return word !== undefined && word.charCodeAt(0) >= FIRST_LETTER ? (FLAGS.get(asciiLower(word)) ?? 0) : 0;
}

function checkFlags(flags: number, wordCount: number): void {
  if (wordCount === 0 || wordCount % 2 === 1) throw syntaxError();
  if (flags & NX && flags & XX) throw err('XX and NX options at the same time are not compatible');
  const conditions = flags & (NX | GT | LT);
  if (conditions & (conditions - 1)) throw err('GT, LT, and/or NX options at the same time are not compatible');
  if (flags & INCR && wordCount > 2) throw err('INCR option supports a single increment-element pair');
}

/** Runs `args` as a `ZADD`. Other commands are spelled that way too, as `ZINCRBY` is with one flag preset. */
export function addMembers(call: Call, args: readonly Bytes[], presetFlags = 0): Reply {
  let flags = presetFlags;
  let start = 2;
  for (let flag = flagOf(args[start]); flag !== 0; flag = flagOf(args[++start])) flags |= flag;
  checkFlags(flags, args.length - start);
  const scores: number[] = [];
  for (let at = start; at < args.length; at += 2) scores.push(doubleArgument(args[at]!));
  const set = targetFor(call, flags, scores.length);
  if (flags & INCR) return set === undefined ? null : increment(call, set, args[start + 1]!, scores[0]!, flags);
  if (set === undefined) return 0;
  const sizeBefore = set.size;
  let changes = 0;
  for (let at = 0; at < scores.length; at++) {
    const member = args[start + 2 * at + 1]!;
    const old = set.scoreOf(member);
    if (!allows(flags, old, scores[at]!) || old === scores[at]) continue;
    assign(call, set, member, old, scores[at]!);
    changes++;
  }
  call.work += scores.length;
  if (changes > 0) call.db.changed(call.key, 'zadd', changes);
  return flags & CH ? changes : set.size - sizeBefore;
}

/** The set to add to. A batch too large for a listpack ends that encoding, even if it then changes nothing. */
function targetFor(call: Call, flags: number, batchSize: number): SortedSetValue | undefined {
  const existing = call.write(call.key, SortedSetValue);
  if (existing === undefined && flags & XX) return undefined;
  const fits = batchSize <= call.server.settings['zset-max-listpack-entries'];
  if (existing !== undefined && (fits || !existing.isCompact)) return existing;
  // Storing a copy keeps the memory count right when no write follows.
  const set = existing?.clone() ?? new SortedSetValue();
  if (!fits) set.expand(Math.max(set.size, batchSize));
  return call.create(call.key, set);
}

function increment(call: Call, set: SortedSetValue, member: Bytes, amount: number, flags: number): Reply {
  const old = set.scoreOf(member);
  const score = old === undefined ? amount : old + amount;
  if (Number.isNaN(score) && !(flags & NX)) throw err('resulting score is not a number (NaN)');
  if (!allows(flags, old, score)) return null;
  if (score !== old) {
    assign(call, set, member, old, score);
    call.db.changed(call.key, 'zincr');
  }
  return doubleReply(score);
}

function allows(flags: number, old: number | undefined, score: number): boolean {
  if (old === undefined) return !(flags & XX);
  if (flags & GT) return score > old;
  return flags & LT ? score < old : !(flags & NX);
}

function assign(call: Call, set: SortedSetValue, member: Bytes, old: number | undefined, score: number): void {
  if (old === undefined) set.add(member, score, call.server.settings);
  else set.rescore(member, score);
}

function zrem(call: Call): Reply {
  const set = call.write(call.key, SortedSetValue);
  if (set === undefined) return 0;
  let removed = 0;
  for (let at = 2; at < call.args.length; at++) if (set.delete(call.arg(at))) removed++;
  call.work += call.args.length - 2;
  if (removed > 0) call.db.changed(call.key, 'zrem', removed);
  return removed;
}

export const updateHandlers: Handlers = {
  zadd: (call) => addMembers(call, call.args),
  zincrby: (call) => addMembers(call, call.args, INCR),
  zrem,
};
