import type { Bytes } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Call } from '../call.ts';
import { err, syntaxError } from '../errors.ts';
import { keyFilter, type Matcher } from '../syntax/glob.ts';
import { integerArgument } from '../syntax/integers.ts';

export interface ScanOptions {
  count: number;
  matches: Matcher;
  /** `SCAN` only, in lower case. */
  type?: string;
  /** `HSCAN` only. */
  noValues?: boolean;
}

export const EMPTY_SCAN: Reply = ['0', []];

export function cursorArgument(text: Bytes): number {
  if (!/^\s*(\+?\d+|-0+)$/.test(text) || text.length > 64 || BigInt(text.trim()) >= 2n ** 64n)
    throw err('invalid cursor');
  return Number(text);
}

/** The options of `SCAN`, `HSCAN`, `SSCAN` and `ZSCAN`, which start after the cursor. */
export function scanOptions(call: Call): ScanOptions {
  const { name } = call.command;
  const parsed: ScanOptions = { count: 10, matches: keyFilter('*') };
  const options = call.options(name === 'scan' ? 2 : 3);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (keyword === 'count') parsed.count = integerArgument(options.value());
    else if (keyword === 'match') parsed.matches = keyFilter(options.value());
    else if (keyword === 'type' && name === 'scan') parsed.type = options.keyword();
    else if (keyword === 'novalues' && name === 'hscan') parsed.noValues = true;
    else throw keyword === 'novalues' ? err('NOVALUES option can only be used in HSCAN') : syntaxError();
    if (parsed.count < 1) throw syntaxError();
  }
  return parsed;
}
