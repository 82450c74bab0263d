import { masterPortFor, portFor, sendAsAdmin } from '../../lab/admin.ts';
import { Random } from '../../lab/apps/sandbox.ts';
import { showCall, showValue } from '../../lab/apps/show-value.ts';
import { MAX_RESTLESS_WAIT_MS } from '../../lab/duration.ts';
import { isControl } from '../../lab/run.ts';
import { contentsOf } from '../../lab/views/contents.ts';
import type { Reading } from '../../lab/views/probe.ts';
import { viewNode } from '../../lab/views/topology.ts';
import { inBoth } from '../grading/verdict.ts';
import { AWKWARD_STRINGS, clashingIds } from './inputs.ts';
import { type MutableCall, sameValue } from './journal.ts';
import type { Call, CallOptions, Failure, TrialLab } from './spec.ts';
import type { Stage } from './stage.ts';

const PATIENCE_MS = 60_000;

export class TrialFailed extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.mistake);
    this.failure = failure;
  }
}

const isOver = ({ state }: Call): boolean => state !== 'planned' && state !== 'running';

/** A stage as a trial's author sees it. */
export function trialLab(stage: Stage, seed: number): TrialLab {
  const { fleet, director, run } = stage;
  const lab: TrialLab = {
    instances: fleet.names,
    random: new Random(seed, 'trial'),
    awkwardStrings: AWKWARD_STRINGS,
    queries: stage.queries,
    interruptions: stage.interruptions,
    get nowMs() {
      return stage.nowMs;
    },
    get nodes() {
      return run.nodes.all.map((node) => viewNode(run, node));
    },
    get commands() {
      return stage.commands;
    },

    start<T>(instance: string, name: string, args: readonly unknown[], options: CallOptions = {}) {
      if (!fleet.names.includes(instance))
        throw new Error(
          `There is no instance ${instance}; name one of ${fleet.names.join(', ')}, or raise "instances" in lesson.yaml`,
        );
      return stage.startCall(instance, name, args, options) as Call<T>;
    },
    async finish(calls, withinMs = PATIENCE_MS) {
      const leadMs = Math.max(0, ...calls.map(({ startMs }) => startMs - stage.nowMs));
      if (!(await lab.until(() => calls.every(isOver), leadMs + withinMs)))
        throw stage.hang(calls.find((call) => !isOver(call)) as MutableCall);
    },
    async call<T>(instance: string, name: string, ...args: unknown[]) {
      const call = lab.start<T>(instance, name, args);
      await lab.finish([call]);
      return call;
    },
    until: (condition, atMostMs) => stage.runUntil(condition, atMostMs),
    async untilInterrupted(call) {
      const known = stage.interruptions.length;
      const interrupted = (): boolean =>
        stage.interruptions.slice(known).some(({ instance }) => instance === call.instance);
      if (!(await lab.until(() => isOver(call) || interrupted(), call.startMs - stage.nowMs + PATIENCE_MS)))
        throw stage.hang(call as MutableCall);
    },
    async sleep(durationMs) {
      if (run.restless && durationMs > MAX_RESTLESS_WAIT_MS)
        throw new Error(`With several nodes, a trial can sleep or skip at most ${MAX_RESTLESS_WAIT_MS} ms at a time`);
      await lab.until(() => false, durationMs);
    },
    async skip(durationMs) {
      const held = [...fleet.instances.values()].filter(({ process }) => process.state === 'running');
      for (const { process } of held) process.freeze();
      await lab.sleep(durationMs);
      for (const { process } of held) process.thaw();
    },

    disturb() {
      director.active = true;
    },
    calm() {
      director.active = false;
    },
    stallAfter: (instance, steps, durationMs) => director.order(instance, steps, durationMs * 1000),
    isAlive: (instance) => fleet.instances.get(instance)!.process.state !== 'dead',
    restart: (instance) => stage.launch([instance]),
    async enter(line) {
      const seen = run.outputs.length;
      if (!run.hasTopology) return run.apply(line, 1);
      lab.note(line);
      await run.apply(line, 1);
      const refusal = run.outputs.slice(seen).find((output) => output.kind === 'note' && output.tone === 'problem');
      if (isControl(line) && refusal?.kind === 'note') throw new Error(`${line} was refused: ${refusal.text.en}`);
    },

    sql: (text, params) => fleet.database!.sql.run(text, params).rows,
    redis(...args) {
      return lab.redisAt(portFor(run, args.map(String)), ...args);
    },
    async redisAt(port, ...args) {
      let reading: Reading | undefined;
      sendAsAdmin(run, port, args.map(String), (answer) => {
        reading = answer;
      });
      await lab.until(() => reading !== undefined, PATIENCE_MS);
      return reading?.value ?? null;
    },
    masterPort: (key = '') => masterPortFor(run, key),
    contents: () => contentsOf(run),
    clashingIds: async (id) => clashingIds(id, [...stage.keysNamed, ...(await lab.contents()).map(({ key }) => key)]),

    note: (words) =>
      void stage.journal.push({
        kind: 'note',
        text: typeof words === 'string' ? inBoth(words) : words,
        atMs: stage.nowMs,
      }),
    fail(failure) {
      throw new TrialFailed(failure);
    },
    expect(call, value, failure) {
      if (call instanceof Promise) throw new Error('lab.expect got a promise; write "await" before lab.call');
      if (call.state === 'returned' && sameValue(call.value, value)) return;
      const asked = showCall(call);
      const calls = failure.calls && [...failure.calls, call];
      const [wanted, given] = [showValue(value), showValue(call.value)];
      lab.fail({
        consequence: {
          en: `${asked} gave ${given} instead of ${wanted}`,
          ko: `${asked}의 결과는 ${wanted}이어야 하는데 ${given}입니다.`,
        },
        ...failure,
        ...(calls && { calls }),
        expected: `${asked} → ${wanted}`,
        found: `${asked} → ${given}`,
      });
    },
  };
  return lab;
}
