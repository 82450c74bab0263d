import * as v from 'valibot';
import type { Step } from '../../course/docs-examples/play.ts';
import { EMPTY_LOG, type Log } from '../../lab/scenario.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import type { SessionState } from '../../repl/output.ts';
import { LogSchema } from '../storage/records.ts';

/** All that has happened on one server. It is plain data, so any frame can show it or go on from it. */
export interface Session {
  readonly log: Log;
  readonly steps: readonly Step[];
  /** Of each step. */
  readonly outputs: readonly (readonly LabOutput[])[];
  readonly clients: readonly { readonly prompt: string; readonly state: SessionState }[];
}

const Whole = v.pipe(v.number(), v.integer());
const OutputSchema = v.variant('kind', [
  v.object({ kind: v.literal('echo'), client: Whole, prompt: v.string(), line: v.string() }),
  v.object({ kind: v.literal('reply'), client: Whole, text: v.string(), error: v.boolean() }),
  v.object({
    kind: v.literal('note'),
    client: Whole,
    tone: v.picklist(['hint', 'info', 'problem']),
    text: v.object({ en: v.string(), ko: v.string() }),
  }),
]);
const StepSchema = v.object({
  block: Whole,
  cell: Whole,
  line: v.string(),
  timesOut: v.boolean(),
  client: Whole,
  earlierEnd: Whole,
  from: Whole,
  after: v.object({ client: Whole, inputCount: Whole, endMs: Whole, outputCounts: v.array(Whole) }),
});
const SessionSchema = v.object({
  log: LogSchema,
  steps: v.array(StepSchema),
  outputs: v.array(v.array(OutputSchema)),
  clients: v.array(
    v.object({ prompt: v.string(), state: v.picklist(['ready', 'waiting', 'subscribed', 'monitoring', 'asking']) }),
  ),
});

const NEW_SESSION: Session = { log: EMPTY_LOG, steps: [], outputs: [], clients: [] };

export function asSession(shared: unknown): Session {
  return v.is(SessionSchema, shared) && shared.steps.length === shared.outputs.length ? shared : NEW_SESSION;
}

export function asLines(shared: unknown): readonly string[] | undefined {
  return v.is(v.array(v.string()), shared) ? shared : undefined;
}

/** A session as it was when that many steps had just run. Its clients are unknown until it runs again. */
export function rewound({ log, steps, outputs }: Session, stepCount: number): Session {
  const kept = steps.slice(0, stepCount);
  const last = kept.at(-1)?.after;
  if (last === undefined) return NEW_SESSION;
  return {
    log: { inputs: log.inputs.slice(0, last.inputCount), endMs: last.endMs },
    steps: kept,
    outputs: kept.map(({ client, from }, at) => outputs[at]!.slice(0, (last.outputCounts[client - 1] ?? 0) - from)),
    clients: [],
  };
}
