import { asciiLower } from '../../src/catalog/commands.ts';
import { byLeaf } from '../support/tolerances.ts';
import type { Family, Generator, Words } from './family.ts';
import { FUTURE, isSoon, YEAR_2100 } from './keys.ts';

const HAS_QUAD_LONG_DOUBLE = process.platform === 'linux' && process.arch === 'arm64';

/** The engine computes with ARM's long double. A Redis on another machine keeps fewer digits. */
const longDouble = byLeaf(
  'long double',
  (ours, theirs) =>
    !HAS_QUAD_LONG_DOUBLE && Math.abs(Number(ours) - Number(theirs)) <= 1e-12 * Math.max(Math.abs(Number(ours)), 1),
);

const INTEGERS = ['9007199254740991', '-9007199254740992', '9223372036854775806', '-9223372036854775807', '10000'];
const FLOAT_SPELLINGS = ['.5', '5.', '+1.25E2', '-0', '0x1.8p3', '0X.1', '0x', '1e', '.', 'inf', '-Infinity', 'nan'];
const FLOAT_EDGES = ['1e-17', '5e-18', '-4e-18', '1e-4940', '1e-5000', '1e4933', '0e99999', '1e30', '1 ', ''];

const digits = (g: Generator, most: number) => g.repeat(1, most, () => g.int(0, 9)).join('');

function awkwardFloat(g: Generator) {
  if (g.chance(0.25)) return g.pick(...FLOAT_SPELLINGS, ...FLOAT_EDGES);
  return `${g.pick('', '-')}${digits(g, 24)}.${digits(g, 24)}${g.pick('', '', `e${g.int(-30, 30)}`)}`;
}

/** What stays stored is exact in any long double. Other sums are made on a key that is then deleted. */
function incrbyfloat(g: Generator) {
  if (g.chance(0.3)) return [`float:${g.int(0, 1)}`, g.int(-40, 40) / 4];
  const steps = g.chance(0.3)
    ? [
        ['COPY', g.key('number'), 'scratch'],
        ['INCRBYFLOAT', 'scratch', g.int(-8, 8) / 2],
        ['OBJECT', 'ENCODING', 'scratch'],
        ['TTL', 'scratch'],
      ]
    : g.repeat(2, 3, () => ['INCRBYFLOAT', 'scratch', awkwardFloat(g)]);
  return { steps: [...steps, ['DEL', 'scratch']] };
}

const integer = (g: Generator) => (g.chance(0.15) ? g.pick(...INTEGERS) : g.int(-20, 20));
const text = (g: Generator) => (g.chance(0.5) ? g.element() : g.repeat(1, 30, () => g.pick('a', 'b', 'c')).join(''));
const entry = (g: Generator) => (g.chance(0.4) ? [g.key('number'), integer(g)] : [g.key('string'), text(g)]);
const stringKey = (g: Generator) => g.key(g.pick('string', 'string', 'number'));
const range = (g: Generator) => [stringKey(g), g.index(), g.index()];

function expiry(g: Generator, keeping: string): Words {
  const form = g.pick('EX', 'PX', 'EXAT', 'PXAT' as const);
  return g.chance(0.25) ? keeping : [form, FUTURE[form](g)];
}

function set(g: Generator) {
  const [key, value] = entry(g) as [string, Words];
  // Redis stores such a key and removes it later, so it is looked up at once.
  if (g.chance(0.03))
    return {
      steps: [
        ['SET', key, value, 'PXAT', 1],
        ['EXISTS', key],
      ],
    };
  const options = [g.maybe(g.pick('NX', 'XX')), g.maybe('GET'), g.maybe(expiry(g, 'KEEPTTL'))];
  return [
    key,
    value,
    g.chance(0.5) ? options : options.toReversed(),
    g.chance(0.05) ? ['XX', expiry(g, 'KEEPTTL')] : [],
  ];
}

function setrange(g: Generator) {
  if (g.chance(0.9)) return [stringKey(g), g.int(0, 50), text(g)];
  const nearPageEnd = () => g.pick(16_384, 32_768) + g.int(-20, 5);
  const edit = () => [
    ['SETRANGE', 'scratch', nearPageEnd(), text(g)],
    ['APPEND', 'scratch', text(g)],
    ['GETRANGE', 'scratch', nearPageEnd(), nearPageEnd()],
  ];
  return { steps: [...edit(), ...edit(), ['GET', 'scratch'], ['DEL', 'scratch']] };
}

export const strings: Family = {
  makers: {
    set,
    setnx: entry,
    setex: (g) => [g.key('string'), FUTURE.EX(g), text(g)],
    psetex: (g) => [g.key('string'), FUTURE.PX(g), text(g)],
    mset: (g) => g.repeat(1, 3, () => entry(g)),
    msetnx: (g) => g.repeat(1, 2, () => entry(g)),
    get: stringKey,
    mget: (g) => g.repeat(1, 4, () => g.key()),
    getset: entry,
    getdel: stringKey,
    getex: (g) => [stringKey(g), g.chance(0.05) ? ['EXAT', 1] : g.repeat(0, 1, () => expiry(g, 'PERSIST'))],
    append: (g) => (g.chance(0.2) ? [g.key('number'), g.int(0, 9)] : [g.key('string'), text(g)]),
    setrange,
    getrange: range,
    substr: range,
    strlen: stringKey,
    incr: (g) => g.key('number'),
    decr: (g) => g.key('number'),
    incrby: (g) => [g.key('number'), integer(g)],
    decrby: (g) => [g.key('number'), integer(g)],
    incrbyfloat,
    lcs: (g) => [
      g.key('string'),
      g.key('string'),
      g.maybe(g.pick('LEN', 'IDX', 'IDX')),
      g.maybe('MINMATCHLEN', g.int(-1, 3)),
      g.maybe('WITHMATCHLEN'),
    ],
  },
  weights: { set: 4, lcs: 2 },
  tolerances: { incrbyfloat: longDouble },
  admits([name, ...args]) {
    if (name === 'setex' || name === 'psetex') return !isSoon(args[1]);
    if (name === 'incrbyfloat') return !/\d{12}|e400/.test(args[1] ?? '');
    if (name !== 'set' && name !== 'getex') return true;
    // A key whose time is near or past would be counted by `DBSIZE` until each server happens to remove it.
    return args.every((arg, at) => {
      const [option, time = ''] = [asciiLower(arg), args[at + 1]];
      if (option === 'ex' || option === 'px') return !isSoon(time);
      const atMs = Number(time) * (option === 'exat' ? 1000 : 1);
      return (option !== 'exat' && option !== 'pxat') || !(atMs > 0 && atMs < YEAR_2100 * 1000);
    });
  },
};
