import { clock, unordered, wholeScan } from '../support/tolerances.ts';
import { isModestSample, isWholeScan, randomChoice, unlessCompact, WHOLE_SCAN } from './compact.ts';
import type { Family, Generator, Words } from './family.ts';

const YEAR_2100 = 4_102_444_800;
const FLOAT_FIELDS = ['price', 'ratio'];

const key = (g: Generator) => g.key('hash');
const field = (g: Generator) => (g.chance(0.7) ? g.pick('a', 'b', 'c', 'd', 'e') : g.element());
const fields = (g: Generator) => g.repeat(1, 3, () => field(g));
const pairs = (g: Generator) => g.repeat(1, 3, () => [field(g), g.element()]);
const counted = (items: Words[]) => ['FIELDS', items.length, items];
const condition = (g: Generator) => g.maybe(g.pick('NX', 'XX', 'GT', 'LT'));
const withField = (g: Generator) => [key(g), field(g)];
const withFields = (g: Generator) => [key(g), counted(fields(g))];

// Times from now are far apart, so that GT and LT never hang on which clock ran ahead.
const TIMES = {
  EX: (g: Generator) => (g.chance(0.1) ? 0 : g.int(1e5, 1e9)),
  PX: (g: Generator) => TIMES.EX(g) * 1000,
  EXAT: (g: Generator) => (g.chance(0.1) ? 1000 : YEAR_2100 + g.int(0, 3)),
  PXAT: (g: Generator): number => TIMES.EXAT(g) * 1000 + g.pick(0, 1),
};

function timeOption(g: Generator): Words {
  const form = g.pick('EX', 'PX', 'EXAT', 'PXAT') as keyof typeof TIMES;
  return [form, TIMES[form](g)];
}

const expire = (form: keyof typeof TIMES) => (g: Generator) => [
  key(g),
  TIMES[form](g),
  condition(g),
  counted(fields(g)),
];

const hset = (g: Generator) => [key(g), g.chance(0.01) ? g.repeat(400, 600, () => [g.int(0, 5000), 'v']) : pairs(g)];

/** Builds a small hash, with and without expiries, and reads it in its exact order. */
function compactSteps(g: Generator) {
  const name = 'compact:hash';
  const short = () => g.pick(...'abcdefghijkl');
  const some = () => counted(g.repeat(1, 3, short));
  const entries = () => g.repeat(1, 6, () => [short(), g.int(0, 9)]);
  const change = () =>
    g.pick<Words>(
      ['HSET', name, entries()],
      ['HINCRBY', name, short(), 1],
      ['HDEL', name, short()],
      ['HEXPIREAT', name, TIMES.EXAT(g), condition(g), some()],
      ['HPERSIST', name, some()],
      ['HGETEX', name, g.pick<Words>('PERSIST', ['EXAT', TIMES.EXAT(g)]), some()],
      ['HSETEX', name, g.pick<Words>([], 'KEEPTTL', ['EXAT', TIMES.EXAT(g)]), counted(entries())],
    );
  const reads = [
    ['HGETALL', name],
    ['OBJECT', 'ENCODING', name],
  ];
  return { steps: [['HSET', name, entries()], ...g.repeat(1, 10, change), ...reads, ['DEL', name]] };
}

/** Keeps out times that are near, or that a mangled command might give twice. */
function hasSafeTimes(args: readonly string[]) {
  const relative = args.filter((_, at) =>
    at === 2 ? /^hp?expire$/.test(args[0]!) : /^[ep]x$/i.test(args[at - 1] ?? ''),
  );
  return !relative.some((time) => Number(time) > 0 && (Number(time) < 1e5 || /^(21474836|42949672)/.test(time)));
}

function admits(args: readonly string[]) {
  if (args[0] === 'hscan') return isWholeScan(args);
  if (args[0] === 'hrandfield') return isModestSample(args);
  // Sums stay small and exact in binary, where the long doubles of x86 and ARM agree.
  if (args[0] === 'hincrbyfloat' && args.length === 4)
    return FLOAT_FIELDS.includes(args[2]!) && !/\d{12}|e-?400/.test(args[3]!);
  return hasSafeTimes(args);
}

export const hashes: Family = {
  makers: {
    hset,
    hmset: hset,
    hsetnx: (g) => [withField(g), g.element()],
    hincrby: (g) => [withField(g), g.int(-10, 10)],
    hincrbyfloat: (g) => [key(g), g.pick(...FLOAT_FIELDS), g.pick('0.5', '-0.125', '3', '2.5e2', '-7.75')],
    hdel: (g) => [key(g), fields(g)],
    hget: withField,
    hexists: withField,
    hstrlen: withField,
    hmget: (g) => [key(g), fields(g)],
    hlen: key,
    hkeys: key,
    hvals: key,
    hgetall: (g) => (g.chance(0.3) ? compactSteps(g) : key(g)),
    hrandfield: (g) => [key(g), g.chance(0.7) ? [g.index(), g.maybe('WITHVALUES')] : []],
    hscan: (g) => [key(g), 0, g.maybe('MATCH', g.pattern()), WHOLE_SCAN, g.maybe('NOVALUES')],
    hexpire: expire('EX'),
    hpexpire: expire('PX'),
    hexpireat: expire('EXAT'),
    hpexpireat: expire('PXAT'),
    httl: withFields,
    hpttl: withFields,
    hexpiretime: withFields,
    hpexpiretime: withFields,
    hpersist: withFields,
    hgetdel: withFields,
    hgetex: (g) => [key(g), g.pick<Words>([], 'PERSIST', timeOption(g), timeOption(g)), counted(fields(g))],
    hsetex: (g) => [
      key(g),
      g.maybe(g.pick('FNX', 'FXX')),
      g.pick<Words>([], 'KEEPTTL', timeOption(g), timeOption(g)),
      counted(pairs(g)),
    ],
  },
  weights: { hset: 3 },
  tolerances: {
    hgetall: unlessCompact(unordered(2)),
    hkeys: unlessCompact(unordered()),
    hvals: unlessCompact(unordered()),
    hscan: (args) => unlessCompact(wholeScan(args.some((arg) => /^novalues$/i.test(arg)) ? 1 : 2))(args),
    hrandfield: randomChoice,
    httl: clock(1000),
    hpttl: clock(1),
    hexpiretime: unlessCompact(clock(1000)),
    hpexpiretime: unlessCompact(clock(1)),
  },
  admits,
};
