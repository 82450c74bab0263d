import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { syntaxError } from '../../errors.ts';
import { deadlineArgument, TIME_FORMS } from '../../syntax/expiry-times.ts';
import type { Int64 } from '../../syntax/integers.ts';

/** The options of `SET` and `GETEX`. Each may be repeated, but not combined with a rival. */
export interface StringOptions {
  condition?: string;
  /** `keepttl`, `persist`, or the name of a time form. */
  expiry?: string;
  time?: Bytes;
  returnsOld?: boolean;
}

export function stringOptions(call: Call): StringOptions {
  const isSet = call.command.name === 'set';
  const parsed: StringOptions = {};
  const options = call.options(isSet ? 3 : 2);
  while (options.remaining > 0) {
    const keyword = options.keyword();
    if (TIME_FORMS.has(keyword)) {
      parsed.expiry = unrivalled(parsed.expiry, keyword);
      parsed.time = options.value();
    } else if (keyword === (isSet ? 'keepttl' : 'persist')) parsed.expiry = unrivalled(parsed.expiry, keyword);
    else if (isSet && (keyword === 'nx' || keyword === 'xx')) parsed.condition = unrivalled(parsed.condition, keyword);
    else if (isSet && keyword === 'get') parsed.returnsOld = true;
    else throw syntaxError();
  }
  return parsed;
}

export function deadlineOf(call: Call, { expiry, time }: StringOptions): Int64 | undefined {
  return time === undefined ? undefined : deadlineArgument(call, time, TIME_FORMS.get(expiry!)!, 1);
}

function unrivalled(earlier: string | undefined, keyword: string): string {
  if (earlier !== undefined && earlier !== keyword) throw syntaxError();
  return keyword;
}
