import type { Bytes } from '../resp/bytes.ts';
import type { Random } from '../world/random.ts';

const PLACEHOLDER = /\{(n|random:[1-9]\d{0,9})\}/;

export type Filler = (n: number) => Bytes;

export function hasPlaceholder(word: Bytes): boolean {
  return PLACEHOLDER.test(word);
}

/** `{n}` becomes the number of the repetition, from 1, and `{random:MAX}` a seeded number from 1 to MAX. */
export function compileWord(word: Bytes, random: Random): Filler {
  const parts = word.split(PLACEHOLDER).map((part, index): ((n: number) => Bytes | number) => {
    if (index % 2 === 0) return () => part;
    const max = Number(part.slice('random:'.length));
    return part === 'n' ? (n) => n : () => random.between(1, max);
  });
  if (parts.length === 1) return () => word;
  return (n) => {
    let filled = '';
    for (const part of parts) filled += part(n);
    return filled;
  };
}
