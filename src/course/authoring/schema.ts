import * as v from 'valibot';
import { linesOf, MAX_CLIENTS } from '../../lab/scenario.ts';
import type { Datum } from '../../lab/views/probe.ts';
import type { Condition } from '../exercise.ts';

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
const lines = v.pipe(v.string('expected lines of input, as a block that starts with "|"'), v.transform(linesOf));
const list = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((items) => [items].flat()),
);
const localized = v.strictObject({ en: v.string(), ko: v.string() });
const client = wholeNumber(1, MAX_CLIENTS);

const isObject = (input: unknown): input is Record<string, unknown> => typeof input === 'object' && input !== null;
const datum: v.GenericSchema<unknown, Datum> = v.lazy((input) =>
  Array.isArray(input) ? v.array(datum) : v.nullable(v.string()),
);

const expectation = {
  is: v.exactOptional(datum),
  members: v.exactOptional(v.array(v.string())),
  includes: v.exactOptional(list),
  fields: v.exactOptional(v.record(v.string(), v.string())),
  between: v.exactOptional(v.strictTuple([number, number])),
  matches: v.exactOptional(v.pipe(v.string(), v.check(isPattern, 'not a valid regular expression'))),
  sameAs: v.exactOptional(v.string()),
  error: v.exactOptional(v.string()),
};

function isPattern(source: string): boolean {
  try {
    return new RegExp(source, 'su') instanceof RegExp;
  } catch {
    return false;
  }
}

const condition: v.GenericSchema<unknown, Condition> = v.lazy((input) => {
  const kind = Object.keys(CONDITIONS).find((name) => isObject(input) && name in input);
  return kind === undefined
    ? v.never(`a condition needs one of: ${Object.keys(CONDITIONS).join(', ')}`)
    : CONDITIONS[kind]!;
});

const CONDITIONS: Readonly<Record<string, v.GenericSchema<unknown, Condition>>> = {
  run: v.pipe(
    v.strictObject({ run: v.string(), ...expectation }),
    v.check(
      (fields) => Object.keys(fields).length > 1,
      `say what the reply must be, with one of: ${Object.keys(expectation).join(', ')}`,
    ),
  ),
  saw: v.strictObject({
    saw: v.strictObject({
      keys: v.exactOptional(list),
      client: v.exactOptional(client),
      waited: v.exactOptional(flag),
      ...expectation,
    }),
  }),
  event: v.pipe(
    v.strictObject({
      event: list,
      key: v.string(),
      by: v.exactOptional(v.union([v.literal('learner'), client])),
      atLeast: v.exactOptional(number),
      atMost: v.exactOptional(number),
    }),
    v.transform((fields) => ({ atLeast: fields.atMost === undefined ? 1 : 0, ...fields })),
  ),
  all: v.strictObject({ all: v.pipe(v.array(condition), v.nonEmpty()) }),
  any: v.strictObject({ any: v.pipe(v.array(condition), v.nonEmpty()) }),
  not: v.strictObject({ not: condition }),
  always: v.strictObject({ always: condition }),
  once: v.strictObject({ once: condition }),
};

const common = {
  seed: v.optional(wholeNumber(0, 2 ** 31), '1'),
  clients: v.optional(client, '1'),
  setup: v.optional(lines, ''),
  background: v.optional(
    v.array(v.strictObject({ line: v.string(), everyMs: wholeNumber(1, 86_400_000), times: wholeNumber(1, 100_000) })),
    [],
  ),
  modelOnly: v.optional(v.string()),
};

const terminal = v.strictObject({
  kind: v.optional(v.literal('terminal'), 'terminal'),
  ...common,
  checks: v.record(id, condition),
  solution: lines,
  others: v.optional(v.array(lines), []),
  mistakes: v.optional(v.record(id, v.strictObject({ when: condition, answer: lines })), {}),
});

const code = v.strictObject({
  kind: v.literal('code'),
  ...common,
  instances: v.optional(wholeNumber(1, 6), '3'),
  database: v.optional(
    v.strictObject({
      schema: v.string(),
      latencyMs: v.optional(wholeNumber(1, 60_000), '10'),
      capacity: v.optional(wholeNumber(1, 10_000), '10'),
    }),
  ),
});

const predict = v.strictObject({ kind: v.literal('predict'), ...common, lines });

const options = v.pipe(
  v.strictObject({
    kind: v.picklist(['choose', 'order']),
    ...common,
    multiple: v.optional(flag, 'false'),
    options: v.optional(v.record(id, lines), {}),
    checks: v.optional(v.record(id, condition)),
    run: v.optional(v.string()),
    right: v.optional(list),
  }),
  v.check(
    ({ checks, run, right }) => [checks, run, right].filter(Boolean).length === 1,
    'give exactly one of: checks, run, right',
  ),
);

const EXERCISES = { terminal, code, predict, choose: options, order: options };

const exercise = v.lazy((input) => {
  const kind = String((isObject(input) && input.kind) || 'terminal');
  return Object.hasOwn(EXERCISES, kind)
    ? EXERCISES[kind as keyof typeof EXERCISES]
    : v.never(`kind is one of: ${Object.keys(EXERCISES).join(', ')}`);
});

export type ExerciseSource = v.InferOutput<typeof exercise>;

export const lessonSchema = v.strictObject({ minutes: wholeNumber(1, 600), exercises: v.record(id, exercise) });

export const frontMatterSchema = v.strictObject({ title: v.string(), summary: v.string() });

export const courseSchema = v.strictObject({
  format: v.literal('1', 'this version of Keydojo reads courses of format 1'),
  id,
  title: localized,
  chapters: v.array(v.strictObject({ id, title: localized, summary: localized, lessons: v.array(id) })),
});

export const glossarySchema = v.array(v.strictObject({ term: localized, meaning: localized }));
