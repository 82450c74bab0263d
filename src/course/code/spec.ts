/** What a code exercise's `spec.ts` exports, and what it is given to work with. Authors import these types as `keydojo/spec`. */
import type { Row, SqlValue } from '../../lab/apps/sandbox.ts';
import type { Localized } from '../../lab/language.ts';
import type { Layout, Topology } from '../../lab/topology.ts';
import type { StoredKey } from '../../lab/views/contents.ts';
import type { Datum } from '../../lab/views/probe.ts';
import type { NodeView } from '../../lab/views/topology.ts';

export interface Spec {
  /** The functions that an answer must export. */
  readonly exports: readonly string[];
  /** Smallest first: the first to fail is the one that is drawn. */
  readonly trials: readonly Trial[];
}

/** One story, told under many schedules. Interruptions happen only between `lab.disturb()` and `lab.calm()`. */
export interface Trial {
  /** The id of the `::: check` that it proves. Several trials may share one. */
  readonly check: string;
  /** In place of the exercise's own. */
  readonly topology?: Topology;
  readonly layout?: Layout;
  /** How many seeds to tell it under, before any interruption. The default is 1. */
  readonly seeds?: number;
  /** Stall an instance for each of these times, at each of its steps in turn. */
  readonly stallsMs?: readonly number[];
  /** Kill an instance after each of its steps in turn. */
  readonly kills?: boolean;
  /** Also try schedules with pauses at random steps, adding up to at most this long for each instance. */
  readonly pausesMs?: number;
  run(lab: TrialLab): Promise<void>;
}

/** Plain text for code and values, which read the same in every language, and in a course of one language. */
export type Words = Localized | string;

export interface Failure {
  /** The id of the `::: mistake` that explains it. */
  readonly mistake: string;
  readonly expected: Words;
  readonly found: Words;
  /** What it cost, as a clause that can follow "so": `A's friend was lost`. The Korean is a whole sentence. */
  readonly consequence?: Words;
  /** It may come from acting on a value that another call had since changed. If the run shows that, the sentence says so. */
  readonly race?: boolean;
  /** The calls that matter. The diagram leaves out the others. */
  readonly calls?: readonly Call[];
}

/** One call of the learner's function. Times are milliseconds on the lab's clock. */
export interface Call<T = unknown> {
  readonly instance: string;
  readonly name: string;
  readonly args: readonly unknown[];
  /** `lost`: its instance died first. */
  readonly state: 'planned' | 'running' | 'returned' | 'threw' | 'lost';
  readonly startMs: number;
  readonly endMs: number;
  /** What JSON cannot carry, `undefined` and NaN too, arrives as `{ unexpected: 'NaN' }`. */
  readonly value: T;
  /** When each Redis command that its instance sent during the call reached the server. */
  readonly redisTimesMs: readonly number[];
}

export interface CallOptions {
  /** Start it this much later. */
  readonly afterMs?: number;
  /** Without this, a call that throws fails the trial. */
  readonly mayThrow?: boolean;
}

export interface RanQuery {
  readonly instance: string | undefined;
  readonly sql: string;
  readonly params: readonly SqlValue[];
  readonly writes: boolean;
  readonly changedRows: number;
  readonly atMs: number;
}

export interface SentCommand {
  readonly instance: string;
  /** In upper case. */
  readonly name: string;
  readonly text: string;
  readonly atMs: number;
}

export interface Interrupted {
  readonly instance: string;
  readonly atMs: number;
  /** Absent for a death. */
  readonly stallMs: number | undefined;
}

/** Time passes only inside `await`. Await one thing at a time: calls overlap by being started before any is finished. */
export interface TrialLab {
  /** A, B, C… */
  readonly instances: readonly string[];
  /** Unix time, with a fraction. */
  readonly nowMs: number;
  readonly random: {
    below(bound: number): number;
    between(low: number, high: number): number;
    pick<T>(items: readonly T[]): T;
    hex(digits: number): string;
  };
  /** All different, though careless code loses or confuses them: empty, numeric, `__proto__`, separators, equal hashes… */
  readonly awkwardStrings: readonly string[];
  readonly queries: readonly RanQuery[];
  readonly commands: readonly SentCommand[];
  readonly interruptions: readonly Interrupted[];
  readonly nodes: readonly NodeView[];

  start<T = unknown>(instance: string, name: string, args: readonly unknown[], options?: CallOptions): Call<T>;
  /** Waits until each has ended or was lost. One that takes longer than `withinMs` (default: a minute) fails the trial as hung. */
  finish(calls: readonly Call[], withinMs?: number): Promise<void>;
  /** `start` and `finish` in one. */
  call<T = unknown>(instance: string, name: string, ...args: unknown[]): Promise<Call<T>>;
  /** Waits until the condition holds, or at most this long. Tells which. */
  until(condition: () => boolean, atMostMs: number): Promise<boolean>;
  /** Waits until the call's instance stalls or dies, or the call ends: the moment to start its rival. */
  untilInterrupted(call: Call): Promise<void>;
  sleep(durationMs: number): Promise<void>;
  /** Jumps far ahead with the instances held still, so that their timers cost nothing. */
  skip(durationMs: number): Promise<void>;

  disturb(): void;
  calm(): void;
  /** Stalls an instance once it has made this many more steps (with 0, just before its next), whatever the schedule. */
  stallAfter(instance: string, steps: number, durationMs: number): void;
  isAlive(instance: string): boolean;
  /** Starts an instance afresh, killing it first if it lives. */
  restart(instance: string): Promise<void>;
  /** Types a line into the lab, such as `:kill 7001` or `:partition A 7001`. In a topology, the diagram shows it, and a refusal is an error. */
  enter(line: string): Promise<void>;

  /** Direct access to the database: no time passes, and it is not among `queries`. */
  sql(text: string, params?: readonly SqlValue[]): readonly Row[];
  /** Any command, from an operator's connection to the master that has its key. Each call has its own, so `SELECT` or `MULTI` does not carry over. */
  redis(...args: (string | number)[]): Promise<Datum>;
  /** The same, to one node. */
  redisAt(port: number, ...args: (string | number)[]): Promise<Datum>;
  /** The current master, or in a cluster the one that has this key. */
  masterPort(key?: string): number | undefined;
  /** Every key of the masters, without disturbing any. */
  contents(): Promise<readonly StoredKey[]>;
  /** Other ids that would be given a key which is already in use: after `likes:7` and `likes:7:count`, the id `7:count`. */
  clashingIds(id: string): Promise<string[]>;

  /** Puts a remark in the diagram. */
  note(text: Words): void;
  fail(failure: Failure): never;
  /** Fails unless the call returned this. Objects are equal whatever the order of their fields. */
  expect(call: Call, value: unknown, failure: Omit<Failure, 'expected' | 'found'>): void;
}
