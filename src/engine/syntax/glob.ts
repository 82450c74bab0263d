import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { overLimit } from '../errors.ts';

export type Matcher = (text: Bytes) => boolean;

/** One byte, or a table of the bytes that a class or `?` accepts. */
type Token = number | Uint8Array;
/** What stands between two stars, or between a star and an end of the pattern. */
type Piece = readonly Token[];
/** Gives the end of a piece's first occurrence within `[from, to)`, or -1. */
type Search = (text: Bytes, from: number, to: number) => number;

const ANY = new Uint8Array(256).fill(1);
const MAX_PATTERN_BYTES = 128 * 1024;
/** Bounds the work for each byte of a text. */
const MAX_INNER_TOKENS = 1024;
/** Redis gives up on a pattern in which more stars than this are followed by something, and matches nothing. */
const MAX_NESTED_STARS = 1000;

/**
 * Compiles Redis's glob syntax. Matching reads each byte of a text once and never throws;
 * a pattern too large for that to be quick is refused here.
 */
export function compileGlob(pattern: Bytes, { ignoreCase = false } = {}): Matcher {
  if (pattern.length > MAX_PATTERN_BYTES) throw overLimit(`a pattern may be at most ${MAX_PATTERN_BYTES} bytes long`);
  const matches = matcherFor(splitAtStars(ignoreCase ? asciiLower(pattern) : pattern));
  // In Redis even `*` does not match an empty text; commands that list everything skip matching for that pattern.
  return (text) => (text === '' ? pattern === '' : matches(ignoreCase ? asciiLower(text) : text));
}

/** For `KEYS` and the `SCAN` family. */
export function keyFilter(pattern: Bytes): Matcher {
  return pattern === '*' ? () => true : compileGlob(pattern);
}

/** Only the first and the last piece can be empty. */
function splitAtStars(pattern: Bytes): Piece[] {
  const pieces: Token[][] = [[]];
  for (let at = 0; at < pattern.length; at++) {
    const piece = pieces.at(-1)!;
    const character = pattern[at];
    if (character === '*') {
      if (piece.length > 0 || pieces.length === 1) pieces.push([]);
    } else if (character === '?') {
      piece.push(ANY);
    } else if (character === '[') {
      const accepted = new Uint8Array(256);
      at = readClass(pattern, at + 1, accepted);
      piece.push(accepted);
    } else {
      if (character === '\\' && at + 1 < pattern.length) at++;
      piece.push(pattern.charCodeAt(at));
    }
  }
  return pieces;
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

/** The outer pieces are tied to the ends of the text. Each inner one takes the earliest place left, which is never wrong. */
function matcherFor(pieces: readonly Piece[]): Matcher {
  const head = pieces[0]!;
  if (pieces.length === 1) return (text) => text.length === head.length && occursAt(head, text, 0);
  const tail = pieces.at(-1)!;
  const inner = pieces.slice(1, -1);
  if (inner.length + Math.sign(tail.length) > MAX_NESTED_STARS) return () => false;
  const searches = inner.map(searchFor);
  return (text) => {
    const to = text.length - tail.length;
    if (to < head.length || !occursAt(head, text, 0) || !occursAt(tail, text, to)) return false;
    let from = head.length;
    for (let next = 0; next < searches.length && from >= 0; next++) from = searches[next]!(text, from, to);
    return from >= 0;
  };
}

function occursAt(piece: Piece, text: Bytes, start: number): boolean {
  for (let at = 0; at < piece.length; at++) {
    const token = piece[at]!;
    const byte = text.charCodeAt(start + at);
    if (typeof token === 'number' ? token !== byte : token[byte] === 0) return false;
  }
  return true;
}

/** The shift-and method: bit `n` of the state says that the piece's first `n + 1` tokens end at the byte just read. */
function searchFor(piece: Piece): Search {
  if (piece.length > MAX_INNER_TOKENS) {
    throw overLimit(`a pattern may have at most ${MAX_INNER_TOKENS} characters between two stars`);
  }
  const words = Math.ceil(piece.length / 32);
  const masks = masksByByte(piece, words);
  const state = new Int32Array(words);
  const lastBit = 1 << ((piece.length - 1) % 32);
  return (text, from, to) => {
    state.fill(0);
    for (let at = from; at < to; at++) {
      const row = text.charCodeAt(at) * words;
      for (let word = 0, carry = 1; word < words; word++) {
        const old = state[word]!;
        state[word] = ((old << 1) | carry) & masks[row + word]!;
        carry = old >>> 31;
      }
      if ((state[words - 1]! & lastBit) !== 0) return at + 1;
    }
    return -1;
  };
}

/** For each byte, one bit for each token that accepts it. */
function masksByByte(piece: Piece, words: number): Int32Array {
  const masks = new Int32Array(256 * words);
  for (const [at, token] of piece.entries()) {
    if (typeof token === 'number') masks[token * words + (at >> 5)]! |= 1 << (at % 32);
    else for (let byte = 0; byte < 256; byte++) masks[byte * words + (at >> 5)]! |= token[byte]! << (at % 32);
  }
  return masks;
}
