import type { Bytes } from './bytes.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' };
const SPACE = ' \t\n\v\f\r';
// Vertical tab and form feed may lead a word, but do not end one.
const WORD_END = ' \t\n\r';

/**
 * Splits a line into arguments, by the quoting rules that redis-cli and the inline protocol share.
 * Gives `undefined` when a quote is left open, or is closed in the middle of a word.
 */
export function splitArguments(wholeLine: Bytes): Bytes[] | undefined {
  const line = wholeLine.split('\0', 1)[0]!;
  const args: Bytes[] = [];
  let at = 0;
  for (;;) {
    while (at < line.length && SPACE.includes(line[at]!)) at++;
    if (at === line.length) return args;
    const start = at;
    while (at < line.length && !WORD_END.includes(line[at]!) && line[at] !== '"' && line[at] !== "'") at++;
    const bare = line.slice(start, at);
    if (line[at] !== '"' && line[at] !== "'") {
      args.push(bare);
      continue;
    }
    const quoted = readQuoted(line, at);
    if (quoted === undefined) return undefined;
    at = quoted.end;
    if (at < line.length && !SPACE.includes(line[at]!)) return undefined;
    args.push(bare + quoted.value);
  }
}

function readQuoted(line: Bytes, opening: number): { value: Bytes; end: number } | undefined {
  const quote = line[opening];
  const characters: string[] = [];
  for (let at = opening + 1; at < line.length; at++) {
    const character = line[at]!;
    const next = line[at + 1];
    if (character === quote) return { value: characters.join(''), end: at + 1 };
    if (character !== '\\' || next === undefined || (quote === "'" && next !== "'")) {
      characters.push(character);
    } else if (/^x[0-9a-fA-F]{2}$/.test(line.slice(at + 1, at + 4))) {
      characters.push(String.fromCharCode(Number.parseInt(line.slice(at + 2, at + 4), 16)));
      at += 3;
    } else {
      characters.push(ESCAPES[next] ?? next);
      at++;
    }
  }
  return undefined;
}

const QUOTED: Readonly<Record<string, string>> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x07': '\\a',
  '\b': '\\b',
};

const HEX_ESCAPES = Array.from({ length: 256 }, (_, byte) => `\\x${byte.toString(16).padStart(2, '0')}`);
// `replace` first lists all its matches, which for a whole big value takes many times its size.
const PIECE_BYTES = 16_384;

/** Bytes in double quotes, as redis-cli and `MONITOR` print them. `splitArguments` reads this back. */
export function quoteBytes(bytes: Bytes): string {
  let escaped = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.slice(at, at + PIECE_BYTES);
    escaped += piece.replace(/[^ -~]|["\\]/g, (byte) => QUOTED[byte] ?? HEX_ESCAPES[byte.charCodeAt(0)]!);
  }
  return `"${escaped}"`;
}
