import * as v from 'valibot';
import { DEEDS } from '../../lab/history.ts';
import { LANGUAGES, type Language } from '../../lab/language.ts';
import { FIRST_PANELS, MAX_CLIENTS } from '../../lab/scenario.ts';
import { TOPOLOGIES } from '../../lab/topology.ts';
import { METRICS } from '../../lab/traffic/figures.ts';
import type { Datum } from '../../lab/views/probe.ts';
import { LAB_FACTS, type LabFactName, NODE_FACTS, type NodeFactName } from '../../lab/views/topology-facts.ts';
import type { Condition } from '../exercise.ts';
import { byKind, fields, flag, id, isObject, lines, localized, number, range, wholeNumber } from './fields.ts';
import { conf, eventPattern, layout, port, selector } from './topology-schema.ts';
import { expand, vary } from './variants.ts';
import { select, workload } from './workload-schema.ts';

const list = v.pipe(
  v.union([v.string(), v.array(v.string())], 'write one text, or a list as [a, b]'),
  v.transform((items) => [items].flat()),
);
const client = wholeNumber(1, MAX_CLIENTS);

const datum: v.GenericSchema<unknown, Datum> = v.lazy((input) =>
  Array.isArray(input) ? v.array(datum) : v.nullable(v.string()),
);

const expectation = {
  is: v.exactOptional(datum),
  members: v.exactOptional(v.array(v.string())),
  includes: v.exactOptional(list),
  fields: v.exactOptional(v.record(v.string(), v.string())),
  between: v.exactOptional(range),
  matches: v.exactOptional(v.pipe(v.string(), v.check(isPattern, 'not a valid regular expression'))),
  sameAs: v.exactOptional(v.string()),
  within: v.exactOptional(number),
  secret: v.exactOptional(flag),
  error: v.exactOptional(v.string()),
};

function isPattern(source: string): boolean {
  try {
    return new RegExp(source, 'su') instanceof RegExp;
  } catch {
    return false;
  }
}

const condition: v.GenericSchema<unknown, Condition> = byKind(
  'a condition, such as { run: GET k, is: 1 },',
  () => CONDITIONS,
);

const expecting = <T extends object>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> =>
  v.pipe(
    schema,
    v.check(
      (given) => Object.keys(given).some((name) => name in expectation),
      `say what the reply must be, with one of: ${Object.keys(expectation).join(', ')}`,
    ),
  );

const onNodes = { on: v.exactOptional(selector), ...expectation };
const times = { atLeast: v.exactOptional(number), atMost: v.exactOptional(number) };
const atLeastOnce = <T extends { atLeast?: number; atMost?: number }>(given: T): T & { atLeast: number } => ({
  atLeast: given.atMost === undefined ? 1 : 0,
  ...given,
});
const FACTS = Object.keys({ ...NODE_FACTS, ...LAB_FACTS }) as (NodeFactName | LabFactName)[];

const CONDITIONS: Readonly<Record<string, v.GenericSchema<unknown, Condition>>> = {
  run: expecting(fields({ run: v.string(), ...onNodes })),
  setting: expecting(fields({ setting: v.string(), ...onNodes })),
  info: expecting(fields({ info: v.string(), ...onNodes })),
  fact: v.pipe(
    expecting(fields({ fact: v.picklist(FACTS), ...onNodes })),
    v.check(({ fact, on }) => on === undefined || fact in NODE_FACTS, 'this fact is about the whole lab; remove "on"'),
  ),
  nodeEvent: v.pipe(fields({ ...eventPattern, ...times }), v.transform(atLeastOnce)),
  inOrder: fields({ inOrder: v.pipe(v.array(fields(eventPattern)), v.minLength(2)) }),
  did: v.pipe(
    fields({ did: v.picklist(DEEDS), on: v.exactOptional(port) }),
    v.check(({ did, on }) => on === undefined || did !== 'partition', 'a partition has no port; ask the fact cutLinks'),
  ),
  sql: expecting(fields({ sql: select, ...expectation })),
  metric: v.pipe(
    fields({
      metric: v.picklist(METRICS),
      of: id,
      lastMs: v.exactOptional(wholeNumber(1, 86_400_000)),
      code: v.exactOptional(v.string()),
      port: v.exactOptional(port),
      between: range,
    }),
    v.check(({ metric, code }) => code === undefined || metric === 'errors', '"code" goes only with the metric errors'),
    v.check(
      ({ metric, port }) => port === undefined || metric === 'nodeShare',
      '"port" goes only with the metric nodeShare',
    ),
    v.check(({ metric, lastMs }) => lastMs === undefined || metric !== 'lostWrites', 'lostWrites is of a whole run'),
  ),
  running: fields({ running: id }),
  happened: fields({ happened: v.picklist(['flush', 'restart']) }),
  answer: fields({ answer: id }),
  before: fields({ before: condition }),
  saw: fields({
    saw: fields({
      keys: v.exactOptional(list),
      writes: v.exactOptional(flag),
      client: v.exactOptional(client),
      on: v.exactOptional(port),
      waited: v.exactOptional(flag),
      ...expectation,
    }),
  }),
  event: v.pipe(
    fields({
      event: list,
      key: v.string(),
      by: v.exactOptional(v.union([v.literal('learner'), client], "write learner, or a client's number")),
      ...times,
    }),
    v.transform(atLeastOnce),
  ),
  all: fields({ all: v.pipe(v.array(condition), v.nonEmpty()) }),
  any: fields({ any: v.pipe(v.array(condition), v.nonEmpty()) }),
  not: fields({ not: condition }),
  always: fields({ always: condition }),
  once: fields({ once: condition }),
};

