import { asciiLower } from '../../src/catalog/commands.ts';
import { isArray, type Reply } from '../../src/resp/reply.ts';
import { clock, fingerprint, itemsOf, kindOf, type Tolerance } from '../support/tolerances.ts';
import type { Family, Generator, Words } from './family.ts';

const HOUR_MS = 3_600_000;
const UINT64_MAX = '18446744073709551615';

/** IDs drift upwards over a run, so that most new ones are accepted and most others name a recent entry. */
const newest = new WeakMap<Generator, number>();

function freshMs(g: Generator) {
  newest.set(g, (newest.get(g) ?? 1) + g.int(0, 1));
  return newest.get(g)!;
}

function id(g: Generator): string {
  if (g.chance(0.04)) return g.pick('0', '0-0', '0-1', '1-9007199254740993', `1-${UINT64_MAX}`, '+2', ' 3-01', '1--01');
  const ms = Math.max((newest.get(g) ?? 1) - g.int(0, g.pick(3, 8, 40)), 0);
  return g.chance(0.2) ? `${ms}` : `${ms}-${g.pick(0, 0, 0, 1, 2)}`;
}

const key = (g: Generator) => g.key('stream');
const group = (g: Generator) => g.pick('workers', 'workers', 'workers', 'audit');
const consumer = (g: Generator) => g.pick('c1', 'c2', 'C3', '');
const ids = (g: Generator) => g.repeat(1, 6, () => id(g));
const bound = (g: Generator, end: string) => (g.chance(0.5) ? end : g.chance(0.3) ? `(${id(g)}` : id(g));
const position = (g: Generator) => g.pick('$', '0', id(g));
const entriesRead = (g: Generator) => g.maybe('ENTRIESREAD', g.int(-1, 20));
const pairs = (g: Generator) => (g.chance(0.7) ? ['n', g.element()] : g.repeat(1, 3, () => [g.element(), g.element()]));
// Entries are idle for moments, or for ten hours and more, so the two servers' clocks never decide.
const minIdle = (g: Generator) => g.pick(0, 0, 0, -1, HOUR_MS);

function trim(g: Generator): Words {
  const mode = g.pick<Words>([], '=', '~', '~');
  const limit = mode === '~' ? g.maybe('LIMIT', g.pick(0, 1, 30, 100, 150)) : [];
  return [g.chance(0.5) ? ['MAXLEN', mode, g.pick(0, 3, 10, 50, 120, 500)] : ['MINID', mode, id(g)], limit];
}

function reading(g: Generator, from: () => string): Words {
  const keys = g.repeat(1, 2, () => key(g));
  return [g.maybe('COUNT', g.int(-1, 4)), g.maybe('BLOCK', g.pick(0, 10)), 'STREAMS', keys, keys.map(from)];
}

/** Enough entries, or large enough ones, to fill nodes. */
function burst(g: Generator) {
  const [target, ms, padding] = [key(g), freshMs(g), g.pick(0, 0, 60, 900)];
  const add = () => ['XADD', target, `${ms}-*`, pairs(g), padding > 0 ? ['pad', 'p'.repeat(g.int(0, padding))] : []];
  return { steps: [...g.repeat(5, padding > 0 ? 40 : 130, add), ['XINFO', 'STREAM', target]] };
}

/** IDs that come from the clock or use all 64 bits, on a key of their own. */
function extremes(g: Generator) {
  const half = () => g.pick('9007199254740991', '9007199254740992', '9223372036854775808', UINT64_MAX, '9999999999999');
  const add = (wanted: string) => ['XADD', 'far', wanted, 'n', 1];
  const steps = [add(`${half()}-${half()}`), ...g.repeat(1, 4, () => add(g.pick('*', `${half()}-*`)))];
  const reads = [
    ['XRANGE', 'far', `(${half()}-${half()}`, '+'],
    ['XINFO', 'STREAM', 'far'],
    ['DUMP', 'far'],
  ];
  return { steps: [...steps, ...reads, ['DEL', 'far']] };
}

/** Exact, but for the numbers at places that `isTime` picks from their index and their list. */
function exceptTimes(isTime: (items: readonly Reply[], at: number) => boolean): Tolerance {
  const accepts = (ours: Reply, theirs: Reply): boolean => {
    const [mine, other] = [itemsOf(ours), itemsOf(theirs)];
    if (!mine || !other) return fingerprint(ours) === fingerprint(theirs);
    const agree = (item: Reply, at: number) =>
      isTime(other, at) ? clock(1).accepts(item, other[at]!, []) : accepts(item, other[at]!);
    return kindOf(ours) === kindOf(theirs) && mine.length === other.length && mine.every(agree);
  };
  return { name: 'clock', accepts };
}

