import type { Page } from '@playwright/test';
import type { Exercise } from '../../src/course/exercise.ts';
import { solveQuestion } from '../../src/course/grading/questions.ts';
import { button, expect, passedHeading, paste, settle, test } from './app.ts';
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
  if (exercise.kind === 'code') throw new Error('The page cannot take an answer to a code exercise');
  const solution = await solveQuestion(exercise);
  await expect(button(page, 'Check')).toBeVisible();
  if (exercise.kind === 'predict')
    await page.getByLabel('The reply to the last line').fill(solution.replaceAll('\n', ' '));
  else if (exercise.kind === 'order') await putInOrder(page, solution.split(', '));
  else for (const id of solution.split(', ')) await page.locator(`[data-option="${id}"] input`).check();
  await button(page, 'Check').click();
}

for (const lesson of builtCourse().lessons) {
  test(`every exercise of "${lesson.id}" can be passed through the page`, async ({ page }) => {
    await page.goto(`#/lesson/${lesson.id}`);
    for (const { exercise } of lesson.steps) {
      await test.step(exercise.id, async () => {
        await expect(page.locator('.lesson')).toHaveAttribute('data-exercise', exercise.id);
        await settle(page);
        await expect(passedHeading(page)).toBeHidden();
        await answer(page, exercise);
        await expect(passedHeading(page)).toBeVisible();
        await page.locator('a[rel="next"]').click();
      });
    }
    await page.goto('#/');
    const count = lesson.steps.length;
    await expect(page.locator(`.lesson-row[href$="/${lesson.id}"]`).getByRole('img')).toHaveAccessibleName(
      `${count} of ${count} passed`,
    );
  });
}
