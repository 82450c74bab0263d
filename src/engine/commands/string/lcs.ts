import type { Bytes } from '../../../resp/bytes.ts';
import { map, type Reply } from '../../../resp/reply.ts';
import type { Call } from '../../call.ts';
import { err, overLimit, syntaxError } from '../../errors.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { bytesOf, isString, lengthOf } from '../../values/strings.ts';
import { commonStretches, type Match } from './common-subsequence.ts';

const REDIS_CELL_BYTES = 4;
// As many as Redis allows by default, and about a second's work. Only a raised `proto-max-bulk-len` gets further.
const MAX_CELLS = 2 ** 27;
const CELLS_PER_WORK = 25;

interface LcsOptions {
  lengthOnly: boolean;
  indexes: boolean;
  withLengths: boolean;
  minLength: number;
}

function lcsOptions(call: Call): LcsOptions {
  const parsed = { lengthOnly: false, indexes: false, withLengths: false, minLength: 0 };
  const options = call.options(3);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (keyword === 'len') parsed.lengthOnly = true;
    else if (keyword === 'idx') parsed.indexes = true;
    else if (keyword === 'withmatchlen') parsed.withLengths = true;
    else if (keyword === 'minmatchlen') parsed.minLength = integerArgument(options.value());
    else throw syntaxError();
  }
  if (parsed.lengthOnly && parsed.indexes) throw err('If you want both the length and indexes, please just use IDX.');
  return parsed;
}

function reserveTable(call: Call, cells: number): void {
  if (cells * REDIS_CELL_BYTES > call.server.settings['proto-max-bulk-len']) {
    throw err('Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  }
  if (cells > MAX_CELLS) throw overLimit(`the lengths of the two strings, multiplied, may be at most ${MAX_CELLS}`);
  call.work += Math.floor(cells / CELLS_PER_WORK);
}

function describeMatch({ firstStart, secondStart, length }: Match, withLength: boolean): Reply {
  const ranges = [firstStart, secondStart].map((start) => [start, start + length - 1]);
  return withLength ? [...ranges, length] : ranges;
}

function lcsReply(first: Bytes, matches: Match[], options: LcsOptions): Reply {
  const text = matches.reduce(
    (rest, { firstStart, length }) => first.slice(firstStart, firstStart + length) + rest,
    '',
  );
  if (!options.indexes) return options.lengthOnly ? text.length : text;
  const listed = matches.filter(({ length }) => length >= options.minLength);
  return map(['matches', listed.map((match) => describeMatch(match, options.withLengths)), 'len', text.length]);
}

export function lcs(call: Call): Reply {
  const first = call.db.lookup(call.arg(1), 'read') ?? '';
  const second = call.db.lookup(call.arg(2), 'read') ?? '';
  if (!isString(first) || !isString(second)) throw err('The specified keys must contain string values');
  const options = lcsOptions(call);
  reserveTable(call, (lengthOf(first) + 1) * (lengthOf(second) + 1));
  const firstBytes = bytesOf(first);
  return lcsReply(firstBytes, commonStretches(firstBytes, bytesOf(second)), options);
}
