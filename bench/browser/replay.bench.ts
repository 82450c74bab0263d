import { entriesOf } from '../../src/course/checking/transcripts.ts';
import { withLabAfter } from '../../src/course/grading/terminal.ts';
import type { Step } from '../../src/course/lesson.ts';
import { open, paste, settle, test, type } from '../../test/browser/app.ts';
import { builtCourse } from '../../test/browser/site.ts';
import { markdownTable } from '../table.ts';

const AIM_MS = 2000;

/** What a learner has typed by the end of a step: its examples, then its solution. */
function linesOf({ prose, exercise }: Step): string[] {
  const examples = entriesOf(prose).flatMap(({ client, line }) =>
    line === undefined ? [] : [`:client ${client}`, line],
  );
  return [...examples, ':client 1', ...(exercise.kind === 'terminal' ? exercise.solution : [])];
}

async function timeMs(action: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await action();
  return performance.now() - startMs;
}

async function heaviestOf(steps: readonly Step[]): Promise<Step> {
  const costsMs: number[] = [];
  for (const step of steps)
    costsMs.push(await timeMs(() => withLabAfter(step.exercise.scenario, linesOf(step), () => {})));
  return steps[costsMs.indexOf(Math.max(...costsMs))]!;
}

test("each lesson's heaviest step can be undone and reloaded", async ({ page }) => {
  const rows: { name: string; undoMs: number; reloadMs: number }[] = [];
  for (const { id, steps } of builtCourse().lessons) {
    const step = await heaviestOf(steps);
    await page.goto('about:blank');
    await open(page, `#/lesson/${id}/${step.exercise.id}`);
    await paste(page, [...linesOf(step), ':wait 1ms']);
    await settle(page);
    const undoMs = await timeMs(() => type(page, ':undo'));
    const reloadMs = await timeMs(() => page.reload().then(() => settle(page)));
    rows.push({ name: `${id} (${step.exercise.id})`, undoMs, reloadMs });
  }
  rows.sort((a, b) => b.reloadMs - a.reloadMs);
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)}${ms > AIM_MS ? ' (over)' : ''}`;
  const cells = rows.map(({ name, undoMs, reloadMs }) => [name, seconds(undoMs), seconds(reloadMs)]);
  console.log(`\n${markdownTable(['Lesson', 'Undo, s', 'Reload, s'], cells)}`);
});