const TIME_FACTS: Reply[] = ['idle', 'inactive', 'seen-time', 'active-time'];
// A pending entry's row starts with its ID, and ends with a time and a delivery count.
const isRowTime = (items: readonly Reply[], at: number) =>
  at === items.length - 2 && !isArray(items[0]!) && /^\d+-\d+$/.test(String(items[0]));
const times = exceptTimes((items, at) => isRowTime(items, at) || TIME_FACTS.includes(items[at - 1]!));

const isBriefTime = (text: string | undefined) => Number(text) > 0 && Number(text) < HOUR_MS;

export const streams: Family = {
  makers: {
    xadd: (g) => {
      if (g.chance(0.04)) return g.chance(0.5) ? burst(g) : extremes(g);
      const wanted = g.chance(0.05) ? id(g) : `${freshMs(g)}-${g.pick('*', '*', '*', 0, 1)}`;
      return [key(g), g.chance(0.1) ? 'NOMKSTREAM' : [], g.chance(0.1) ? trim(g) : [], wanted, pairs(g)];
    },
    xlen: key,
    xrange: (g) => [key(g), bound(g, '-'), bound(g, '+'), g.maybe('COUNT', g.int(-1, 5))],
    xrevrange: (g) => [key(g), bound(g, '+'), bound(g, '-'), g.maybe('COUNT', g.int(-1, 5))],
    xdel: (g) => [key(g), ids(g)],
    xtrim: (g) => [key(g), trim(g)],
    xsetid: (g) => [key(g), id(g), g.maybe('ENTRIESADDED', g.int(0, 400)), g.maybe('MAXDELETEDID', id(g))],
    xread: (g) => reading(g, () => g.pick('$', '+', id(g), id(g))),
    xreadgroup: (g) => [
      'GROUP',
      group(g),
      consumer(g),
      g.chance(0.15) ? 'NOACK' : [],
      reading(g, () => g.pick('>', '>', '>', '0', id(g))),
    ],
    xack: (g) => [key(g), group(g), ids(g)],
    xpending: (g) => [
      [key(g), group(g)],
      g.chance(0.3)
        ? []
        : [g.maybe('IDLE', minIdle(g)), bound(g, '-'), bound(g, '+'), g.int(-1, 20), g.maybe(consumer(g))],
    ],
    xclaim: (g) => [
      [key(g), group(g), consumer(g), minIdle(g), ids(g)],
      g.maybe(g.pick(['IDLE', g.pick(0, -5, 10 * HOUR_MS)], ['TIME', g.pick(-1, 1_000_000, 9e12)])),
      [
        g.maybe('RETRYCOUNT', g.int(-1, 9)),
        g.maybe('FORCE'),
        g.maybe('JUSTID'),
        g.chance(0.1) ? ['LASTID', id(g)] : [],
      ],
    ],
    xautoclaim: (g) => [
      key(g),
      group(g),
      consumer(g),
      minIdle(g),
      bound(g, '-'),
      g.maybe('COUNT', g.int(0, 4)),
      g.maybe('JUSTID'),
    ],
    'xgroup|create': (g) => [key(g), group(g), position(g), g.maybe('MKSTREAM'), entriesRead(g)],
    'xgroup|setid': (g) => [key(g), group(g), position(g), entriesRead(g)],
    'xgroup|destroy': (g) => [key(g), g.pick(group(g), 'audit', 'nobody')],
    'xgroup|createconsumer': (g) => [key(g), group(g), consumer(g)],
    'xgroup|delconsumer': (g) => [key(g), group(g), consumer(g)],
    'xinfo|stream': (g) => [key(g), g.maybe('FULL', g.maybe('COUNT', g.int(-1, 3)))],
    'xinfo|groups': key,
    'xinfo|consumers': (g) => [key(g), group(g)],
  },
  weights: { xadd: 6, xreadgroup: 4, 'xgroup|create': 3, 'xinfo|groups': 2, 'xinfo|stream': 2 },
  tolerances: { xpending: times, 'xinfo|consumers': times, 'xinfo|stream': times },
  admits(args) {
    const [name] = args;
    if (name === 'xadd') return !args.includes('*');
    if (name === 'xclaim' || name === 'xautoclaim') return !isBriefTime(args[4]);
    return name !== 'xpending' || asciiLower(args[3] ?? '') !== 'idle' || !isBriefTime(args[4]);
  },
};
