import type { Page } from '@playwright/test';
import type { Exercise } from '../../src/course/exercise.ts';
import { solveQuestion } from '../../src/course/grading/questions.ts';
import { appears, button, expect, passedHeading, paste, replaceFile, settle, test } from './app.ts';
import { builtCourse } from './site.ts';

async function putInOrder(page: Page, ids: readonly string[]) {
  for (const [place, id] of ids.entries()) {
    const order = await page.locator('.ordering > li').evaluateAll((items) => items.map((item) => item.dataset.option));
    await page.locator(`.ordering > [data-option="${id}"]`).getByRole('button', { name: 'Move up' }).focus();
    for (let at = order.indexOf(id); at > place; at--) await page.keyboard.press('Enter');
  }
}

async function answer(page: Page, exercise: Exercise) {
  if (exercise.kind === 'terminal') return paste(page, exercise.solution);
  if (exercise.kind === 'code') {
    await replaceFile(page, exercise.solution);
    return page.keyboard.press('ControlOrMeta+Enter');
  }
  const solution = await solveQuestion(exercise);
  await expect(button(page, 'Check')).toBeVisible();
  if (exercise.kind === 'predict')
    await page.getByLabel('The reply to the last line').fill(solution.replaceAll('\n', ' '));
  else if (exercise.kind === 'order') await putInOrder(page, solution.split(', '));
  else for (const id of solution.split(', ')) await page.locator(`[data-option="${id}"] input`).check();
  await button(page, 'Check').click();
}

const { index, lessons } = builtCourse();

// A page for each chapter, since every new page has to load Monaco and its compiler again.
for (const chapter of index.chapters) {
  test(`every exercise of the chapter "${chapter.id}" can be passed through the page`, async ({ page }) => {
    const own = lessons.filter(({ id }) => chapter.lessons.some((entry) => entry.id === id));
    test.setTimeout(own.length * 120_000);
    await page.goto(`#/lesson/${own[0]!.id}`);
    for (const { exercise } of own.flatMap(({ steps }) => steps)) {
      await test.step(exercise.id, async () => {
        await expect(page.locator('.lesson')).toHaveAttribute('data-exercise', exercise.id);
        await settle(page);
        await expect(passedHeading(page)).toBeHidden();
        await answer(page, exercise);
        await appears(page, '.debrief');
        await page.locator('a[rel="next"]').click();
      });
    }
    await page.goto('#/');
    for (const { id, steps } of own) {
      await expect(page.locator(`.lesson-row[href$="/${id}"]`).getByRole('img')).toHaveAccessibleName(
        `${steps.length} of ${steps.length} passed`,
      );
    }
  });
}
