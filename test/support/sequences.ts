import { resolveCommand } from '../../src/catalog/commands.ts';
import { Random } from '../../src/world/random.ts';
import { type Family, Generator, type Words } from '../families/family.ts';

const AWKWARD = [
  ...[
    '',
    ' ',
    'nonsense',
    '0',
    '-0',
    '+1',
    '01',
    '1',
    '-1',
    '2',
    '1.5',
    '1e3',
    ' 1',
    '1 ',
    '0x10',
    'inf',
    '-inf',
    'nan',
    '(1',
    '*',
    '-',
    '+',
  ],
  ...['2147483647', '2147483648', '-2147483649', '4294967296', '9007199254740993', '1e400', '1e-400'],
  ...[
    '9223372036854775807',
    '9223372036854775808',
    '-9223372036854775807',
    '-9223372036854775808',
    '18446744073709551616',
  ],
];
const MANGLED_SHARE = 0.12;

const flatten = (words: Words): string[] => (typeof words === 'object' ? words.flatMap(flatten) : [String(words)]);

/** A seeded run of commands. Some are mangled, and some are put in transactions; a blocking one always is. */
export function generateSequence(families: Family[], seed: number, length: number): string[][] {
  const g = new Generator(new Random(seed));
  const choices = families.flatMap((family) =>
    Object.keys(family.makers).flatMap((name) =>
      Array.from({ length: family.weights?.[name] ?? 1 }, () => ({ family, name })),
    ),
  );
  const draw = () => {
    const { family, name } = g.random.pick(choices);
    return make(g, family, name);
  };
  const commands: string[][] = [];
  while (commands.length < length) {
    const drawn = draw();
    // A drawn EXEC or DISCARD would end the transaction early, and let a blocking command after it really block.
    if (!drawn.some(needsTransaction) && (!g.chance(0.02) || drawn.some(endsTransaction))) commands.push(...drawn);
    else {
      const others = g.chance(0.3) ? [...draw(), ...draw()].filter((args) => !endsTransaction(args)) : [];
      commands.push(['MULTI'], ...drawn, ...others, [g.chance(0.05) ? 'DISCARD' : 'EXEC']);
    }
  }
  return commands;
}

const needsTransaction = (args: string[]) => resolveCommand(args)?.flags.has('blocking');
const endsTransaction = (args: string[]) => resolveCommand(args)?.group === 'transactions';

function make(g: Generator, family: Family, name: string): string[][] {
  const made = family.makers[name]!(g);
  if (typeof made === 'object' && 'steps' in made) return made.steps.map(flatten);
  const head = name.toUpperCase().split('|');
  const args = flatten(made);
  if (!g.chance(MANGLED_SHARE)) return [[...head, ...args]];
  const mangled = [...head.map((word) => word.toLowerCase()), ...mangle(g, args)];
  return [(family.admits?.(mangled) ?? true) ? mangled : [...head, ...args]];
}

function mangle(g: Generator, args: string[]): string[] {
  const at = g.random.below(args.length);
  switch (g.random.below(7)) {
    case 0:
      return args.toSpliced(at, 1);
    case 1:
      return [...args, g.pick(...AWKWARD, ...args)];
    case 2:
      return [...args, ...args.slice(at)];
    case 3:
      return args.map((arg) => (/^[A-Z]+$/.test(arg) ? arg.toLowerCase() : arg));
    default:
      return args.toSpliced(at, 1, g.pick(...AWKWARD));
  }
}
