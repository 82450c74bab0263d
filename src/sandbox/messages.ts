/** All that passes between the host and the learner's virtual machine, as JSON. The guest can call no host function. */

export interface Thrown {
  readonly text: string;
  /** In the learner's file. */
  readonly line: number | undefined;
}

export type ToGuest =
  /** Comes with the learner's compiled module. With `traced`, each command carries the line that sent it. */
  | readonly [kind: 'start', seeds: readonly number[], traced: boolean]
  | readonly [kind: 'call', id: number, name: string, args: readonly unknown[]]
  | readonly [kind: 'timer', id: number]
  | readonly [kind: 'connected' | 'closed' | 'refused', socket: number]
  /** Comes with the bytes. */
  | readonly [kind: 'data', socket: number]
  | readonly [kind: 'answer', answer: QueryAnswer];

export type ToHost =
  | readonly [kind: 'started', exports: readonly string[]]
  | readonly [kind: 'returned', id: number, value: unknown]
  | readonly [kind: 'threw', id: number, error: Thrown]
  /** Something threw outside any call, which would end a Node process. */
  | readonly [kind: 'crashed', error: Thrown]
  | readonly [kind: 'log', level: LogLevel, text: string]
  | readonly [kind: 'timer', id: number, delayMs: number]
  | readonly [kind: 'clear' | 'close', id: number]
  | readonly [kind: 'connect', socket: number, port: number]
  /** `lines` has one entry for each command in `data`, 0 where the line is unknown. */
  | readonly [kind: 'write', socket: number, data: string, encoding: 'text' | 'bytes', lines: readonly number[]]
  | readonly [kind: 'query', query: Query, line: number];

export type LogLevel = 'log' | 'warn' | 'error';

export type SqlValue = string | number | null;
export type Row = Readonly<Record<string, SqlValue>>;

export interface Query {
  readonly id: number;
  readonly sql: string;
  readonly params: readonly SqlValue[];
}

export type QueryAnswer = { readonly id: number } & ({ readonly rows: readonly Row[] } | { readonly error: string });

/** The name under which a module gets the guest's `watchRejection`. */
export const WATCHER = '__watchRejection';

/** The name of the learner's module in stack traces. */
export const MODULE_FILE = 'app.ts';

/** Its first line in a stack trace. */
export function lineInStack(stack: unknown): number | undefined {
  const line = /app\.ts:(\d+)/.exec(String(stack))?.[1];
  return line === undefined ? undefined : Number(line);
}
