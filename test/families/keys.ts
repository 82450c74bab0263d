import { asciiLower } from '../../src/catalog/commands.ts';
import { byLeaf, clock, shapeOnly, unordered, wholeScan } from '../support/tolerances.ts';
import type { Family, Generator, Words } from './family.ts';

export const YEAR_2100 = 4_102_444_800;
const minutesAway = (g: Generator) => g.int(120, 30_000_000);

/**
 * A time for each form, hours away at least. Relative ones are drawn from so many minutes that two are hardly ever
 * the same, since `GT` and `LT` would then depend on the milliseconds between two commands.
 */
export const FUTURE = {
  EX: (g: Generator) => minutesAway(g) * 60,
  PX: (g: Generator) => minutesAway(g) * 60_000 + g.pick(0, 1, 499),
  EXAT: (g: Generator) => YEAR_2100 + g.int(0, 3),
  PXAT: (g: Generator) => g.pick<Words>(YEAR_2100 * 1000 + g.pick(0, 499, 500, 1000), '9007199254740993'),
};

/** True for an argument that, taken as a relative time in either unit, would run out during a round. */
export const isSoon = (arg = '') => /^[1-9]\d{0,5}$/.test(arg);

const condition = (g: Generator): Words => g.maybe(g.pick<Words>('NX', 'XX', 'GT', 'LT', ['XX', 'GT'], ['LT', 'XX']));
const expiring = (form: keyof typeof FUTURE) => (g: Generator) => [
  g.key(),
  g.chance(0.05) ? g.pick(0, -1) : FUTURE[form](g),
  condition(g),
];
const someKeys = (g: Generator) => g.repeat(1, 3, () => g.key());
const oneKey = (g: Generator) => g.key();
const otherDatabase = (g: Generator) => g.pick(1, 1, 2, 15, 0, 16);

/** Two keys that the same commands use, mostly, so that other families keep finding their types. */
function keyPair(g: Generator) {
  const key = g.key();
  return [key, g.chance(0.9) ? key.replace(/\d$/, String(g.int(0, 2))) : g.key()];
}

const inDatabase = (index: number, ...steps: Words[]) => ({ steps: [['SELECT', index], ...steps, ['SELECT', 0]] });
const flushMode = (g: Generator) => g.maybe(g.pick('SYNC', 'ASYNC'));

export const keys: Family = {
  makers: {
    del: (g) => g.repeat(1, 2, () => g.key()),
    unlink: oneKey,
    exists: someKeys,
    touch: someKeys,
    type: oneKey,
    expire: expiring('EX'),
    pexpire: expiring('PX'),
    expireat: expiring('EXAT'),
    pexpireat: expiring('PXAT'),
    ttl: oneKey,
    pttl: oneKey,
    expiretime: oneKey,
    pexpiretime: oneKey,
    persist: oneKey,
    rename: keyPair,
    renamenx: keyPair,
    copy: (g) => [keyPair(g), g.maybe('DB', otherDatabase(g)), g.maybe('REPLACE')],
    move: (g) => (g.chance(0.5) ? [g.key(), otherDatabase(g)] : inDatabase(1, ['MOVE', g.key(), 0])),
    keys: (g) => g.pattern(),
    scan: (g) => [
      0,
      g.maybe('MATCH', g.pattern()),
      'COUNT',
      100_000,
      g.maybe('TYPE', g.pick('string', 'LIST', 'zset', 'none')),
    ],
    randomkey: () => [],
    dbsize: () => [],
    select: (g) => inDatabase(otherDatabase(g), ['DBSIZE'], ['TYPE', g.key()], ['PTTL', g.key()]),
    swapdb: (g) => {
      const swap = ['SWAPDB', g.pick(0, 1), otherDatabase(g)];
      return g.chance(0.3) ? [g.pick(1, 2), g.pick(1, 15, 16)] : { steps: [swap, ['EXISTS', g.key()], swap] };
    },
    flushdb: (g) => inDatabase(g.pick(1, 2, 15), ['FLUSHDB', flushMode(g)]),
    // Rarely in earnest, so that the data has time to grow.
    flushall: (g) =>
      g.chance(0.01)
        ? { steps: [['FLUSHALL', 'SYNC'], ['FLUSHALL', 'ASYNC'], ['FLUSHALL']] }
        : { steps: [['FLUSHALL', flushMode(g), 'NOW']] },
    'object|encoding': oneKey,
    'object|refcount': oneKey,
    'object|idletime': oneKey,
    'object|freq': oneKey,
    wait: (g) => [g.int(-1, 2), g.pick(0, 10)],
    waitaof: (g) => [g.pick(0, 0, 1), g.int(0, 2), g.pick(0, 10)],
  },
  weights: { 'object|encoding': 3 },
  tolerances: {
    ttl: clock(1000),
    pttl: clock(1),
    expiretime: clock(1000),
    pexpiretime: clock(1),
    keys: unordered(),
    scan: wholeScan(),
    randomkey: shapeOnly,
    // Redis counts in whole seconds of a clock of its own, and all keys that hold one small integer share a count.
    'object|idletime': shapeOnly,
    // Whether a small integer is shared depends in Redis on the command that stored it.
    'object|refcount': byLeaf(
      // Redis holds a second reference to a value that the same transaction stored.
      'references',
      (ours, theirs) => (ours === 2 ** 31 - 1 || ours === 1) && (theirs === 1 || theirs === 2),
    ),
  },
  admits([name, ...args]) {
    if (name === 'expire' || name === 'pexpire') return !isSoon(args[1]);
    if (name === 'swapdb') return !args.includes('0');
    // Only a scan that finishes in one step can be compared.
    if (name === 'scan') return args[0] === '0' && args[args.map(asciiLower).lastIndexOf('count') + 1] === '100000';
    return true;
  },
};
