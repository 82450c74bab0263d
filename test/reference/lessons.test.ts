import { afterAll, expect, test } from 'vitest';
import { requireCourse } from '../../src/cli/course-folder.ts';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import type { AuthoredStep } from '../../src/course/authoring/compile.ts';
import { probesOf } from '../../src/course/checking/check.ts';
import { playEntries } from '../../src/course/checking/transcripts.ts';
import { withLabAfter } from '../../src/course/grading/terminal.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import { recordWire, replayOnRealRedis } from '../support/wire-replay.ts';

const counts = {
  transcripts: { replayed: 0, modelOnly: 0 },
  solutions: { replayed: 0, modelOnly: 0 },
  otherAnswers: { replayed: 0, modelOnly: 0 },
};
const reasons: string[] = [];

afterAll(() => console.log(`On real Redis: ${JSON.stringify(counts)}\n${reasons.join('\n')}`));

function skip(kind: keyof typeof counts, where: string, reason: string) {
  counts[kind].modelOnly++;
  if (kind !== 'otherAnswers') reasons.push(`model-only: ${where}: ${reason}`);
}

const BEYOND_REAL_REDIS = [
  [/^:traffic\s/, 'traffic runs on simulated time'],
  [/^:(kill|restart|freeze)\b/, 'a process is killed or frozen'],
  [/^:call\s.*[&;]/, 'calls race, in an order that the simulated network decides'],
  [/^:(partition|delay|rewind)\b/, 'the network or the clock is tampered with'],
  [/^:outside\b/, 'a command comes from another machine'],
  [/^config\s+rewrite\b/, 'the real server only includes the redis.conf, so it has none to rewrite'],
] as const;

/** Why real Redis cannot follow these lines. */
function beyondRealRedis(lines: readonly (string | undefined)[]): string | undefined {
  return BEYOND_REAL_REDIS.find(([form]) => lines.some((line) => form.test(line?.trim().toLowerCase() ?? '')))?.[1];
}

async function confirmTranscripts({ exercise, prose }: AuthoredStep) {
  const transcripts = prose.filter((block) => block.kind === 'transcript');
  const linesUpTo = (last: number) => [
    ...exercise.scenario.setup,
    ...transcripts.slice(0, last + 1).flatMap(({ entries }) => entries.map(({ line }) => line)),
  ];
  // Once real Redis has been left behind, no later transcript can be confirmed either.
  const reachable = transcripts.filter((_, at) => {
    const reason = beyondRealRedis(linesUpTo(at));
    if (reason !== undefined) skip('transcripts', exercise.id, reason);
    return reason === undefined;
  });
  if (reachable.length === 0) return;
  const wire = await recordWire((recorder) =>
    withLabAfter(exercise.scenario, [], async (lab) => {
      for (const { entries, modelOnly } of reachable) {
        // A model-only block still runs on both, since later blocks may build on it.
        recorder.compared = modelOnly === undefined;
        expect(await playEntries(lab, entries)).toEqual([]);
        if (modelOnly === undefined) counts.transcripts.replayed++;
        else skip('transcripts', exercise.id, modelOnly);
      }
    }),
  );
  expect(await replayOnRealRedis(wire, exercise.scenario.conf)).toEqual([]);
}

function answersOf({ source }: AuthoredStep): (readonly string[])[] {
  if (source.kind === 'terminal')
    return [source.solution, ...source.others, ...Object.values(source.mistakes).map(({ answer }) => answer)];
  // Its answers are modules, which are not played here.
  if (source.kind === 'code') return [];
  if (source.kind === 'predict') return [source.lines];
  if (source.kind === 'order' && source.checks) return [Object.values(source.options).flat()];
  return source.run === undefined ? Object.values(source.options) : [[source.run]];
}

async function confirmAnswers(step: AuthoredStep) {
  const { exercise, source } = step;
  const probes = probesOf(Object.values(('checks' in source && source.checks) || {}));
  for (const [at, lines] of answersOf(step).entries()) {
    const kind = at === 0 && source.kind === 'terminal' ? 'solutions' : 'otherAnswers';
    const reason = source.modelOnly ?? beyondRealRedis([...source.setup, ...lines]);
    if (reason !== undefined) {
      skip(kind, exercise.id, reason);
      continue;
    }
    // The checks' own commands follow, from a spare client, so that the state they judge is confirmed too.
    const wire = await recordWire(() => withLabAfter(exercise.scenario, [...lines, ':client 4', ...probes], () => {}));
    expect(await replayOnRealRedis(wire, exercise.scenario.conf), lines.join('\n')).toEqual([]);
    counts[kind].replayed++;
  }
}

test("real Redis agrees with what an application's calls are told", async () => {
  const code = `import Redis from 'ioredis';
import { db } from './db';
const redis = new Redis();
export async function visit() {
  const [{ id }] = await db.query('SELECT 7 AS id');
  return redis.multi().incr('visits:' + id).expire('visits:' + id, 60).exec();
}`;
  const app = { instances: 2, code, fixed: true, database: { schema: '', latencyMs: 10, capacity: 1 } };
  const scenario = { ...playgroundScenario(1, Date.UTC(2030, 0, 1), 'UTC'), app };
  const wire = await recordWire(() =>
    withLabAfter(scenario, [':call visit()', ':call B visit()', 'GET visits:7'], () => {}),
  );
  expect(wire.at(-1)?.bytes).toBe('$1\r\n2\r\n');
  expect(await replayOnRealRedis(wire)).toEqual([]);
});

const wireOf = (conf: string, lines: string[]) =>
  recordWire(() => withLabAfter({ ...playgroundScenario(1, Date.UTC(2030, 0, 1), 'UTC'), conf }, lines, () => {}));

test("real Redis starts from a lesson's redis.conf, but only ever listens on loopback", async () => {
  const conf = 'bind 0.0.0.0\nmaxmemory 7mb\n';
  const wire = await wireOf(conf, ['CONFIG GET maxmemory']);
  expect(await replayOnRealRedis(wire, conf)).toEqual([]);
  expect(await replayOnRealRedis(wire)).toHaveLength(1);
  expect(await replayOnRealRedis(await wireOf('bind 127.0.0.1\n', ['CONFIG GET bind']), conf)).toEqual([]);
});

test('walks with SCAN agree if they find the same keys, whatever their cursors', async () => {
  const wire = await wireOf('', [':bulk 300 SET key:{n} x', 'redis-cli --scan']);
  expect(await replayOnRealRedis(wire)).toEqual([]);
  const altered = wire.map((each) =>
    each.kind === 'reply' ? { ...each, bytes: each.bytes.replace('key:123', 'key:999') } : each,
  );
  expect(await replayOnRealRedis(altered)).toEqual([expect.stringContaining('key:999,key:123')]);
});

for (const { entry, steps } of requireCourse(BUILT_IN_COURSE).lessons) {
  // lessons-topologies.test.ts has those with several nodes.
  for (const step of steps.filter(({ exercise }) => (exercise.scenario.topology ?? 'standalone') === 'standalone')) {
    test(`${entry.id}: real Redis agrees with the text and answers of ${step.exercise.id}`, async () => {
      await confirmTranscripts(step);
      await confirmAnswers(step);
    });
  }
}
