import * as v from 'valibot';
import { LANGUAGES, type Language, type Localized } from '../../lab/language.ts';
import { linesOf } from '../../lab/scenario.ts';
import { inBoth } from '../grading/verdict.ts';

export const id = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'an id is lower-case words joined by hyphens, as in has-ttl'),
);
export const number = v.pipe(
  v.string(),
  v.decimal('expected a number, with no unit or separator'),
  v.transform(Number),
);
export const wholeNumber = (min: number, max: number): v.GenericSchema<string, number> =>
  v.pipe(number, v.integer('expected a whole number'), v.minValue(min), v.maxValue(max));
export const flag = v.pipe(
  v.picklist(['true', 'false']),
  v.transform((text) => text === 'true'),
);
export const lines = v.pipe(v.string('expected lines of input, as a block that starts with "|"'), v.transform(linesOf));

/** A schema of named fields, whose errors say which there are. */
export function fields<T extends v.ObjectEntries>(
  entries: T,
): v.StrictObjectSchema<T, v.ErrorMessage<v.StrictObjectIssue>> {
  const names = Object.keys(entries).join(', ');
  return v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never')
      return `there is no such field; check its spelling and indentation. The fields here are: ${names}`;
    return received === 'undefined' ? 'this field is required; add it' : `expected fields, as "name: value": ${names}`;
  });
}

export const range = v.pipe(
  v.strictTuple([number, number], 'write a range of two numbers, as [1, 5]'),
  v.check(([low, high]) => low <= high, 'write the smaller number first'),
);

export const isObject = (input: unknown): input is Record<string, unknown> =>
  typeof input === 'object' && input !== null;

/** A course's words: `{ en, ko }`, or plain text in a course of one language. */
export function localized(languages: readonly Language[]): v.GenericSchema<unknown, Localized> {
  if (languages.length === LANGUAGES.length) {
    const plain = 'write { en: …, ko: … }, or for one language add "language: en" or "language: ko" to course.yaml';
    const both = fields({ en: v.string(), ko: v.string() });
    return v.lazy((input) => (isObject(input) ? both : v.never(plain)));
  }
  const only = languages[0]!;
  return v.pipe(
    v.unknown(),
    v.transform((input) => (isObject(input) && only in input ? input[only] : input)),
    v.string(),
    v.transform(inBoth),
  );
}

/** Picks the schema by the field that names its kind, so that an error speaks of that kind alone. */
export function byKind<T>(
  what: string,
  kinds: () => Readonly<Record<string, v.GenericSchema<unknown, T>>>,
): v.GenericSchema<unknown, T> {
  return v.lazy((input) => {
    const schemas = kinds();
    const kind = Object.keys(schemas).find((name) => isObject(input) && name in input);
    return kind === undefined ? v.never(`${what} needs one of: ${Object.keys(schemas).join(', ')}`) : schemas[kind]!;
  });
}
