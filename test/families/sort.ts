import type { Family, Generator, Words } from './family.ts';

const source = (g: Generator) => g.key(g.pick('list', 'set', 'intset', 'intset', 'zset'));
const direction = (g: Generator) => g.maybe(g.pick('ASC', 'DESC'));
const limit = (g: Generator) => g.maybe('LIMIT', g.int(-1, 4), g.int(-2, 6));
const gets = (g: Generator, ...patterns: string[]) => g.repeat(0, 2, () => ['GET', g.pick('#', 'fixed', ...patterns)]);

/** On any key, only the orders that leave no ties, since a tie would show the order of a hashtable. */
function onSharedKey(g: Generator, stores: boolean): Words {
  const target = stores ? ['STORE', g.key('list')] : [];
  const order =
    stores && g.chance(0.5)
      ? g.pick<Words>('ALPHA', ['BY', 'number:*'])
      : g.maybe('BY', g.pick('number:*', 'hash:*->a'));
  return [source(g), order, limit(g), gets(g, 'string:*', 'hash:*->b', '*'), direction(g), target];
}

/** Every order, on a small collection with weights of its own. */
function onOwnKeys(g: Generator, name: string) {
  const ids = [1, 2, 3, 4, 10];
  const id = () => g.pick(...ids);
  const fill = g.pick<Words>(
    ['RPUSH', 'sorted', g.repeat(1, 8, id)],
    ['SADD', 'sorted', g.repeat(1, 8, id), g.maybe('1.5')],
    ['ZADD', 'sorted', g.repeat(1, 8, () => [g.int(0, 3), id()])],
  );
  const weights = ids.flatMap((each) => [
    ['SET', `weight:${each}`, `${g.int(-20, 20)}.${each}1`],
    ['HSET', `row:${each}`, 'rank', `${g.int(0, 20)}.${each}1`],
  ]);
  const by = g.pick<Words>([], ['BY', 'nosort'], ['BY', 'weight:*'], ['BY', 'row:*->rank']);
  const target = name === 'SORT' ? g.maybe('STORE', 'sorted') : [];
  const options = [
    by,
    limit(g),
    gets(g, 'weight:*', 'row:*->rank', 'row:*->', 'row:*'),
    direction(g),
    g.maybe('ALPHA'),
  ];
  const cleanUp = ['DEL', 'sorted', weights.map((step) => step[1]!)];
  return { steps: [fill, ...weights, [name, 'sorted', options, target], ['LRANGE', 'sorted', 0, -1], cleanUp] };
}

function leavesNoTies(args: readonly string[]) {
  const has = (keyword: string) => args.some((arg) => arg.toLowerCase() === keyword);
  const unsorted = args.some((arg, at) => arg.toLowerCase() === 'by' && !args[at + 1]?.includes('*'));
  return !unsorted && (!has('alpha') || (has('store') && !has('by')));
}

export const sort: Family = {
  makers: {
    sort: (g) => (g.chance(0.15) ? onOwnKeys(g, 'SORT') : onSharedKey(g, g.chance(0.4))),
    sort_ro: (g) => (g.chance(0.15) ? onOwnKeys(g, 'SORT_RO') : onSharedKey(g, false)),
  },
  weights: { sort: 2 },
  admits: leavesNoTies,
};
