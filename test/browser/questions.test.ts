import type { Page } from '@playwright/test';
import { button, expect, lastReply, passedHeading, test, type } from './app.ts';
import { openSample, SAMPLE_STEPS } from './sample-steps.ts';

const option = (page: Page, id: string) => page.locator(`.option[data-option="${id}"]`);

test('a wrong prediction is turned down, can be tried out, and survives a reload', async ({ page }) => {
  await openSample(page, SAMPLE_STEPS.predict);
  await type(page, 'RPUSH other x', 'MULTI');
  await page.getByLabel('The reply to the last line').fill('7');
  await page.keyboard.press('Enter');
  await expect(page.locator('.verdict')).toContainText('Not yet.');
  await button(page, 'Reset the lab and run these').click();
  await expect(lastReply(page)).toHaveText('(integer) 6');
  await page.reload();
  await expect(page.getByLabel('The reply to the last line')).toHaveValue('7');
  await expect(passedHeading(page)).toBeHidden();
});

test('a wrong pick shows its own reason only, and a pass shows them all', async ({ page }) => {
  await openSample(page, SAMPLE_STEPS.one);
  await page.getByRole('radio', { name: 'Read it' }).check();
  await button(page, 'Check').click();
  await expect(page.locator('.reason')).toHaveText(['GET nOnly reads.']);
  await expect(page.locator('#announcer')).toContainText('Only reads.');
  await button(page, 'Show solution').click();
  await expect(page.locator('.solution li')).toHaveText(['INCR n']);
  await expect(page.getByRole('radio', { name: 'Read it' })).toBeChecked();
  await page.getByRole('radio', { name: 'INCR n' }).check();
  await button(page, 'Check').click();
  await expect(page.locator('.reason')).toHaveCount(3);
});

test('a choice of several passes only when none is missing', async ({ page }) => {
  await openSample(page, SAMPLE_STEPS.several);
  await page.getByRole('checkbox', { name: 'INCR n' }).check();
  await button(page, 'Check').click();
  await expect(page.locator('.verdict')).toContainText('1 missed');
  await page.getByRole('checkbox', { name: 'SET n 5' }).check();
  await button(page, 'Check').click();
  await expect(passedHeading(page)).toBeVisible();
});

test('items are put in order by keyboard or by dragging', async ({ page }) => {
  await openSample(page, SAMPLE_STEPS.order);
  await expect(button(page, 'Keys')).toHaveAttribute('aria-pressed', 'false');
  const down = option(page, 'read').getByRole('button', { name: 'Move down' });
  await down.focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Enter');
  await expect(down).toBeFocused();
  await expect(page.locator('.ordering > li')).toHaveText(['INCR n', 'SET n 5', 'Read it']);
  await button(page, 'Check').click();
  await expect(page.locator('.verdict')).toContainText('1 of 3 in the right place');
  await option(page, 'start').dragTo(option(page, 'add'));
  await button(page, 'Check').click();
  await expect(passedHeading(page)).toBeVisible();
});
