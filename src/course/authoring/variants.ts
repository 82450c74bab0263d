import * as v from 'valibot';
import { id, isObject } from './fields.ts';

const MAX_VARIANTS = 12;

type Details = Readonly<Record<string, string>>;

export const vary = v.pipe(
  v.record(id, v.pipe(v.array(v.string()), v.minLength(2), v.maxLength(MAX_VARIANTS))),
  v.minEntries(1),
);

function filled(value: unknown, details: Details): unknown {
  if (typeof value === 'string')
    return value.replace(/<([a-z0-9-]+)>/g, (whole, name) => (Object.hasOwn(details, name) ? details[name]! : whole));
  if (Array.isArray(value)) return value.map((item) => filled(item, details));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([field, item]) => [field, filled(item, details)]));
}

/** One definition for each seed: the nth takes the nth value of every list for its `<name>`. */
export function expand({ vary: lists, ...definition }: { vary: v.InferOutput<typeof vary> }): unknown[] {
  const count = Math.max(...Object.values(lists).map(({ length }) => length));
  return Array.from({ length: count }, (_, index) => {
    const details = Object.entries(lists).map(([name, values]) => [name, values[index % values.length]!]);
    return filled(definition, Object.fromEntries(details));
  });
}
