import { button, expect, open, settle, test, type } from '../../test/browser/app.ts';
import { markdownTable, whole } from '../table.ts';

const MAX_TASK_MS = 100;
const WATCH_MS = 10_000;

test('the page stays responsive with a million keys and traffic', async ({ page }) => {
  await open(page, '#/playground');
  await button(page, 'Traffic').click();
  await expect(button(page, '+1M keys')).toBeVisible();
  const tasksMs = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return durations;
  });

  await button(page, '+1M keys').click();
  await settle(page);
  await type(page, ':traffic start steady', 'KEYS *');
  await page.waitForTimeout(WATCH_MS);
  await button(page, 'Keys').click();
  await expect(page.locator('.key-count')).toContainText(/1,00\d,\d+ keys/);
  await page.waitForTimeout(WATCH_MS);

  const longTasksMs = await tasksMs.jsonValue();
  const longestMs = Math.max(0, ...longTasksMs);
  const row = [
    'A million keys and traffic',
    String(longTasksMs.length),
    longestMs === 0 ? 'under 50' : whole(longestMs),
  ];
  console.log(`\n${markdownTable(['Main thread', 'Tasks over 50 ms', 'Longest, ms'], [row])}`);
  expect(longestMs).toBeLessThanOrEqual(MAX_TASK_MS);
});
