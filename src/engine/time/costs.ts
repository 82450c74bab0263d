import { ALL_COMMANDS, type Command } from '../../catalog/commands.ts';
import type { StreamValue } from '../values/stream.ts';
import type { Value } from '../values/value.ts';
import { MEASURED_SIZES, MEASURED_US } from './measured.ts';

// A lone plain request adds up to 10 microseconds, so a server tops out at 100,000 a second. Nearly all of that
// is the two system calls, which a pipeline shares.
export const READ_US = 4;
export const PARSE_US = 0.5;
export const COMMAND_US = 0.5;
export const WRITE_US = 5;
/** For each byte that crosses a socket. */
export const BYTE_US = 0.001;

/** What one unit of work costs, for a command with no rate of its own. */
const PLAIN_WORK_US = 0.1;
/** A background thread takes a value with more pieces than this. */
export const MAX_INLINE_FREE_PIECES = 64;
const SINGLE_BLOCK_ENCODINGS = ['listpack', 'listpackex', 'intset'];
/** Lists and streams are freed a node at a time. */
const TYPICAL_NODE_ELEMENTS = 100;

type Probe = keyof typeof MEASURED_US;

/** What one unit of work costs. It rises with the amount, as the data outgrows the processor's caches. */
class Rate {
  private readonly amounts: readonly number[];
  private readonly unitUs: readonly number[];

  /** `workFor` gives the units of work that the probe does on a collection of some size. */
  constructor(totalsUs: readonly number[], workFor = (size: number): number => size) {
    this.amounts = MEASURED_SIZES.map(workFor);
    this.unitUs = totalsUs.map((totalUs, index) => totalUs / this.amounts[index]!);
  }

  costUs(work: number): number {
    const { amounts, unitUs } = this;
    let above = 0;
    while (above < amounts.length && amounts[above]! < work) above++;
    if (above === 0 || above === amounts.length) return work * unitUs[Math.max(above - 1, 0)]!;
    const share = (work - amounts[above - 1]!) / (amounts[above]! - amounts[above - 1]!);
    return work * (unitUs[above - 1]! * (1 - share) + unitUs[above]! * share);
  }
}

const like = (probe: Probe, workPerElement = 1): Rate => new Rate(MEASURED_US[probe], (size) => size * workPerElement);

const beyond = (probe: Probe, part: Probe): Rate =>
  new Rate(MEASURED_US[probe].map((totalUs, index) => Math.max(totalUs - MEASURED_US[part][index]!, 0)));

/** The comparisons that sorting takes. */
export const sortingWork = (size: number): number => size * (32 - Math.clz32(size));

const PER_NODE = like('DEL list', 1 / TYPICAL_NODE_ELEMENTS);
const RANGES = 'zrange zrevrange zrangebyscore zrevrangebyscore zrangebylex zrevrangebylex';

/** Commands that spend their time alike, under the rate measured for one of them. */
const FAMILIES: readonly [Rate, string][] = [
  [like('KEYS none*'), 'keys'],
  [like('SCAN'), 'scan sscan hscan zscan'],
  [like('FLUSHALL SYNC'), 'flushall flushdb'],
  [like('MSET'), 'mset msetnx'],
  [like('MGET'), 'mget exists touch del unlink hmget smismember zmscore'],
  [like('COPY set out'), 'copy'],
  [new Rate(MEASURED_US['SORT list ALPHA'], sortingWork), 'sort sort_ro'],
  [like('SADD'), 'sadd srem spop srandmember hrandfield zrandmember'],
  [like('SMEMBERS set'), 'smembers'],
  [like('SINTERCARD 2 set other', 2), 'sintercard'],
  [like('SINTERSTORE out set other', 2), 'sinter sinterstore sdiff sdiffstore'],
  [like('SUNIONSTORE out set other', 2), 'sunion sunionstore'],
  [like('HSET'), 'hset hmset hsetex hdel'],
  [like('HGETALL hash'), 'hgetall hkeys hvals'],
  [like('RPUSH'), 'lpush rpush lpushx rpushx'],
  [like('LRANGE list 0 -1'), 'lrange lpop rpop lmpop blmpop'],
  [like('LPOS list none'), 'lpos lrem linsert'],
  [PER_NODE, 'lindex lset ltrim xtrim'],
  [like('ZADD'), 'zadd geoadd zrem'],
  [like('ZRANGE zset 0 -1'), RANGES],
  [like('ZRANGESTORE out zset 0 -1'), 'zrangestore'],
  [like('ZUNIONSTORE out 1 zset'), 'zunion zunionstore'],
  [like('ZUNIONSTORE out 1 zset', 2), 'zinter zinterstore zdiff zdiffstore'],
  [like('ZREMRANGEBYRANK zset 0 -1'), 'zremrangebyrank zremrangebyscore zremrangebylex zpopmin zpopmax zmpop bzmpop'],
  [like('XRANGE stream - +', 1 / 10), 'xrange xrevrange xread xreadgroup'],
  [like('BITCOUNT bits', 1 / 8), 'bitcount bitpos get getrange substr getex getdel getset append setrange'],
  [like('BITOP AND out bits bits', 2 / 8), 'bitop'],
];

const RATES_BY_NAME = new Map(FAMILIES.flatMap(([rate, names]) => names.split(' ').map((name) => [name, rate])));
const RATES = ALL_COMMANDS.map(({ name }) => RATES_BY_NAME.get(name));

/** The part of a command's time that depends on its `Call.work`. */
export function workUs(command: Command, work: number): number {
  return RATES[command.id]?.costUs(work) ?? work * PLAIN_WORK_US;
}

/** For each key that `KEYS` returns, besides looking at it. */
export const KEY_REPLY = beyond('KEYS *', 'KEYS none*');
/** For each score that a range returns, besides its member. */
export const SCORE_REPLY = beyond('ZRANGE zset 0 -1 WITHSCORES', 'ZRANGE zset 0 -1');

const FREEING = {
  set: like('DEL set'),
  hash: like('DEL hash'),
  zset: like('DEL zset'),
  list: PER_NODE,
  stream: PER_NODE,
};

/** The separate allocations that freeing or copying a value has to visit. */
export function piecesOf(value: Value): number {
  if (typeof value === 'string' || value.type === 'string') return 1;
  if (SINGLE_BLOCK_ENCODINGS.includes(value.encoding)) return 1;
  if (value.type === 'stream') return (value as StreamValue).nodes.size;
  return value.type === 'list' ? nodesFor(value.size) : value.size;
}

/** The nodes that so many elements of a list or a stream fill. */
export const nodesFor = (elements: number): number => Math.ceil(elements / TYPICAL_NODE_ELEMENTS);

/** What the thread spends on freeing a value. Freed lazily, a big one costs it nothing. */
export function freeingUs(value: Value | undefined, lazily = false): number {
  if (typeof value !== 'object' || value.type === 'string') return 0;
  const pieces = piecesOf(value);
  if (lazily && pieces > MAX_INLINE_FREE_PIECES) return 0;
  return FREEING[value.type].costUs(pieces);
}
