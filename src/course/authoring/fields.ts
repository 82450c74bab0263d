import * as v from 'valibot';
import { linesOf } from '../../lab/scenario.ts';

export const id = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'an id is lower-case words joined by hyphens'),
);
export const number = v.pipe(v.string(), v.decimal('expected a number'), v.transform(Number));
export const wholeNumber = (min: number, max: number): v.GenericSchema<string, number> =>
  v.pipe(number, v.integer('expected a whole number'), v.minValue(min), v.maxValue(max));
export const flag = v.pipe(
  v.picklist(['true', 'false']),
  v.transform((text) => text === 'true'),
);
export const lines = v.pipe(v.string('expected lines of input, as a block that starts with "|"'), v.transform(linesOf));

export const isObject = (input: unknown): input is Record<string, unknown> =>
  typeof input === 'object' && input !== null;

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
