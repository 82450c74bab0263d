import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';

export type Matcher = (text: Bytes) => boolean;

const STAR = -1;
const ANY = -2;
/** One byte, `STAR`, `ANY`, or a class as a table of the bytes it accepts. */
type Token = number | Uint8Array;

/** Compiles Redis's glob syntax. Only the latest `*` is ever retried, so no pattern takes exponential time. */
export function compileGlob(pattern: Bytes, { ignoreCase = false } = {}): Matcher {
  const tokens = tokenize(ignoreCase ? asciiLower(pattern) : pattern);
  // In Redis even `*` does not match an empty text; commands that list everything skip matching for that pattern.
  return (text) => (text === '' ? pattern === '' : matches(tokens, ignoreCase ? asciiLower(text) : text));
}

/** For `KEYS` and the `SCAN` family. */
export function keyFilter(pattern: Bytes): Matcher {
  return pattern === '*' ? () => true : compileGlob(pattern);
}

function tokenize(pattern: Bytes): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const character = pattern[at];
    if (character === '*') {
      if (tokens.at(-1) !== STAR) tokens.push(STAR);
    } else if (character === '?') {
      tokens.push(ANY);
    } else if (character === '[') {
      const accepted = new Uint8Array(256);
      at = readClass(pattern, at + 1, accepted);
      tokens.push(accepted);
    } else {
      if (character === '\\' && at + 1 < pattern.length) at++;
      tokens.push(pattern.charCodeAt(at));
    }
  }
  return tokens;
}

/** Gives the index of the closing bracket. A class that is never closed runs to the end of the pattern. */
function readClass(pattern: Bytes, start: number, accepted: Uint8Array): number {
  const negated = pattern[start] === '^';
  const listed = negated ? 0 : 1;
  accepted.fill(1 - listed);
  let at = negated ? start + 1 : start;
  for (; at < pattern.length && pattern[at] !== ']'; at++) {
    if (pattern[at] === '\\' && at + 1 < pattern.length) {
      accepted[pattern.charCodeAt(++at)] = listed;
    } else if (pattern[at + 1] === '-' && at + 2 < pattern.length) {
      const ends = [pattern.charCodeAt(at), pattern.charCodeAt(at + 2)];
      accepted.fill(listed, Math.min(...ends), Math.max(...ends) + 1);
      at += 2;
    } else {
      accepted[pattern.charCodeAt(at)] = listed;
    }
  }
  return at;
}

function matches(tokens: readonly Token[], text: Bytes): boolean {
  let next = 0;
  let at = 0;
  let afterStar = -1;
  let starEnd = 0;
  while (at < text.length) {
    const token = tokens[next];
    const byte = text.charCodeAt(at);
    if (token === STAR) {
      afterStar = ++next;
      starEnd = at;
      if (next === tokens.length) return true;
    } else if (token === byte || token === ANY || (typeof token === 'object' && token[byte] === 1)) {
      next++;
      at++;
    } else if (afterStar >= 0) {
      next = afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return next === tokens.length || (next === tokens.length - 1 && tokens[next] === STAR);
}
