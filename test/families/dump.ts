import { Layout } from '../../src/engine/rdb/format.ts';
import { dumpValue, seal } from '../../src/engine/rdb/payload.ts';
import { defaultSettings } from '../../src/engine/settings.ts';
import { HashValue } from '../../src/engine/values/hash.ts';
import { ListValue } from '../../src/engine/values/list.ts';
import { SetValue } from '../../src/engine/values/set.ts';
import { SortedSetValue } from '../../src/engine/values/sorted-set.ts';
import { StreamValue } from '../../src/engine/values/stream.ts';
import type { Value } from '../../src/engine/values/value.ts';
import { contentOf } from '../support/payloads.ts';
import { clock, type Tolerance } from '../support/tolerances.ts';
import type { Family, Generator } from './family.ts';

const HOUR_MS = 3_600_000;
const FAR_MS = 4_000_000_000_000;
const settings = defaultSettings();

const VALUES = {
  string: (elements) => elements.join(''),
  list: (elements) => ListValue.of(elements, settings),
  set: (elements) => SetValue.of(elements, 'listpack', settings),
  intset: (elements) =>
    SetValue.of(
      elements.map((each) => `${each.length ** 5}`),
      'intset',
      settings,
    ),
  zset: (members) => SortedSetValue.from({ members, scores: members.map((each) => each.length / 2) }, settings),
  hash(fields) {
    const hash = new HashValue();
    for (const field of fields) hash.set(field, field, settings);
    if (fields.length % 3 === 0) hash.setExpiry(fields[1]!, FAR_MS);
    return hash;
  },
  stream(elements) {
    const stream = new StreamValue();
    for (const [at, element] of elements.entries()) stream.append({ ms: 1, seq: at }, ['n', element], settings);
    const group = stream.addGroup('workers', stream.firstId, 1);
    group.assign(stream.firstId, group.addConsumer('c1', 1000, 1000), 1000, 1);
    return stream;
  },
} satisfies Record<string, (distinctElements: string[]) => Value>;

function restore(g: Generator) {
  const kind = g.pick(...(Object.keys(VALUES) as (keyof typeof VALUES)[]));
  const payload = dumpValue(
    VALUES[kind]([...new Set(Array.from({ length: g.int(1, 8) }, () => g.element()))]),
    settings,
  );
  const given = g.chance(0.9) ? payload : g.pick(payload.slice(1), seal('\x63'), seal('\x02\x00'));
  const [ttl, ...mode] = g.pick([0], [0], [0, 'ABSTTL'], [100 * HOUR_MS], [FAR_MS, 'ABSTTL'], [1, 'ABSTTL'], [-1]);
  const usage = [g.chance(0.2) ? ['IDLETIME', g.int(-1, 3)] : [], g.chance(0.2) ? ['FREQ', g.pick(0, 255, 256)] : []];
  return [g.key(kind), ttl!, given, g.chance(0.8) ? 'REPLACE' : [], mode, usage];
}

// These hold a hash table's order (a small set may inherit one), a list's node boundaries, an intset's width, or times.
const VARYING_LAYOUTS: number[] = [
  Layout.set,
  Layout.setListpack,
  Layout.setIntset,
  Layout.list,
  Layout.hash,
  Layout.hashWithExpiries,
  Layout.hashListpackWithExpiries,
  Layout.stream,
];

const sameContent: Tolerance = {
  name: 'same content',
  accepts: (ours, theirs, args) =>
    typeof ours === 'string' &&
    typeof theirs === 'string' &&
    ours[0] === theirs[0] &&
    VARYING_LAYOUTS.includes(ours.charCodeAt(0)) &&
    clock(1).accepts(contentOf(ours), contentOf(theirs), args),
};

const isBrief = (ttlMs: number) => ttlMs > 0 && ttlMs < HOUR_MS;

export const dump: Family = {
  makers: { dump: (g) => g.key(), restore, 'restore-asking': restore },
  weights: { dump: 3 },
  tolerances: { dump: sameContent },
  // A time to live so long that the deadline overflows leaves Redis with a negative one. Ours stops at the greatest.
  admits: ([name, , ttl, ...rest]) =>
    name === 'dump' || rest.some((word) => /^absttl$/i.test(word)) || !(isBrief(Number(ttl)) || Number(ttl) > 9e18),
};
