import { CodeError } from './failure.ts';
import type { ToHost } from './messages.ts';

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === 'string';
const number: Test = Number.isFinite;
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const fields =
  (tests: Readonly<Record<string, Test>>): Test =>
  (value) =>
    Object.entries(tests).every(([name, test]) => test(Object(value)[name]));
const thrown = fields({ text, line: (line) => line === undefined || number(line) });
const sqlValue: Test = (value) => value === null || text(value) || number(value);

const SHAPES = new Map<unknown, readonly Test[]>(
  Object.entries({
    started: [listOf(text)],
    returned: [number],
    threw: [number, thrown],
    crashed: [thrown],
    log: [(level) => level === 'log' || level === 'warn' || level === 'error', text],
    timer: [number, number],
    clear: [number],
    close: [number],
    connect: [number, number],
    write: [number, text, text, listOf(number)],
    query: [fields({ id: number, sql: text, params: listOf(sqlValue) }), number],
  } satisfies Record<ToHost[0], readonly Test[]>),
);

const isMessage: Test = (value) =>
  Array.isArray(value) && SHAPES.get(value[0])?.every((test, index) => test(value[index + 1])) === true;

/** The learner's code shares its built-in objects with the guest program, so what comes out may be anything. */
export function readMessages(json: string): ToHost[] {
  try {
    const messages = JSON.parse(json);
    if (listOf(isMessage)(messages)) return messages;
  } catch {
    // Not even JSON, which is the same failure.
  }
  throw new CodeError({
    kind: 'throw',
    text: 'Error: a built-in object that the sandbox needs was changed',
    line: undefined,
  });
}
