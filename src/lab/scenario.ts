import type { HostSize } from '../engine/memory/host.ts';
import type { DatabaseSettings } from '../sandbox/database-server.ts';
import type { Layout, Topology } from './topology.ts';
import type { Workload } from './traffic/workload.ts';

/** Raised whenever the same log could replay to different output. */
export const ENGINE_VERSION = 2;

export const MAX_CLIENTS = 4;
export const FIRST_PANELS = ['keys', 'traffic', 'topology', 'slots'] as const;
/** Twice the example file that comes with Redis. */
export const MAX_CONF_CHARACTERS = 250_000;

/** Another application at work on the same server: one command, again and again. */
export interface Background {
  readonly line: string;
  readonly everyMs: number;
  readonly times: number;
  /** Absent: the first node's. */
  readonly port?: number;
}

/** An application that uses the lab's server. Its instances are named A, B, C… */
export interface AppSettings {
  readonly instances: number;
  readonly database: DatabaseSettings | undefined;
  /** TypeScript, until a `:code` replaces it. */
  readonly code: string;
  /** A given program: it runs from the start, and `:code` is refused. Any other starts with its first use. */
  readonly fixed: boolean;
}

/** How a lab begins. With a log of inputs, it decides everything that happens. */
export interface Scenario {
  readonly seed: number;
  /** The Unix time at the start. */
  readonly epochMs: number;
  /** For showing times. */
  readonly timeZone: string;
  /** How far each line moves the clock. */
  readonly stepMs: number;
  /** The one-way delay of the network, where it is not the usual 100 µs. */
  readonly latencyUs?: number;
  /** Terminals open at the start. */
  readonly clients: number;
  /** Inputs that run unseen before the learner's. */
  readonly setup: readonly string[];
  readonly background: readonly Background[];
  /** Absent: standalone. */
  readonly topology?: Topology;
  readonly layout?: Layout;
  /** Every terminal starts as `redis-cli -c`. */
  readonly followRedirects?: boolean;
  /** For a page: the panel to show first. */
  readonly panel?: (typeof FIRST_PANELS)[number];
  /** Each server's machine. Absent: plenty of memory. */
  readonly host?: HostSize;
  readonly diskBytes?: number;
  /** The text of the `redis.conf` that the server starts from. In a topology, lines for every data node. */
  readonly conf?: string;
  readonly app?: AppSettings;
  /** By name. Absent: the built-in ones. */
  readonly workloads?: Readonly<Record<string, Workload>>;
  /** What `:answer` accepts. */
  readonly answers?: readonly string[];
}

export interface Input {
  /** Whole milliseconds since the setup ended. */
  readonly atMs: number;
  readonly line: string;
}

export interface Log {
  readonly inputs: readonly Input[];
  /** How far the clock had run. */
  readonly endMs: number;
}

export const EMPTY_LOG: Log = { inputs: [], endMs: 0 };

/** Its clock is meant to follow the wall clock, so a line takes hardly any time of its own. */
export function playgroundScenario(seed: number, epochMs: number, timeZone: string, topology?: Topology): Scenario {
  const shape = topology && { topology, followRedirects: topology === 'cluster' };
  return { seed, epochMs, timeZone, stepMs: 1, clients: 1, setup: [], background: [], ...shape };
}

/** The inputs in a text file, however it was saved. */
export function linesOf(text: string): string[] {
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .filter((line) => !/^[ \t]*$/.test(line));
}
