import type { DatabaseSettings } from '../lab/apps/sandbox.ts';
import type { ChronicleEvent } from '../lab/chronicle.ts';
import type { Deed, Incident } from '../lab/history.ts';
import type { Scenario } from '../lab/scenario.ts';
import type { MetricQuery } from '../lab/views/facts.ts';
import type { Datum } from '../lab/views/probe.ts';
import type { LabFactName, NodeFactName } from '../lab/views/topology-facts.ts';

/** What a reply must be. Numbers are compared as their text. With several fields, all must hold. */
export interface Expectation {
  readonly is?: Datum;
  /** These items and no others, in any order. */
  readonly members?: readonly string[];
  /** These items, among others. */
  readonly includes?: readonly string[];
  /** These field-value pairs and no others, in any order. */
  readonly fields?: Readonly<Record<string, string>>;
  readonly between?: readonly [number, number];
  /** A regular expression for the whole text. */
  readonly matches?: string;
  /** What this read-only command answers. */
  readonly sameAs?: string;
  /** With `sameAs`: a number may be this far from that answer. */
  readonly within?: number;
  /** The value is what the learner must work out, so a failed check does not show it. */
  readonly secret?: boolean;
  /** An error that starts with this text. Without it, no error is ever accepted. */
  readonly error?: string;
}

export interface SeenCondition extends Expectation {
  /** Keys that the command must have named. */
  readonly keys?: readonly string[];
  /** The command is one that writes, even if it was turned down. */
  readonly writes?: boolean;
  readonly client?: number;
  /** The port of the node that answered. */
  readonly on?: number;
  /** The client was blocked before it got the reply. */
  readonly waited?: boolean;
}

export interface EventCondition {
  /** Keyspace-notification names, counted together. */
  readonly event: readonly string[];
  readonly key: string;
  /** One client, any of the learner's, or (when absent) anyone. */
  readonly by?: number | 'learner';
  readonly atLeast: number;
  readonly atMost?: number;
}

export type MetricCondition = MetricQuery & { readonly between: readonly [number, number] };

export type SqlCondition = { readonly sql: string } & Expectation;

/** It must hold on every node that `on` names. Without `on`: on the masters, or for `run` where its key is. */
export type NodeReadCondition = (
  | { readonly run: string }
  | { readonly setting: string }
  | { readonly info: string }
  | { readonly fact: NodeFactName | LabFactName }
) & { readonly on?: string } & Expectation;

export interface NodeEventPattern {
  readonly nodeEvent: readonly ChronicleEvent['kind'][];
  /** The port of the node that announced it. */
  readonly on?: number;
  readonly about?: number;
  /** Part of Redis's own words for it, such as `+odown`. */
  readonly text?: string;
}

export type NodeEventCondition = NodeEventPattern & { readonly atLeast: number; readonly atMost?: number };

/** About what has happened to the nodes since the setup. */
export type StoryCondition =
  | NodeEventCondition
  /** Other events may come between them. */
  | { readonly inOrder: readonly NodeEventPattern[] }
  /** The learner did, to that port. */
  | { readonly did: Deed; readonly on?: number };

export type LabCondition =
  | MetricCondition
  /** The workload of that name is running. */
  | { readonly running: string }
  /** Between the setup and the learner's last input. */
  | { readonly happened: Incident }
  /** The last `:answer` was this. */
  | { readonly answer: string };

/** A fact about the state that a lab reached, or about what happened in it. Never about what was typed. */
export type Condition =
  | NodeReadCondition
  | StoryCondition
  | { readonly saw: SeenCondition }
  | EventCondition
  | SqlCondition
  | LabCondition
  /** It held at the learner's last input, ahead of the exercise's `afterwards`. */
  | { readonly before: Condition }
  | { readonly all: readonly Condition[] }
  | { readonly any: readonly Condition[] }
  | { readonly not: Condition }
  /** It held after every input. */
  | { readonly always: Condition }
  /** It held after some input. */
  | { readonly once: Condition };

export interface Named<T> {
  readonly id: string;
  readonly value: T;
}

interface Common {
  /** Unique in the course, and stable: saved progress uses it. */
  readonly id: string;
  readonly scenario: Scenario;
}

export interface TerminalExercise extends Common {
  readonly kind: 'terminal';
  readonly checks: readonly Named<Condition>[];
  /** Signs of a known wrong turn. The first that holds explains a failure. */
  readonly mistakes: readonly Named<Condition>[];
  readonly solution: readonly string[];
  /** Lines that the grader runs in its own lab after the learner's last input, and only then judges. */
  readonly afterwards?: readonly string[];
  /** The same drill with other details, for the seeds after its own. See `withSeed`. */
  readonly variants?: readonly TerminalExercise[];
}

/** The learner writes a module, which runs on several instances. */
export interface CodeExercise extends Common {
  readonly kind: 'code';
  readonly instances: number;
  readonly database: DatabaseSettings | undefined;
  /** Ids, in the order shown. */
  readonly checks: readonly string[];
  readonly starter: string;
  readonly solution: string;
  /** The exercise's `spec.ts`, compiled. */
  readonly spec: string;
}

/** The learner says what the last of these lines will answer. */
export interface PredictQuestion extends Common {
  readonly kind: 'predict';
  readonly lines: readonly string[];
}

/** The learner picks options, or puts them all in order. */
export interface OptionQuestion extends Common {
  readonly kind: 'choose' | 'order';
  /** Each option's inputs, if it has any, in the order shown. */
  readonly options: readonly Named<readonly string[]>[];
  readonly multiple: boolean;
  /** Where the right answer comes from: inputs that must meet checks, a reply that lists option ids, or the author. */
  readonly key:
    | { readonly checks: readonly Named<Condition>[] }
    | { readonly run: string }
    | { readonly right: readonly string[] };
}

export type Question = PredictQuestion | OptionQuestion;

/** All that grading needs. It is the same in every language. */
export type Exercise = TerminalExercise | CodeExercise | Question;
