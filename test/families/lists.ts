import type { Family, Generator, Words } from './family.ts';

const key = (g: Generator) => g.key('list');
const end = (g: Generator) => g.pick('LEFT', 'RIGHT');
const timeout = (g: Generator) => g.pick(0, 1, 0.5);

/** Now and then enough to outgrow a listpack. */
const pushed = (g: Generator): Words =>
  g.chance(0.03) ? g.repeat(30, 100, () => 'y'.repeat(g.int(100, 200))) : g.repeat(1, 4, () => g.element());

function multiPop(g: Generator): Words {
  const keys = g.repeat(1, 3, () => key(g));
  return [keys.length, keys, end(g), g.maybe('COUNT', g.pick(1, 2, 3, 20))];
}

const push = (g: Generator) => [key(g), pushed(g)];
const pop = (g: Generator) => [key(g), g.maybe(g.pick(0, 1, 2, 3, 20))];
const blockingPop = (g: Generator) => [g.repeat(1, 3, () => key(g)), timeout(g)];

export const lists: Family = {
  makers: {
    lpush: push,
    rpush: push,
    lpushx: push,
    rpushx: push,
    lpop: pop,
    rpop: pop,
    blpop: blockingPop,
    brpop: blockingPop,
    lmpop: multiPop,
    blmpop: (g) => [timeout(g), multiPop(g)],
    lmove: (g) => [key(g), key(g), end(g), end(g)],
    blmove: (g) => [key(g), key(g), end(g), end(g), timeout(g)],
    rpoplpush: (g) => [key(g), key(g)],
    brpoplpush: (g) => [key(g), key(g), timeout(g)],
    llen: key,
    lindex: (g) => [key(g), g.index()],
    lrange: (g) => [key(g), g.index(), g.index()],
    lpos: (g) => [
      key(g),
      g.element(),
      g.maybe('RANK', g.int(-3, 3)),
      g.maybe('COUNT', g.int(0, 3)),
      g.maybe('MAXLEN', g.int(0, 10)),
    ],
    linsert: (g) => [key(g), g.pick('BEFORE', 'AFTER'), g.element(), g.element()],
    lset: (g) => [key(g), g.index(), g.element()],
    lrem: (g) => [key(g), g.int(-2, 2), g.element()],
    ltrim: (g) => [key(g), g.chance(0.7) ? [g.int(0, 3), g.int(-3, -1)] : [g.index(), g.index()]],
  },
  weights: { lpush: 3, rpush: 3 },
};
