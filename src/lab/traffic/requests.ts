import { resolveCommand } from '../../catalog/commands.ts';
import { type Bytes, bytesFromText } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';
import type { Random } from '../../world/random.ts';
import { parseCalls } from '../apps/call-syntax.ts';
import { query } from '../apps/query.ts';
import { ControlError } from '../controls/control.ts';
import type { Run } from '../run.ts';
import { compileWord } from '../template.ts';
import type { Attempt } from './attempt.ts';
import type { Unacknowledged } from './kept.ts';
import type { Ending } from './meter.ts';
import type { ModelDatabase } from './model-database.ts';
import type { Request, Workload } from './workload.ts';

/** Makes request number `n`, about `key`. */
export type Performer = (attempt: Attempt, n: number, key: number) => void;

export interface Setting {
  readonly run: Run;
  readonly workload: Workload;
  readonly database: ModelDatabase;
  readonly random: Random;
}

/** Throws `ControlError` for a request that cannot work. */
export function performerOf(request: Request, setting: Setting, unacknowledged: Unacknowledged): Performer {
  if ('send' in request) return commands(request.send, setting, unacknowledged);
  if ('call' in request) return call(request, setting);
  return 'lookAside' in request ? lookAside(request.lookAside, setting) : update(request, setting);
}

export function compileCommand(line: string, random: Random): (n: number, key: number) => Bytes[] {
  const words = splitArguments(bytesFromText(line)) ?? [];
  if (!resolveCommand(words.length > 0 ? words : [''])?.acceptsArity(words.length)) {
    throw new ControlError({
      en: `Traffic cannot send "${line}". Check the command's name, its arguments and its quotes.`,
      ko: `트래픽으로 보낼 수 없는 명령입니다: "${line}". 명령 이름과 인자, 따옴표를 확인하세요.`,
    });
  }
  const fillers = words.map((word) => compileWord(word, random));
  return (n, key) => fillers.map((fill) => fill(n, key));
}

/** An application that ends a write with `WAIT` reports success only if enough replicas have it. */
const UNCONFIRMED: Ending = { kind: 'error', text: 'UNCONFIRMED WAIT counted too few replicas' };

function commands(lines: readonly string[], { random, workload }: Setting, unacknowledged: Unacknowledged): Performer {
  const makers = lines.map((line) => compileCommand(line, random));
  const templates = lines.map((line) => splitArguments(bytesFromText(line))!);
  const wrote = templates.some((words) => resolveCommand(words)!.writes);
  const numbered = templates.flatMap((words) =>
    words.map((word) => resolveCommand(words)!.writes && word.includes('{n}')),
  );
  const isFollowed = workload.kept !== undefined && numbered.includes(true);
  const asked = wrote ? Number(/^\s*wait\s+(\d+)/i.exec(lines.at(-1)!)?.[1] ?? 0) : 0;
  return (attempt, n, key) => {
    const sent = makers.map((make) => make(n, key));
    if (isFollowed)
      unacknowledged.set(
        n,
        sent.flat().filter((_, at) => numbered[at]),
      );
    attempt.send(sent, (reply) => {
      if (asked > 0 && Number(reply) < asked) return attempt.end(UNCONFIRMED);
      unacknowledged.delete(n);
      attempt.end({ kind: 'done', wrote });
    });
  };
}

function store(key: Bytes, version: number, { workload, random }: Setting): Bytes[] {
  const { ttlMs, jitterMs, valueBytes } = workload.cache;
  const expiry = ttlMs === 0 ? [] : ['PX', String(ttlMs + random.between(0, jitterMs))];
  return ['SET', key, `v${version}:`.padEnd(valueBytes, 'x'), ...expiry];
}

function ask(
  { database, workload }: Setting,
  attempt: Attempt,
  row: Bytes,
  writes: boolean,
  done: (version: number) => void,
): void {
  if (!database.submit({ row, writes, settings: workload.database, done }))
    attempt.end({ kind: 'error', text: 'DATABASE too many queries are waiting' });
}

function lookAside(template: string, setting: Setting): Performer {
  const fill = compileWord(bytesFromText(template), setting.random);
  return (attempt, n, key) => {
    const row = fill(n, key);
    const current = setting.database.versionOf(row);
    attempt.send([['GET', row]], (cached) => {
      if (cached !== null)
        return attempt.end({ kind: 'done', stale: Number(/^v(\d+):/.exec(String(cached))?.[1] ?? 0) < current });
      ask(setting, attempt, row, false, (version) =>
        attempt.send([store(row, version, setting)], () => attempt.end({ kind: 'done' })),
      );
    });
  };
}

function update({ update, cache }: Extract<Request, { update: string }>, setting: Setting): Performer {
  const fill = compileWord(bytesFromText(update), setting.random);
  return (attempt, n, key) => {
    const row = fill(n, key);
    const done = (): void => attempt.end({ kind: 'done', wrote: true });
    ask(setting, attempt, row, true, (version) =>
      cache === 'keep' ? done() : attempt.send([cache === 'set' ? store(row, version, setting) : ['DEL', row]], done),
    );
  };
}

/** A row is compared whole, and a single column as its value. */
function isRow(result: unknown, row: object | undefined): boolean {
  if (row === undefined || result === null) return row === undefined && result === null;
  const fields = Object.entries(row);
  if (typeof result !== 'object') return fields.length === 1 && fields[0]![1] === result;
  return fields.every(([name, value]) => (result as Record<string, unknown>)[name] === value);
}

function call(
  { call, fresh, writes = false }: Extract<Request, { call: string }>,
  { run, random }: Setting,
): Performer {
  const app = run.app!;
  const fillCall = compileWord(call, random);
  const fillSql = fresh === undefined ? undefined : compileWord(fresh, random);
  app.requireCallable(parseCalls(fillCall(1, 1))[0]!);
  if (fillSql !== undefined) query(run, fillSql(1, 1));
  return (attempt, n, key) => {
    const typed = parseCalls(fillCall(n, key))[0]!;
    const { living } = app;
    const sql = fillSql?.(n, key);
    const currentRow = (): object | undefined => (sql === undefined ? undefined : rowOf(run, sql));
    const before = currentRow();
    app.call(typed.instance ?? living[n % living.length] ?? 'A', typed, {
      narrated: false,
      done: (outcome) => {
        if (outcome === undefined) return attempt.end({ kind: 'error', text: 'DOWN the instance is not running' });
        if ('error' in outcome)
          return attempt.end({ kind: 'error', text: outcome.error.text.replace(/^ReplyError: /, '') });
        // A call that overlaps an update may rightly give the row from either side of it.
        const stale = sql !== undefined && !isRow(outcome.value, before) && !isRow(outcome.value, currentRow());
        attempt.end({ kind: 'done', stale, wrote: writes });
      },
    });
  };
}

/** The learner may have dropped the table since the run began. */
function rowOf(run: Run, sql: string): object | undefined {
  try {
    return query(run, sql).rows[0];
  } catch (error) {
    if (!(error instanceof ControlError)) throw error;
    return undefined;
  }
}
