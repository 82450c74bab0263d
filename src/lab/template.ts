import type { Bytes } from '../resp/bytes.ts';
import type { Random } from '../world/random.ts';

const PLACEHOLDER = /\{(n|key|random:[1-9]\d{0,9}|bytes:[1-9]\d{0,5})\}/;

export type Filler = (n: number, key?: number) => Bytes;

export function hasPlaceholder(word: Bytes): boolean {
  return PLACEHOLDER.test(word);
}

/**
 * `{n}` becomes the number of the repetition, from 1, `{random:MAX}` a seeded number from 1 to MAX, and `{bytes:N}`
 * N bytes of filler. `{key}` becomes the key that traffic drew, and stays as it is elsewhere.
 */
export function compileWord(word: Bytes, random: Random): Filler {
  const parts = word.split(PLACEHOLDER).map((part, index): ((n: number, key?: number) => Bytes | number) => {
    if (index % 2 === 0) return () => part;
    if (part === 'n') return (n) => n;
    if (part === 'key') return (_, key) => key ?? '{key}';
    const amount = Number(part.split(':')[1]);
    if (part.startsWith('random')) return () => random.between(1, amount);
    const filler = 'x'.repeat(amount);
    return () => filler;
  });
  if (parts.length === 1) return () => word;
  return (n, key) => {
    let filled = '';
    for (const part of parts) filled += part(n, key);
    return filled;
  };
}

/** About how long a line is once it is filled in. */
export function filledLength(line: string): number {
  return [...line.matchAll(/\{bytes:(\d{1,6})\}/g)].reduce((sum, [, bytes]) => sum + Number(bytes), line.length);
}
