import type { Family, Generator, Words } from './family.ts';

const PAGE_BITS = 16_384 * 8;
const OPERANDS = ['9223372036854775807', '-4611686018427387904', '4294967296', '127', '128', '-128', '-129', '255'];

const key = (g: Generator) => g.key(g.chance(0.8) ? 'bitmap' : 'string');
const offset = (g: Generator) => g.int(0, g.pick(7, 40, 200));
const position = (g: Generator) => (g.chance(0.5) ? g.index() : g.int(-220, 220));
const unit = (g: Generator) => g.maybe(g.pick('BYTE', 'BIT', 'BIT'));
const operation = (g: Generator) => g.pick('AND', 'OR', 'XOR');

function field(g: Generator) {
  const type = g.chance(0.5) ? `i${g.pick(1, 8, 64, g.int(1, 64))}` : `u${g.pick(1, 8, 63, g.int(1, 63))}`;
  return [type, g.chance(0.3) ? `#${g.int(0, 3)}` : offset(g)];
}

function fieldStep(g: Generator): Words {
  if (g.chance(0.25)) return ['GET', field(g)];
  const operand = g.chance(0.3) ? g.pick(...OPERANDS) : g.int(-9, 9);
  return [g.maybe('OVERFLOW', g.pick('WRAP', 'SAT', 'FAIL')), g.pick('SET', 'INCRBY'), field(g), operand];
}

/** Strings of several pages, with untouched and inverted ones among them, on keys that are then deleted. */
function acrossPages(g: Generator) {
  const wide = () => `wide:${g.int(0, 2)}`;
  const edge = () => g.int(1, 3) * PAGE_BITS + g.int(-20, 20);
  const change = () =>
    g.pick<Words>(
      ['SETBIT', wide(), edge(), g.int(0, 1)],
      ['BITFIELD', wide(), 'INCRBY', 'i40', edge(), g.int(-999, 999)],
      ['BITOP', 'NOT', wide(), wide()],
      ['BITOP', operation(g), wide(), wide(), wide(), g.maybe(key(g))],
      ['COPY', wide(), wide(), 'REPLACE'],
    );
  const range = () => g.pick<Words>([], [edge(), edge(), 'BIT'], [edge() >> 3, -1]);
  const look = () => [
    ['BITCOUNT', wide(), range()],
    ['BITPOS', wide(), g.int(0, 1), range()],
  ];
  const steps = Array.from({ length: 8 }, () => [change(), ...look()]).flat();
  return { steps: [...steps, ['GET', wide()], ['DEL', 'wide:0', 'wide:1', 'wide:2']] };
}

function bitop(g: Generator) {
  if (g.chance(0.1)) return acrossPages(g);
  return g.chance(0.3)
    ? ['NOT', g.key('bitmap'), key(g)]
    : [operation(g), g.key('bitmap'), g.repeat(1, 3, () => key(g))];
}

export const bitmaps: Family = {
  makers: {
    setbit: (g) => [key(g), offset(g), g.pick(0, 1, 1)],
    getbit: (g) => [key(g), offset(g)],
    bitcount: (g) => [key(g), g.chance(0.2) ? [] : [position(g), position(g), unit(g)]],
    bitpos: (g) => [key(g), g.int(0, 1), g.pick<Words>([], position(g), [position(g), position(g), unit(g)])],
    bitop,
    bitfield: (g) => [key(g), g.repeat(0, 3, () => fieldStep(g))],
    bitfield_ro: (g) => [key(g), g.repeat(0, 3, () => (g.chance(0.9) ? ['GET', field(g)] : fieldStep(g)))],
  },
  weights: { setbit: 2, bitpos: 2, bitfield: 2 },
  admits([name, ...args]) {
    if (name !== 'setbit' && name !== 'bitfield') return true;
    // Such an offset makes a string of 256 MB. And Redis's own overflow check overflows on the lowest values.
    return !args.some((arg) => /^(214748364[78]|-922337203685477580[78])$/.test(arg));
  },
};
