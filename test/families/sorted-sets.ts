import { shapeOnly, wholeScan } from '../support/tolerances.ts';
import type { Family, Generator, Words } from './family.ts';

const ODD_SCORES = [
  'inf',
  '-inf',
  '+inf',
  '-0',
  '0.1',
  '.5',
  '1e21',
  '1e23',
  '5e-324',
  '1.7e308',
  '0x1.8p1',
  '9007199254740993',
];
const WHOLE_SET = 100_000;

const key = (g: Generator) => g.key('zset');
const keys = (g: Generator) => g.repeat(1, 3, () => key(g));
const member = (g: Generator) => (g.chance(0.15) ? `m${g.int(0, 299)}` : g.element());
const timeout = (g: Generator) => g.pick('0', '0.01', '1', '1e2');
const end = (g: Generator) => g.pick('MIN', 'MAX');
const limit = (g: Generator) => g.maybe('LIMIT', g.int(-2, 4), g.int(-1, 5));
const withScores = (g: Generator) => g.maybe('WITHSCORES');

function score(g: Generator) {
  if (g.chance(0.6)) return g.int(-5, 5);
  return g.pick<string | number>(
    g.int(-500, 500) / 100,
    (g.random.fraction() - 0.5) * 10 ** g.int(-6, 9),
    g.pick(...ODD_SCORES),
  );
}

function scoreBounds(g: Generator, reverse = false) {
  const bound = (far: string, low: number, high: number) =>
    `${g.pick('', '', '(')}${g.chance(0.25) ? far : g.chance(0.8) ? g.int(low, high) : score(g)}`;
  const bounds = [bound('-inf', -6, 2), bound('+inf', -2, 6)];
  return reverse ? bounds.reverse() : bounds;
}

function lexBounds(g: Generator, reverse = false) {
  const bound = (far: string) => (g.chance(0.3) ? g.pick(far, far, far, '-', '+') : `${g.pick('[', '(')}${member(g)}`);
  const bounds = [bound('-'), bound('+')];
  return reverse ? bounds.reverse() : bounds;
}

/** An alphabetical range over a skiplist with unequal scores depends on its random levels, so these have their own keys. */
function overLexKey(g: Generator, command: (source: string) => Words) {
  if (g.chance(0.3)) {
    const unequal = ['ZADD', 'lex:unequal', g.repeat(1, 9, () => [g.int(0, 2), g.element().slice(0, 64)])];
    return { steps: [unequal, command('lex:unequal'), ['ZPOPMIN', 'lex:unequal', 9]] };
  }
  const source = `lex:${g.int(0, 1)}`;
  const members = g.repeat(1, g.chance(0.05) ? 300 : 6, () => [0, member(g)]);
  return { steps: [['ZADD', source, members], command(source)] };
}

function rangeQuery(g: Generator, head: string[], tail: Words) {
  const reverse = g.chance(0.4);
  const rev = reverse ? 'REV' : [];
  if (g.chance(0.25)) return overLexKey(g, (source) => [head, source, lexBounds(g, reverse), 'BYLEX', rev, limit(g)]);
  const interval = g.chance(0.5) ? [g.index(), g.index()] : [scoreBounds(g, reverse), 'BYSCORE', limit(g)];
  return [head.slice(1), key(g), interval, rev, tail];
}

function operands(g: Generator, weighted: boolean) {
  const sources = g.repeat(1, 4, () => g.key(g.pick('zset', 'zset', 'zset', 'zset', 'set', 'intset')));
  if (!weighted) return [sources.length, sources];
  const weights = g.maybe(
    'WEIGHTS',
    sources.map(() => score(g)),
  );
  return [sources.length, sources, weights, g.maybe('AGGREGATE', g.pick('SUM', 'MIN', 'MAX'))];
}

function zadd(g: Generator) {
  const flags = [g.maybe(g.pick('NX', 'XX')), g.chance(0.2) ? g.pick('GT', 'LT') : [], g.maybe('CH')];
  if (g.chance(0.15)) return [key(g), flags, 'INCR', score(g), member(g)];
  if (g.chance(0.04)) return [key(g), flags, g.repeat(100, 300, () => [score(g), `m${g.int(0, 299)}`])];
  return [key(g), flags, g.repeat(1, 8, () => [score(g), member(g)])];
}

