import type { Bytes } from '../../resp/bytes.ts';
import type { Call } from '../call.ts';
import { syntaxError } from '../errors.ts';
import { INT64_MAX, rangedArgument } from '../syntax/integers.ts';

export interface MultiPop<End extends string> {
  readonly keys: readonly Bytes[];
  readonly end: End;
  readonly count: number;
}

/** The `numkeys key... END [COUNT count]` of `LMPOP`, `ZMPOP` and their blocking forms, with `numkeys` at `start`. */
export function multiPopArguments<End extends string>(call: Call, start: number, ends: readonly End[]): MultiPop<End> {
  const keyCount = rangedArgument(call.arg(start), 1, INT64_MAX, 'numkeys should be greater than 0');
  const options = call.options(start + 1 + keyCount);
  const keyword = options.keyword();
  const end = ends.find((candidate) => candidate === keyword);
  if (end === undefined) throw syntaxError();
  const count = options.accept('count')
    ? rangedArgument(options.value(), 1, INT64_MAX, 'count should be greater than 0')
    : 1;
  options.end();
  return { keys: call.args.slice(start + 1, start + 1 + keyCount), end, count };
}
