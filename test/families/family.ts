import type { Random } from '../../src/world/random.ts';
import type { Tolerance } from '../support/tolerances.ts';

export type Words = string | number | readonly Words[];

/** What the comparison with real Redis needs to know about one family of commands. */
export interface Family {
  /**
   * By command name, a maker of its arguments. A maker may instead give `{ steps }`, whole commands that belong
   * together and are sent untouched: a random pop from a copy that is then deleted, say.
   */
  makers: Record<string, (g: Generator) => Words | { steps: readonly Words[] }>;
  /** How many times more often than the others a command is drawn. */
  weights?: Record<string, number>;
  tolerances?: Record<string, Tolerance | ((args: readonly string[]) => Tolerance | undefined)>;
  /** False for a mangled command whose outcome would depend on the clock or on chance, or would be huge. */
  admits?(args: readonly string[]): boolean;
}

export const KEY_KINDS = [
  'string',
  'number',
  'bitmap',
  'hll',
  'list',
  'set',
  'intset',
  'hash',
  'zset',
  'geo',
  'stream',
] as const;
export const KEYS_PER_KIND = 3;

const ELEMENTS = [
  'a',
  'b',
  'c',
  'd',
  'e',
  'apple',
  'Apple',
  '',
  ' ',
  '0',
  '1',
  '-1',
  '10',
  '007',
  '1.5',
  'a\r\nb',
  '\x00\xff',
  '\xea\xb0\x80',
  '__proto__',
];

export class Generator {
  readonly random: Random;

  constructor(random: Random) {
    this.random = random;
  }

  pick<T>(...items: T[]): T {
    return this.random.pick(items);
  }

  int(low: number, high: number) {
    return this.random.between(low, high);
  }

  chance(probability: number) {
    return this.random.fraction() < probability;
  }

  /** The words, two times in five. */
  maybe(...words: Words[]): Words {
    return this.chance(0.4) ? words : [];
  }

  repeat(low: number, high: number, make: () => Words): Words[] {
    return Array.from({ length: this.int(low, high) }, make);
  }

  /** Usually a key that commands of this kind use; now and then any key. */
  key(kind?: (typeof KEY_KINDS)[number]) {
    const chosen = kind === undefined || this.chance(0.04) ? this.pick(...KEY_KINDS) : kind;
    return `${chosen}:${this.random.below(KEYS_PER_KIND)}`;
  }

  /** From a small pool, so that commands meet each other's elements; rarely one too long for a compact encoding. */
  element() {
    return this.chance(0.01) ? 'x'.repeat(this.pick(44, 45, 64, 65, 200)) : this.random.pick(ELEMENTS);
  }

  index() {
    return this.chance(0.9) ? this.int(-6, 6) : this.pick(-100, 100);
  }

  pattern() {
    return this.pick('*', 'a*', '?', '*p*', '[a-c]', '[^a]*', '*:[01]', 's*', '\\*', '[', 'nothing');
  }
}
