import type { Failure, Outcome } from './hand-in.ts';

const MAX_FAILURES_PER_CELL = 10;

export interface Attempt {
  readonly claimsPass: boolean;
  readonly solutionViewed: boolean;
  /** Absent until it is graded. */
  readonly outcome: Outcome | undefined;
}

/** One learner's results in one exercise. */
export interface Cell {
  readonly learner: string;
  readonly exercise: string;
  /** Without a pass: `grading` while an attempt waits, and `disputed` if the page claimed one for the latest. */
  readonly status: 'passed' | 'passed-after-solution' | 'grading' | 'disputed' | 'failed';
  readonly attempts: number;
  /** How many of them are not graded yet. */
  readonly waiting: number;
  /** Each different failure, the latest first. */
  readonly failures: readonly Failure[];
}

export interface GridRow {
  readonly id: string;
  /** No two learners have the same. */
  readonly name: string;
  /** By the id of a question put to the room. */
  readonly answers: Readonly<Record<string, string>>;
}

/** Results, from a room or from a folder of hand-in files. An exercise that a learner has not tried has no cell. */
export interface Grid {
  readonly exercises: readonly string[];
  readonly learners: readonly GridRow[];
  readonly cells: readonly Cell[];
  readonly questions: readonly { readonly id: string; readonly text: string }[];
}

export const hasPassed = (cell: Cell | undefined): boolean => cell?.status.startsWith('passed') ?? false;

const failureKey = ({ kind, id }: Failure): string => `${kind} ${id}`;

/** The attempts are in the order they were made. No later one takes a pass away. */
export function cellOf(learner: string, exercise: string, attempts: readonly Attempt[]): Cell {
  const waiting = attempts.filter(({ outcome }) => outcome === undefined).length;
  const all = attempts.flatMap(({ outcome }) => (outcome?.passed === false ? [outcome.failure] : [])).reverse();
  const failures = [...new Map(all.map((each) => [failureKey(each), each])).values()].slice(0, MAX_FAILURES_PER_CELL);
  return { learner, exercise, status: statusOf(attempts, waiting), attempts: attempts.length, waiting, failures };
}

function statusOf(attempts: readonly Attempt[], waiting: number): Cell['status'] {
  const pass = attempts.find(({ outcome }) => outcome?.passed);
  if (pass !== undefined) return pass.solutionViewed ? 'passed-after-solution' : 'passed';
  if (waiting > 0) return 'grading';
  return attempts.at(-1)?.claimsPass ? 'disputed' : 'failed';
}

export interface Bar<T> {
  readonly value: T;
  readonly learners: number;
}

function tally<T>(values: readonly T[], keyOf: (value: T) => string): Bar<T>[] {
  const bars = new Map<string, Bar<T>>();
  for (const value of values) {
    const bar = bars.get(keyOf(value)) ?? { value, learners: 0 };
    bars.set(keyOf(value), { ...bar, learners: bar.learners + 1 });
  }
  return [...bars.values()].sort((a, b) => b.learners - a.learners);
}

/** The failure that most learners met, whether or not they got past it. Trying again and again adds nothing. */
export function commonestFailure(cells: readonly Cell[], exercise: string): Bar<Failure> | undefined {
  const failures = cells.flatMap((cell) => (cell.exercise === exercise ? cell.failures : []));
  return tally(failures, failureKey)[0];
}

/** A bar for each option, in their order. Without options, one for each different answer, the commonest first. */
export function histogram(
  { id, options }: { readonly id: string; readonly options: readonly string[] },
  learners: readonly GridRow[],
): Bar<string>[] {
  const answers = learners.flatMap(({ answers }) => answers[id] ?? []);
  if (options.length === 0) return tally(answers, (answer) => answer.toLowerCase());
  return options.map((value) => ({ value, learners: answers.filter((answer) => answer === value).length }));
}

/** Each learner's cells in the order of the grid's exercises, with the learners in the order of their names. */
export function gridRows({ exercises, learners, cells }: Grid): (GridRow & { cells: (Cell | undefined)[] })[] {
  const byPlace = new Map(cells.map((cell) => [`${cell.learner} ${cell.exercise}`, cell]));
  return learners
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .map((row) => ({ ...row, cells: exercises.map((exercise) => byPlace.get(`${row.id} ${exercise}`)) }));
}

/** For csv-stringify. Excel needs the mark to read UTF-8, and would run text that starts like a formula. */
export const CSV_OPTIONS = {
  bom: true,
  escape_formulas: true,
  quoted_string: true,
  record_delimiter: 'windows',
} as const;

export function csvRows(grid: Grid): (string | number)[][] {
  const { exercises, questions } = grid;
  const header = ['name', 'passed', 'passed after solution', 'attempts', ...exercises];
  const rows = gridRows(grid).map(({ name, answers, cells }) => [
    name,
    cells.filter(hasPassed).length,
    cells.filter((cell) => cell?.status === 'passed-after-solution').length,
    cells.reduce((sum, cell) => sum + (cell?.attempts ?? 0), 0),
    ...cells.map((cell) => cell?.status ?? ''),
    ...questions.map(({ id }) => answers[id] ?? ''),
  ]);
  return [[...header, ...questions.map(({ text }) => text)], ...rows];
}
