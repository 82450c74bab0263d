import { plainReply } from '../../src/resp/reply.ts';
import { byLeaf } from '../support/tolerances.ts';
import type { Family, Generator, Words } from './family.ts';

// A city, the date line, both ends of the map and the origin.
const HUBS = [
  [126.978, 37.5665],
  [179.99, -16.5],
  [15.6, 82],
  [-60, -70],
  [0, 0],
] as const;
const METERS_PER_UNIT = { M: 1, KM: 1000, FT: 0.3048, MI: 1609.34 };
const DISTANCES_KEY = 'geo:distances';

const key = (g: Generator) => g.key('geo');
const member = (g: Generator) => (g.chance(0.9) ? g.pick('a', 'b', 'c', 'd', 'e', '', '10') : g.element());
const unit = (g: Generator) => g.random.pick(['M', 'KM', 'FT', 'MI'] as const);
const details = (g: Generator) => [g.maybe('WITHCOORD'), g.maybe('WITHDIST'), g.maybe('WITHHASH')];
const selection = (g: Generator) => [g.maybe('COUNT', g.int(1, 12), g.maybe('ANY')), g.maybe(g.pick('ASC', 'DESC'))];

function position(g: Generator) {
  if (g.chance(0.02)) return [g.pick(-180, 180, 0), g.pick(-85.05112878, 85.05112878, 0)];
  const [longitude, latitude] = g.random.pick(HUBS);
  const spread = g.pick(0, 0.0001, 0.01, 0.01, 1, 1, 30);
  const near = (degrees: number) => degrees + (g.random.fraction() - 0.5) * spread;
  return [((near(longitude) + 540) % 360) - 180, Math.min(near(latitude), 85)].map((degrees) => degrees.toFixed(6));
}

function sizes(g: Generator, count: number) {
  const chosen = unit(g);
  const meters = g.pick(10, 1e3, 1e5, 1e6, 1e7, 5e7);
  return [
    g.repeat(count, count, () => ((g.random.fraction() * meters) / METERS_PER_UNIT[chosen]).toPrecision(4)),
    chosen,
  ];
}

function area(g: Generator) {
  const center = g.chance(0.5) ? ['FROMMEMBER', member(g)] : ['FROMLONLAT', position(g)];
  return [center, g.chance(0.5) ? ['BYRADIUS', sizes(g, 1)] : ['BYBOX', sizes(g, 2)]];
}

/** The last digit of a distance depends on the C library, so stored ones are read at once and not left for others. */
const withStoredDistances = (command: Words) => ({
  steps: [
    command,
    ['ZSCORE', DISTANCES_KEY, 'a'],
    ['ZSCORE', DISTANCES_KEY, 'b'],
    ['ZREMRANGEBYRANK', DISTANCES_KEY, 0, -1],
  ],
});

function radiusSearch(g: Generator, name: string, center: Words) {
  const args = [key(g), center, sizes(g, 1), selection(g)];
  if (g.chance(0.15)) return withStoredDistances([name, args, 'STOREDIST', DISTANCES_KEY]);
  return [args, g.chance(0.1) ? ['STORE', g.key(g.pick('geo', 'zset', 'zset'))] : details(g)];
}

const lastDigits = byLeaf('last digits', (ours, theirs) => {
  const [mine, real] = [String(plainReply(ours)), String(plainReply(theirs))];
  const isUnrounded = /\.\d{5}/.test(mine + real);
  return isUnrounded && Math.abs(Number(mine) - Number(real)) < 1e-8 + Math.abs(Number(real)) * 1e-12;
});
// The engine rounds coordinates as Redis does on ARM, where the compiler fuses a multiplication and an addition.
const coordinates = () => (process.arch === 'arm64' ? undefined : lastDigits);

export const geo: Family = {
  makers: {
    geoadd: (g) => [
      key(g),
      g.chance(0.2) ? g.pick('NX', 'XX') : [],
      g.maybe('CH'),
      g.chance(0.05)
        ? g.repeat(50, 200, () => [position(g), `m${g.int(0, 299)}`])
        : g.repeat(1, 6, () => [position(g), member(g)]),
    ],
    geopos: (g) => [key(g), g.repeat(0, 4, () => member(g))],
    geohash: (g) => [key(g), g.repeat(0, 4, () => member(g))],
    geodist: (g) => [key(g), member(g), member(g), g.maybe(unit(g))],
    georadius: (g) => radiusSearch(g, 'GEORADIUS', position(g)),
    georadiusbymember: (g) => radiusSearch(g, 'GEORADIUSBYMEMBER', member(g)),
    georadius_ro: (g) => [key(g), position(g), sizes(g, 1), details(g), selection(g)],
    georadiusbymember_ro: (g) => [key(g), member(g), sizes(g, 1), details(g), selection(g)],
    geosearch: (g) => [key(g), area(g), selection(g), details(g)],
    geosearchstore(g) {
      const args = [key(g), area(g), selection(g)];
      if (g.chance(0.4)) return withStoredDistances(['GEOSEARCHSTORE', DISTANCES_KEY, args, 'STOREDIST']);
      return [g.key(g.pick('geo', 'zset', 'zset')), args];
    },
  },
  weights: { geoadd: 3, geosearch: 2 },
  tolerances: {
    geopos: coordinates,
    georadius: coordinates,
    georadius_ro: coordinates,
    georadiusbymember: coordinates,
    georadiusbymember_ro: coordinates,
    geosearch: coordinates,
    zscore: ([, source]) => (source === DISTANCES_KEY ? lastDigits : undefined),
  },
  // On x86 a member is exactly 0 m from itself, and on ARM a fraction of a nanometre.
  admits: (args) => process.arch === 'arm64' || !args.some((arg) => arg === '0' || arg === '-0'),
};
