import { unordered, wholeScan } from '../support/tolerances.ts';
import { isModestSample, isWholeScan, randomChoice, unlessCompact, WHOLE_SCAN } from './compact.ts';
import type { Family, Generator, Words } from './family.ts';

const key = (g: Generator) => g.key(g.pick('set', 'intset'));
const keys = (g: Generator) => g.repeat(1, 3, () => key(g));
const integer = (g: Generator) =>
  g.chance(0.9) ? g.int(-2, 10) : g.pick('70000', '-5000000000', '9223372036854775807', '9223372036854775806');
const member = (g: Generator) => (g.chance(0.5) ? g.element() : integer(g));
const members = (g: Generator) => g.repeat(1, 4, () => member(g));
const store = (g: Generator) => [key(g), keys(g)];

function sadd(g: Generator): Words {
  if (g.chance(0.04)) return [key(g), g.repeat(100, g.pick(140, 600), () => g.int(0, 2000))];
  return g.chance(0.5) ? [g.key('set'), members(g)] : [g.key('intset'), g.repeat(1, 4, () => integer(g))];
}

/** Builds small sets and reads them in their exact order. */
function compactSteps(g: Generator) {
  const compact = () => `compact:set:${g.int(0, 2)}`;
  const few = () => g.repeat(1, 6, () => (g.chance(0.8) ? integer(g) : g.pick('a', 'b', '01')));
  const change = () =>
    g.pick<Words>(
      ['SADD', compact(), few()],
      ['SADD', compact(), few()],
      ['SREM', compact(), few()],
      [g.pick('SINTERSTORE', 'SUNIONSTORE', 'SDIFFSTORE'), g.repeat(2, 5, compact)],
    );
  const reads = [0, 1, 2].flatMap((at) => [
    ['SMEMBERS', `compact:set:${at}`],
    ['OBJECT', 'ENCODING', `compact:set:${at}`],
    ['DEL', `compact:set:${at}`],
  ]);
  return { steps: [...g.repeat(4, 12, change), ...reads] };
}

/** Pops from a copy, so that chance leaves nothing behind. */
const spop = (g: Generator) => ({
  steps: [
    ['SUNIONSTORE', 'scratch', key(g)],
    ['SPOP', 'scratch', g.maybe(g.pick<Words>(0, 1, 3, 1000, -1, 'x', [1, 2]))],
    ['SCARD', 'scratch'],
    ['DEL', 'scratch'],
  ],
});

function sintercard(g: Generator): Words {
  const operands = keys(g);
  return [operands.length, operands, g.maybe('LIMIT', g.int(0, 3))];
}

export const sets: Family = {
  makers: {
    sadd,
    srem: (g) => [key(g), members(g)],
    smove: (g) => [key(g), key(g), member(g)],
    scard: key,
    sismember: (g) => [key(g), member(g)],
    smismember: (g) => [key(g), members(g)],
    smembers: (g) => (g.chance(0.2) ? compactSteps(g) : key(g)),
    sscan: (g) => [key(g), 0, g.maybe('MATCH', g.pattern()), WHOLE_SCAN],
    srandmember: (g) => [key(g), g.maybe(g.index())],
    spop,
    sinter: keys,
    sunion: keys,
    sdiff: keys,
    sinterstore: store,
    sunionstore: store,
    sdiffstore: store,
    sintercard,
  },
  weights: { sadd: 5 },
  tolerances: {
    smembers: unlessCompact(unordered()),
    sinter: unlessCompact(unordered()),
    sunion: unlessCompact(unordered()),
    sdiff: unlessCompact(unordered()),
    sscan: unlessCompact(wholeScan()),
    srandmember: randomChoice,
    spop: randomChoice,
  },
  admits: (args) => (args[0] === 'sscan' ? isWholeScan(args) : args[0] !== 'srandmember' || isModestSample(args)),
};
