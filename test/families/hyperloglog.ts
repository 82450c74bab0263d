import type { Family, Generator, Words } from './family.ts';

const member = (g: Generator) => (g.chance(0.3) ? g.element() : g.random.hex(g.int(1, 26)));

/** A sparse string with many short runs of low ranks, so that new members split and join them. */
function crowded(g: Generator) {
  let runs = '';
  for (let left = 16_384; left > 0; ) {
    const rank = g.pick(0, 1, 1, 2, 2);
    const length = Math.min(g.int(1, 4), left);
    runs += String.fromCharCode((rank === 0 ? 0 : 0x80 | ((rank - 1) << 2)) | (length - 1));
    left -= length;
  }
  return `HYLL\x01${'\0'.repeat(10)}\x80${runs}`;
}

function damage(g: Generator): Words {
  const byte = String.fromCharCode(g.int(0, 255));
  return g.chance(0.3)
    ? ['APPEND', 'scratch', byte]
    : ['SETRANGE', 'scratch', g.pick(g.int(0, 16), g.int(16, 40)), byte];
}

function tampered(g: Generator) {
  const start = g.chance(0.2) ? [['SET', 'scratch', crowded(g)]] : [['PFMERGE', 'scratch', g.key('hll')], damage(g)];
  const uses = g.repeat(2, 6, () =>
    g.pick<Words>(
      ['PFADD', 'scratch', g.repeat(1, 3, () => member(g))],
      ['PFCOUNT', 'scratch'],
      ['PFCOUNT', 'scratch', g.key('hll')],
      ['PFMERGE', 'scratch', g.key('hll')],
    ),
  );
  return { steps: [...start, ...uses, ['GETDEL', 'scratch']] };
}

export const hyperloglog: Family = {
  makers: {
    pfadd: (g) => [g.key('hll'), g.repeat(0, g.chance(0.06) ? 1200 : 4, () => member(g))],
    pfcount: (g) => {
      if (g.chance(0.15)) return tampered(g);
      return g.chance(0.3) ? { steps: [['GET', g.key('hll')]] } : g.repeat(1, g.pick(1, 3), () => g.key('hll'));
    },
    pfmerge: (g) => g.repeat(1, 3, () => g.key('hll')),
  },
  weights: { pfadd: 3, pfcount: 3 },
};
