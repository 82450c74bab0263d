import { MemoryBudget } from '../../src/engine/limits.ts';
import { restoreValue, unseal } from '../../src/engine/rdb/payload.ts';
import { defaultSettings } from '../../src/engine/settings.ts';
import { HashValue } from '../../src/engine/values/hash.ts';
import { ListValue } from '../../src/engine/values/list.ts';
import { SetValue } from '../../src/engine/values/set.ts';
import { StreamValue } from '../../src/engine/values/stream.ts';
import { sortedByName } from '../../src/engine/values/stream-group.ts';
import { formatId } from '../../src/engine/values/stream-id.ts';
import type { Reply } from '../../src/resp/reply.ts';
import { fingerprint } from './tolerances.ts';

const FAR_MS = 4_000_000_000_000;
const LONG = 'long enough to need the large encoding, '.repeat(2);
const numbered = (count: number, make: (at: number) => string[]) => Array.from({ length: count }, (_, at) => make(at));
const INTEGERS = [7, 12, 15, 23, 31, 63].flatMap((bits) => {
  const edge = 2n ** BigInt(bits);
  return [edge - 1n, edge, -edge, -edge - 1n].map(String);
});
const LENGTHS = [0, 63, 64, 125, 126, 4095, 4096].map((length) => 'x'.repeat(length));

export interface Sample {
  name: string;
  encoding: string;
  /** They build the key `k`. */
  commands: string[][];
  /** The payload holds times, or the order of a hash table, so two servers' bytes differ. */
  varies?: boolean;
}

const sample = (name: string, encoding: string, ...commands: string[][]): Sample => ({ name, encoding, commands });
const varying = (each: Sample): Sample => ({ ...each, varies: true });
const expire = (atMs: number, ...fields: string[]) => [
  'HPEXPIREAT',
  'k',
  `${atMs}`,
  'FIELDS',
  `${fields.length}`,
  ...fields,
];

/** A value of every type and encoding, with elements on both sides of each width of the formats. */
export const SAMPLES: Sample[] = [
  ...['0', '-128', '128', '-32769', '2147483647', '2147483648'].map((n) =>
    sample(`the integer ${n}`, 'int', ['SET', 'k', n]),
  ),
  sample('an empty string', 'embstr', ['SET', 'k', '']),
  sample('a binary string', 'embstr', ['SET', 'k', '\x00\xff\r\n007']),
  sample('a repetitive string', 'raw', ['SET', 'k', LONG.repeat(300)]),
  sample('a bitmap', 'raw', ['SETBIT', 'k', '9000', '1']),
  sample('a small list', 'listpack', ['RPUSH', 'k', 'a', '', ...INTEGERS]),
  sample('a list of many nodes', 'quicklist', ...numbered(1500, (at) => ['RPUSH', 'k', `element:${at * at}`])),
  sample('a list of large elements', 'quicklist', ['RPUSH', 'k', ...LENGTHS, 'y'.repeat(20_000), 'end']),
  ...['-32768', '32768', '-9223372036854775808'].map((n) =>
    sample(`an intset with ${n}`, 'intset', ['SADD', 'k', '5', n, '-1']),
  ),
  sample('a small set', 'listpack', ['SADD', 'k', 'pear', 'apple', '3']),
  varying(sample('a large set', 'hashtable', ['SADD', 'k', LONG, 'a', '70000'])),
  sample('a small sorted set', 'listpack', [
    'ZADD',
    'k',
    '1.5',
    'a',
    '-inf',
    'b',
    '1e20',
    'c',
    '4e18',
    '7',
    '0.1',
    'd',
  ]),
  sample('a large sorted set', 'skiplist', ['ZADD', 'k', '-0', LONG, 'inf', 'b', '5e-324', 'c', '1', 'd', '1', 'e']),
  sample('a small hash', 'listpack', ['HSET', 'k', 'z', '1', 'a', '', '5', 'five']),
  varying(sample('a large hash', 'hashtable', ['HSET', 'k', 'a', LONG, 'b', '2'])),
  sample(
    'a small hash with expiries',
    'listpackex',
    ['HSET', 'k', ...'a1b2c3d4'],
    expire(FAR_MS, 'b', 'c'),
    expire(FAR_MS + 9, 'd'),
  ),
  // Redis goes on writing the earliest expiry that the hash once had.
  varying(
    sample('a hash that had expiries', 'listpackex', ['HSET', 'k', 'a', '1'], expire(FAR_MS, 'a'), [
      'HPERSIST',
      'k',
      'FIELDS',
      '1',
      'a',
    ]),
  ),
  varying(
    sample(
      'a large hash with expiries',
      'hashtable',
      ['HSET', 'k', ...'a1b2c', LONG],
      expire(FAR_MS, 'b'),
      expire(FAR_MS * 2, 'c'),
    ),
  ),
  sample('an empty stream with a group', 'stream', ['XGROUP', 'CREATE', 'k', 'g', '$', 'MKSTREAM']),
  sample(
    'a stream of many nodes',
    'stream',
    ...numbered(230, (at) => ['XADD', 'k', `${at * at + 1}-${at % 7}`, at % 9 === 4 ? 'other' : 'n', `${at}`]),
    ['XADD', 'k', '18446744073709551615-9007199254740993', 'a', '1', 'b', '2'],
    ['XDEL', 'k', '101-3', '10001-2'],
    ['XTRIM', 'k', 'MAXLEN', '225'],
  ),
  varying(
    sample(
      'a stream with pending entries',
      'stream',
      ...numbered(5, (at) => ['XADD', 'k', `${at + 1}-1`, 'job', `${at}`]),
      ['XGROUP', 'CREATE', 'k', 'workers', '0'],
      ['XGROUP', 'CREATE', 'k', 'audit', '3-1', 'ENTRIESREAD', '3'],
      ['XGROUP', 'CREATECONSUMER', 'k', 'workers', 'idle'],
      ['XREADGROUP', 'GROUP', 'workers', 'w2', 'COUNT', '4', 'STREAMS', 'k', '>'],
      ['XCLAIM', 'k', 'workers', 'w1', '0', '2-1', 'TIME', '1000', 'RETRYCOUNT', '70'],
      ['XDEL', 'k', '3-1'],
    ),
  ),
];

const sorted = (rows: Reply[]) => rows.toSorted((a, b) => (fingerprint(a) < fingerprint(b) ? -1 : 1));

/** What a payload holds, apart from table order, node boundaries and integer widths. Only times are numbers. */
export function contentOf(payload: string): Reply {
  const value = restoreValue(unseal(payload)!, defaultSettings(), new MemoryBudget());
  if (value instanceof ListValue) return value.slice();
  if (value instanceof SetValue) return sorted(value.members());
  if (value instanceof HashValue)
    return sorted(value.fields.map((field) => [field, value.get(field)!, value.expiryOf(field) ?? -1]));
  if (!(value instanceof StreamValue)) return payload;
  const groups = sortedByName(value.groups).map((group) => [
    fingerprint([group.name, group.lastDeliveredId, group.entriesRead]),
    sortedByName(group.consumers).map(({ name, seenAtMs, activeAtMs }) => [name, seenAtMs, activeAtMs]),
    group.pending
      .toArray()
      .map((each) => [formatId(each), each.consumer.name, `${each.deliveries}`, each.deliveredAtMs]),
  ]);
  return [fingerprint([value.nodes.toArray(), value.lastId, value.maxDeletedId, value.entriesAdded]), groups];
}
