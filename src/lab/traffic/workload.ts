import type { Scenario } from '../scenario.ts';

/** How `{key}` is drawn, from 1 to `count`. Under `zipf`, key k has weight 1 / k^skew. */
export interface Keys {
  readonly count: number;
  readonly pattern: 'uniform' | 'zipf' | 'sequential';
  readonly skew: number;
}

/** One kind of request. Its texts may hold `{key}`, `{n}`, `{random:MAX}` and `{bytes:N}`. */
export type Request = { readonly weight: number; readonly keys?: Keys } & (
  | { /** Redis commands, sent together. */ readonly send: readonly string[] }
  | {
      /** A function of the application, as after `:call`. */
      readonly call: string;
      /** A `SELECT` for what the call should return. A result that differs is a stale read. */
      readonly fresh?: string;
      /** Each success is an acknowledged write. */
      readonly writes?: boolean;
    }
  | { /** Gets this key, and on a miss reads the modelled database and sets it. */ readonly lookAside: string }
  | {
      /** Changes the row behind this key in the modelled database. */
      readonly update: string;
      readonly cache: 'delete' | 'set' | 'keep';
    }
);

/** A plain client of that port, or one that asks the Sentinels, or a cluster client. */
export type Via = number | 'sentinel' | 'cluster';

/** Who connects, and how. */
export interface Identity {
  /** Absent: the kind that suits the topology, or the first port. */
  readonly via?: Via;
  /** For `CLIENT SETNAME`. */
  readonly client?: string;
  /** The arguments of `AUTH`. */
  readonly auth?: string;
}

/** Something beside the requests, at a time since the run began. It counts in no request's figures. */
export interface Happening extends Identity {
  readonly atMs: number;
  readonly everyMs?: number;
  /** A Redis command, or `:call`, `:sql`, `:kill`, `:restart`, `:freeze`, `:thaw`, `:partition`, `:delay` or `:heal`. */
  readonly do: string;
}

export interface Burst {
  readonly atMs: number;
  readonly requests: number;
  readonly overMs: number;
}

/** Open-loop traffic: requests arrive at their rate whether or not earlier ones were answered. */
export interface Workload extends Identity {
  /** Requests a second. */
  readonly rate: number;
  /** Absent: until it is stopped. */
  readonly durationMs?: number;
  readonly mix: readonly Request[];
  readonly keys: Keys;
  readonly bursts: readonly Burst[];
  readonly happenings: readonly Happening[];
  readonly timeoutMs: number;
  /** Where requests that only read go. Absent: to the master. */
  readonly reads?: 'master' | 'replicas';
  /** The size of the pool for each node. A request has a connection to itself, or waits for one. */
  readonly connections: number;
  /** Every so many uses, a connection is left open and forgotten. */
  readonly leakEvery?: number;
  /** For `lookAside` and `update`. A `ttlMs` of 0 is none. */
  readonly cache: { readonly ttlMs: number; readonly jitterMs: number; readonly valueBytes: number };
  readonly database: { readonly latencyMs: number; readonly capacity: number };
  /** A read-only command or a `:sql SELECT` that counts the writes which are stored. */
  readonly kept?: string;
  /** For drills: the learner cannot stop or restart it, and its happenings show only in the debrief. */
  readonly locked: boolean;
}

/** The name of a workload that was written out in a line. */
export const TYPED_NAME = 'custom';

export const WORKLOAD_LIMITS = { rate: 200_000, keys: 2_000_000, connections: 20_000, durationMs: 7 * 86_400_000 };

export const DEFAULT_WORKLOAD = {
  rate: 1000,
  mix: [],
  keys: { count: 10_000, pattern: 'uniform', skew: 1 },
  bursts: [],
  happenings: [],
  timeoutMs: 1000,
  connections: 50,
  cache: { ttlMs: 60_000, jitterMs: 0, valueBytes: 100 },
  database: { latencyMs: 10, capacity: 20 },
  locked: false,
} as const satisfies Workload;

const ZIPF: Keys = { count: 10_000, pattern: 'zipf', skew: 1 };
const TEN_SECONDS = { ...DEFAULT_WORKLOAD, rate: 2000, durationMs: 10_000 };

const BUILT_IN: Readonly<Record<string, Workload>> = {
  'reads-and-writes': {
    ...TEN_SECONDS,
    keys: ZIPF,
    mix: [
      { weight: 9, send: ['GET item:{key}'] },
      { weight: 1, send: ['SET item:{key} {bytes:100}'] },
    ],
  },
  cache: { ...TEN_SECONDS, keys: ZIPF, mix: [{ weight: 1, lookAside: 'product:{key}' }] },
  fill: { ...TEN_SECONDS, mix: [{ weight: 1, send: ['SET blob:{n} {bytes:1000}'] }] },
  orders: { ...TEN_SECONDS, mix: [{ weight: 1, send: ['INCR orders'] }], kept: 'GET orders' },
  steady: { ...DEFAULT_WORKLOAD, keys: ZIPF, timeoutMs: 100, mix: [{ weight: 1, lookAside: 'product:{key}' }] },
};

/** What `:traffic` can run by name: the scenario's own workloads, or else the built-in ones. */
export function workloadsOf({ workloads }: Pick<Scenario, 'workloads'>): ReadonlyMap<string, Workload> {
  return new Map(Object.entries(workloads ?? BUILT_IN));
}