const common = {
  seed: v.optional(wholeNumber(0, 2 ** 31), '1'),
  clients: v.optional(client, '1'),
  setup: v.optional(lines, ''),
  background: v.optional(
    v.array(
      fields({
        line: v.string(),
        everyMs: wholeNumber(1, 86_400_000),
        times: wholeNumber(1, 100_000),
        port: v.exactOptional(port),
      }),
    ),
    [],
  ),
  modelOnly: v.optional(v.string()),
  host: v.optional(fields({ ramMb: wholeNumber(1, 1024), swapMb: v.optional(wholeNumber(0, 1024), '0') })),
  diskMb: v.optional(wholeNumber(1, 2048)),
  conf: v.optional(conf),
  topology: v.optional(v.picklist(TOPOLOGIES)),
  layout: v.optional(layout),
  followRedirects: v.optional(flag),
  panel: v.optional(v.picklist(FIRST_PANELS)),
  workloads: v.optional(v.record(v.pipe(id, v.notValues(['custom', 'start', 'stop', 'report'])), workload)),
  app: v.optional(v.string()),
  instances: v.optional(wholeNumber(1, 6), '3'),
  database: v.optional(
    fields({
      schema: v.string(),
      latencyMs: v.optional(wholeNumber(1, 60_000), '10'),
      capacity: v.optional(wholeNumber(1, 10_000), '10'),
    }),
  ),
};

const terminal = fields({
  kind: v.optional(v.literal('terminal'), 'terminal'),
  ...common,
  checks: v.record(id, condition),
  afterwards: v.optional(lines),
  solution: lines,
  others: v.optional(v.array(lines), []),
  mistakes: v.optional(v.record(id, fields({ when: condition, answer: lines })), {}),
});

export type TerminalSource = v.InferOutput<typeof terminal> & { readonly variants?: readonly TerminalSource[] };

const drill: v.GenericSchema<unknown, TerminalSource> = v.pipe(
  v.looseObject({ vary }),
  v.transform(expand),
  v.array(terminal),
  v.transform(([first, ...others]) => ({
    ...first!,
    variants: others.map((other, index) => ({ ...other, seed: first!.seed + index + 1 })),
  })),
);

const code = fields({ kind: v.literal('code'), ...common });

const predict = fields({ kind: v.literal('predict'), ...common, lines });

const options = v.pipe(
  fields({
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

const EXERCISES = {
  terminal: v.lazy(
    (input): v.GenericSchema<unknown, TerminalSource> => (isObject(input) && 'vary' in input ? drill : terminal),
  ),
  code,
  predict,
  choose: options,
  order: options,
};

const exercise = v.lazy((input) => {
  if (
    isObject(input) &&
    !('kind' in input || 'solution' in input) &&
    ['lines', 'options', 'right', 'run'].some((name) => name in input)
  )
    return v.never('a question needs "kind: predict", "kind: choose" or "kind: order"');
  const kind = String((isObject(input) && input.kind) || 'terminal');
  return Object.hasOwn(EXERCISES, kind)
    ? EXERCISES[kind as keyof typeof EXERCISES]
    : v.never(`kind is one of: ${Object.keys(EXERCISES).join(', ')}`);
});

export type ExerciseSource = v.InferOutput<typeof exercise>;

export const lessonSchema = (languages: readonly Language[]) =>
  fields({
    chapter: id,
    order: number,
    minutes: wholeNumber(1, 600),
    glossary: v.nullish(v.array(fields({ term: localized(languages), meaning: localized(languages) })), []),
    exercises: v.pipe(v.record(id, exercise), v.minEntries(1, 'give the lesson at least one exercise')),
  });

export const frontMatterSchema = fields({ title: v.string(), summary: v.string() });

export const languagesOf = (only: Language | undefined): readonly Language[] => (only ? [only] : LANGUAGES);

export const courseSchema = v.lazy((input) => {
  const stated = isObject(input) && 'language' in input;
  // A wrong language is one problem, and not one more for each text.
  const words = localized(languagesOf(stated ? (input.language === 'ko' ? 'ko' : 'en') : undefined));
  return fields({
    format: v.literal('1', 'this version of Keydojo reads courses of format 1'),
    id,
    language: v.optional(v.picklist(LANGUAGES, 'write en or ko, or remove this line for a course in both')),
    title: words,
    name: v.optional(words),
    headline: v.optional(words),
    summary: v.optional(words),
    chapters: v.array(fields({ id, title: words, summary: words })),
  });
});
