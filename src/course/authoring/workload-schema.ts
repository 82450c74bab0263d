import * as v from 'valibot';
import { DEFAULT_WORKLOAD, type Request, WORKLOAD_LIMITS, type Workload } from '../../lab/traffic/workload.ts';
import { byKind, fields, flag, lines, number, wholeNumber } from './fields.ts';
import { port } from './topology-schema.ts';

const orElse = (
  schema: v.GenericSchema<string, number>,
  fallback: number,
): v.OptionalSchema<v.GenericSchema<string, number>, string> => v.optional(schema, String(fallback));

const { keys: KEYS, cache: CACHE, database: DATABASE } = DEFAULT_WORKLOAD;
const timeMs = wholeNumber(0, WORKLOAD_LIMITS.durationMs);
const spanMs = wholeNumber(1, WORKLOAD_LIMITS.durationMs);
const via = v.union([v.picklist(['sentinel', 'cluster']), port], 'expected a port, sentinel or cluster');
const identity = { via: v.exactOptional(via), client: v.exactOptional(v.string()), auth: v.exactOptional(v.string()) };

const keys = fields({
  count: orElse(wholeNumber(1, WORKLOAD_LIMITS.keys), KEYS.count),
  pattern: v.optional(v.picklist(['uniform', 'zipf', 'sequential']), KEYS.pattern),
  skew: orElse(v.pipe(number, v.minValue(0), v.maxValue(4)), KEYS.skew),
});

export const select = v.pipe(v.string(), v.regex(/^\s*select\b/i, 'expected a SELECT'));

const share = { weight: orElse(wholeNumber(1, 1_000_000), 1), keys: v.exactOptional(keys) };

const request = byKind<Request>('a request', () => ({
  send: fields({ send: v.pipe(lines, v.nonEmpty('give a command')), ...share }),
  call: fields({ call: v.string(), fresh: v.exactOptional(select), writes: v.exactOptional(flag), ...share }),
  lookAside: fields({ lookAside: v.string(), ...share }),
  update: fields({
    update: v.string(),
    cache: v.optional(v.picklist(['delete', 'set', 'keep']), 'delete'),
    ...share,
  }),
}));

export const workload: v.GenericSchema<unknown, Workload> = v.pipe(
  fields({
    rate: orElse(v.pipe(number, v.minValue(0), v.maxValue(WORKLOAD_LIMITS.rate)), DEFAULT_WORKLOAD.rate),
    durationMs: v.exactOptional(spanMs),
    mix: v.optional(v.array(request), []),
    keys: v.optional(keys, {}),
    bursts: v.optional(
      v.array(fields({ atMs: timeMs, requests: wholeNumber(1, 200_000), overMs: orElse(timeMs, 0) })),
      [],
    ),
    happenings: v.optional(
      v.array(fields({ atMs: timeMs, everyMs: v.exactOptional(spanMs), do: v.string(), ...identity })),
      [],
    ),
    timeoutMs: orElse(wholeNumber(1, 600_000), DEFAULT_WORKLOAD.timeoutMs),
    connections: orElse(wholeNumber(1, WORKLOAD_LIMITS.connections), DEFAULT_WORKLOAD.connections),
    reads: v.exactOptional(v.picklist(['master', 'replicas'])),
    leakEvery: v.exactOptional(wholeNumber(1, 1_000_000)),
    ...identity,
    cache: v.optional(
      fields({
        ttlMs: orElse(timeMs, CACHE.ttlMs),
        jitterMs: orElse(timeMs, CACHE.jitterMs),
        valueBytes: orElse(wholeNumber(1, 1_000_000), CACHE.valueBytes),
      }),
      {},
    ),
    database: v.optional(
      fields({
        latencyMs: orElse(wholeNumber(1, 60_000), DATABASE.latencyMs),
        capacity: orElse(wholeNumber(1, 10_000), DATABASE.capacity),
      }),
      {},
    ),
    kept: v.exactOptional(
      v.pipe(v.string(), v.regex(/^([^:]|:sql\s+select\b)/i, 'expected a command or ":sql SELECT …"')),
    ),
    locked: v.optional(flag, 'false'),
  }),
  v.check(
    ({ mix, bursts, happenings }) => mix.length > 0 || (bursts.length === 0 && happenings.length > 0),
    'give the workload a "mix" of requests',
  ),
  v.check(
    ({ durationMs = Number.POSITIVE_INFINITY, bursts, happenings }) =>
      bursts.every(({ atMs, overMs }) => atMs + overMs <= durationMs) &&
      happenings.every(({ atMs }) => atMs <= durationMs),
    'bursts and happenings must come within "durationMs"',
  ),
);
