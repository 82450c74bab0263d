import type { Bytes } from '../../../resp/bytes.ts';
import type { Call } from '../../call.ts';
import { excerpt } from '../../errors.ts';
import { HashValue } from '../../values/hash.ts';
import { bytesOf, isString } from '../../values/strings.ts';

/** Fetches what a `BY` or `GET` pattern names for one element. */
export type Pattern = (element: Bytes) => Bytes | null;

/** The element takes the place of the first `*`, and a `->field` after it reads a hash. `undefined` without a `*`. */
export function compilePattern(call: Call, text: Bytes): Pattern | undefined {
  const visible = excerpt(text);
  const star = visible.indexOf('*');
  if (star < 0) return undefined;
  const arrow = visible.indexOf('->', star);
  const field = arrow >= 0 && arrow + 2 < visible.length ? text.slice(arrow + 2) : undefined;
  const prefix = text.slice(0, star);
  const suffix = text.slice(star + 1, field === undefined ? undefined : arrow);
  return (element) => {
    call.work++;
    const value = call.db.lookup(prefix + element + suffix, 'read');
    if (field === undefined) return isString(value) ? bytesOf(value) : null;
    return value instanceof HashValue ? (value.get(field) ?? null) : null;
  };
}
