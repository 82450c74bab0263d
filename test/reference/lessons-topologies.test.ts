import { afterAll, describe, expect, test } from 'vitest';
import { requireCourse } from '../../src/cli/course-folder.ts';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import type { AuthoredStep } from '../../src/course/authoring/compile.ts';
import { playgroundScenario, type Scenario } from '../../src/lab/scenario.ts';
import { FULL } from '../support/full.ts';
import { replayOnRealNodes, showsRedis } from '../topology/lessons/replay.ts';
import { beyondRealNodes, rehearse, type Typed } from '../topology/lessons/script.ts';

interface Replay {
  readonly kind: 'transcripts' | 'solutions' | 'otherAnswers';
  readonly entries: readonly Typed[];
  /** How many of its kind it confirms. */
  readonly count: number;
}

const counts = {
  transcripts: { replayed: 0, onlyInFull: 0, modelOnly: 0 },
  solutions: { replayed: 0, onlyInFull: 0, modelOnly: 0 },
  otherAnswers: { replayed: 0, onlyInFull: 0, modelOnly: 0 },
};
const reasons: string[] = [];

afterAll(() => console.log(`On real nodes: ${JSON.stringify(counts)}\n${reasons.join('\n')}`));

function skip(kind: Replay['kind'], where: string, reason: string) {
  counts[kind].modelOnly++;
  if (kind !== 'otherAnswers') reasons.push(`model-only: ${kind} of ${where}: ${reason}`);
}

const linesOf = (entries: readonly Typed[]) => entries.map(({ line }) => line);

/** A step's transcripts share one lab, until a `:reset` begins another. */
function transcriptReplays({ exercise: { id, scenario }, prose }: AuthoredStep): Replay[] {
  const replays: Replay[] = [];
  let [played, reachable, count]: [Typed[], Typed[], number] = [[], [], 0];
  const finish = () => {
    if (reachable.length > 0) replays.push({ kind: 'transcripts', entries: reachable, count });
    [played, reachable, count] = [[], [], 0];
  };
  for (const { entries, modelOnly } of prose.filter((block) => block.kind === 'transcript')) {
    const showsNothing = !entries.some(({ line, output }) => showsRedis(line) && output !== '');
    let reason = modelOnly ?? (showsNothing ? "it shows only the lab's own reports" : undefined);
    const judged = reason === undefined;
    for (const [at, entry] of entries.entries()) {
      const isReset = entry.line === ':reset';
      if (!isReset) played.push(entry);
      const beyond = beyondRealNodes(scenario, linesOf(played));
      reason ??= beyond;
      // What comes before the first such line is still compared, though the transcript does not count.
      if (judged && beyond === undefined) reachable = [...played];
      if (at === entries.length - 1 && reason === undefined) count++;
      if (isReset) finish();
    }
    if (reason !== undefined) skip('transcripts', id, reason);
  }
  finish();
  return replays;
}

/** Right answers, followed by what the grader does to see that they hold, as far as real nodes can follow that. */
function answerReplays({ exercise, source }: AuthoredStep): Replay[] {
  if (source.kind !== 'terminal' || exercise.kind !== 'terminal') return [];
  const { id, scenario, afterwards = [] } = exercise;
  return [source.solution, ...source.others].flatMap((lines, at) => {
    const kind = at === 0 ? 'solutions' : 'otherAnswers';
    const reason = source.modelOnly ?? beyondRealNodes(scenario, lines);
    if (reason !== undefined) {
      skip(kind, id, reason);
      return [];
    }
    const trial = beyondRealNodes(scenario, afterwards) === undefined ? [':client 4', ...afterwards] : [];
    return { kind, entries: [...lines, ...trial].map((line) => ({ line })), count: 1 };
  });
}

/** Without `FULL`, only transcripts that wait for nothing, on nodes that form at once. */
function isQuick({ topology, setup }: Scenario, { kind, entries }: Replay) {
  const waits = [...setup, ...linesOf(entries)].some((line) => /^:(wait|step)/.test(line ?? ''));
  return kind === 'transcripts' && topology !== 'sentinel' && !waits;
}

describe('the replay', () => {
  const scenario: Scenario = { ...playgroundScenario(1, Date.UTC(2030, 0, 1), 'UTC'), topology: 'replicated' };
  const differencesOf = async (entries: Typed[], real = scenario) =>
    replayOnRealNodes(real, await rehearse(scenario, entries), true);

  test.concurrent('tells of a transcript that real Redis does not print', async () => {
    const entries = [
      { line: 'redis-cli -p 7002 ROLE', output: '…(integer) 7001…' },
      { line: 'redis-cli -p 7003 SET k v', output: 'OK' },
    ];
    expect(await differencesOf(entries)).toEqual([expect.stringContaining('READONLY')]);
  });

  test.concurrent('tells of nodes that end with other data', async () => {
    expect(await differencesOf([], { ...scenario, setup: ['SET k v'] })).toEqual([
      expect.stringContaining('keys 1 1 1'),
    ]);
  });
});

for (const { entry, steps } of requireCourse(BUILT_IN_COURSE).lessons) {
  for (const step of steps) {
    const { id, scenario } = step.exercise;
    if ((scenario.topology ?? 'standalone') === 'standalone') continue;
    for (const [at, replay] of [...transcriptReplays(step), ...answerReplays(step)].entries()) {
      const { kind, entries, count } = replay;
      if (!FULL && !isQuick(scenario, replay)) {
        counts[kind].onlyInFull += count;
        continue;
      }
      test.concurrent(`${entry.id}: real nodes agree with ${id}, ${kind} ${at + 1}`, async () => {
        const script = await rehearse(scenario, entries);
        expect(await replayOnRealNodes(scenario, script, kind !== 'transcripts')).toEqual([]);
        counts[kind].replayed += count;
      });
    }
  }
}