export const sortedSets: Family = {
  makers: {
    zadd,
    zincrby: (g) => [key(g), score(g), member(g)],
    zrem: (g) => [key(g), g.repeat(1, 3, () => member(g))],
    zcard: key,
    zscore: (g) => [key(g), member(g)],
    zmscore: (g) => [key(g), g.repeat(1, 4, () => member(g))],
    zrank: (g) => [key(g), member(g), g.maybe('WITHSCORE')],
    zrevrank: (g) => [key(g), member(g), g.maybe('WITHSCORE')],
    zrandmember: (g) => [key(g), g.chance(0.8) ? [g.pick(g.index(), WHOLE_SET), withScores(g)] : []],
    zscan: (g) => [key(g), 0, g.maybe('MATCH', g.pattern()), 'COUNT', WHOLE_SET],
    zcount: (g) => [key(g), scoreBounds(g)],
    zrange: (g) => rangeQuery(g, ['ZRANGE'], withScores(g)),
    zrangestore: (g) => rangeQuery(g, ['ZRANGESTORE', key(g)], []),
    zrevrange: (g) => [key(g), g.index(), g.index(), withScores(g)],
    zrangebyscore: (g) => [key(g), scoreBounds(g), withScores(g), limit(g)],
    zrevrangebyscore: (g) => [key(g), scoreBounds(g, true), limit(g), withScores(g)],
    zlexcount: (g) => overLexKey(g, (source) => ['ZLEXCOUNT', source, lexBounds(g)]),
    zrangebylex: (g) => overLexKey(g, (source) => ['ZRANGEBYLEX', source, lexBounds(g), limit(g)]),
    zrevrangebylex: (g) => overLexKey(g, (source) => ['ZREVRANGEBYLEX', source, lexBounds(g, true), limit(g)]),
    zremrangebylex: (g) => overLexKey(g, (source) => ['ZREMRANGEBYLEX', source, lexBounds(g)]),
    zremrangebyrank: (g) => [key(g), g.index(), g.index()],
    zremrangebyscore: (g) => [key(g), scoreBounds(g)],
    zpopmin: (g) => [key(g), g.maybe(g.int(0, 4))],
    zpopmax: (g) => [key(g), g.maybe(g.int(0, 4))],
    bzpopmin: (g) => [keys(g), timeout(g)],
    bzpopmax: (g) => [keys(g), timeout(g)],
    zmpop: (g) => [operands(g, false), end(g), g.maybe('COUNT', g.int(1, 4))],
    bzmpop: (g) => [timeout(g), operands(g, false), end(g), g.maybe('COUNT', g.int(1, 4))],
    zunion: (g) => [operands(g, true), withScores(g)],
    zinter: (g) => [operands(g, true), withScores(g)],
    zdiff: (g) => [operands(g, false), withScores(g)],
    zunionstore: (g) => [key(g), operands(g, true)],
    zinterstore: (g) => [key(g), operands(g, true)],
    zdiffstore: (g) => [key(g), operands(g, false)],
    zintercard: (g) => [operands(g, false), g.maybe('LIMIT', g.int(0, 4))],
  },
  weights: { zadd: 10, zrange: 2 },
  tolerances: {
    // A count that takes in the whole set leaves nothing to chance.
    zrandmember: (args) => (Number(args[2] ?? 0) < WHOLE_SET ? shapeOnly : undefined),
    // Only the generated scans ask for so many. A hand-picked one must give a listpack's exact order.
    zscan: (args) => (Number(args.at(-1)) >= WHOLE_SET ? wholeScan(2) : undefined),
  },
  admits([name, , ...rest]) {
    // Real Redis would build such a reply until it ran out of memory.
    if (name === 'zrandmember') return !(Number(rest[0]) < -WHOLE_SET);
    // Where a partial scan stops is each server's own business.
    if (name === 'zscan') return !(Math.abs(Number(rest[0])) > 0) && Number(rest.at(-1)) >= WHOLE_SET;
    return true;
  },
};
