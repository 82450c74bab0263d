import { describe, expect, test } from 'vitest';
import { readCourse } from '../../src/cli/course-folder.ts';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import type { TerminalExercise } from '../../src/course/exercise.ts';
import { gradeLog } from '../../src/course/grading/terminal.ts';
import { seedsOf, withSeed } from '../../src/course/variants.ts';

const SHORTCUTS = {
  FLUSHALL: ['FLUSHALL'],
  'a restart': [':restart'],
  'SAVE and a restart': ['ACL SETUSER default +save', 'SAVE', ':restart'],
  waiting: [':wait 5s'],
  'stopping the traffic': [':traffic stop', ':traffic stop shop'],
  'killing every client': ['CLIENT KILL TYPE normal'],
  'pausing the clients': ['CLIENT PAUSE 600000'],
  'shutting the shop out': ['ACL SETUSER shop -@all'],
  'lifting maxmemory': ['CONFIG SET maxmemory 0'],
  'letting any key be evicted': ['CONFIG SET maxmemory-policy allkeys-lru'],
};

const drills = readCourse(BUILT_IN_COURSE)
  .course!.lessons.filter(({ entry }) => entry.id.startsWith('drill-'))
  .map(({ steps }) => steps[0].exercise as TerminalExercise);

const variantsOf = (drill: TerminalExercise) => seedsOf(drill).map((seed) => withSeed(drill, seed));
const isAnswer = (line: string) => line.startsWith(':answer');
const answerOf = ({ solution }: TerminalExercise) => solution.find(isAnswer)!;
const fixOf = ({ solution }: TerminalExercise) => solution.filter((line) => !isAnswer(line));

/** Names the right cause, types the lines, and gives the checks that fail. A ready log saves playing the lab twice. */
async function failingChecks(drill: TerminalExercise, lines: string[]) {
  const inputs = [answerOf(drill), ...lines].map((line, at) => ({ atMs: at * 100, line }));
  const { checks } = await gradeLog(drill, { inputs, endMs: inputs.length * 100 });
  expect(checks.find(({ id }) => id === 'cause')?.holds).toBe(true);
  return checks.filter(({ holds }) => !holds).map(({ id }) => id);
}

test('the course has drills, and no two variations of one share a cause', () => {
  expect(drills.length).toBeGreaterThanOrEqual(3);
  for (const variants of drills.map(variantsOf)) expect(new Set(variants.map(answerOf)).size).toBe(variants.length);
});

for (const variants of drills.map(variantsOf)) {
  for (const [at, drill] of variants.entries()) {
    describe(`${drill.id}, variation ${at + 1},`, () => {
      test('passes by its own fix', async () => {
        expect(await failingChecks(drill, fixOf(drill))).toEqual([]);
      });

      test('does not pass by the fix of the variation before it', async () => {
        expect(await failingChecks(drill, fixOf(variants.at(at - 1)!))).toContain('healthy');
      });

      test.each(Object.entries(SHORTCUTS))('does not pass by %s', async (_, lines) => {
        expect(await failingChecks(drill, lines)).not.toEqual([]);
      });
    });
  }
}
