import { readFileSync } from 'node:fs';
import {
  button,
  crashLab,
  expect,
  exportProgress,
  importProgress,
  lastReply,
  open,
  passedHeading,
  send,
  settle,
  TOKEN_ANSWER,
  TOKEN_TASK,
  terminal,
  test,
  transcript,
  type,
} from './app.ts';
import { builtCourse } from './site.ts';

const paused = { name: 'The lab is paused' };

test('two tabs on one exercise keep each other’s pass and work', async ({ page, context }) => {
  const other = await context.newPage();
  await open(page, TOKEN_TASK);
  await type(page, 'SET shared 0');
  await open(other, TOKEN_TASK);
  await type(page, TOKEN_ANSWER);
  await expect(passedHeading(other)).toBeVisible();
  await type(other, 'SET second tab');
  await other.close();

  await page.reload();
  await expect(passedHeading(page)).toBeVisible();
  await expect(transcript(page)).toContainText('SET second tab');
  await button(page, 'Open it').click();
  await expect(transcript(page)).toContainText(TOKEN_ANSWER);
  await expect(page.locator('.notice')).toContainText('SET second tab');
});

test('a crashed worker pauses the lab and loses nothing', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await type(page, TOKEN_ANSWER, 'SET last 1');
  await expect(passedHeading(page)).toBeVisible();
  await crashLab(page);
  await expect(page.getByRole('heading', paused)).toBeVisible();
  await button(page, 'Run everything again').click();
  await expect(transcript(page)).toContainText('SET last 1');
  await expect(terminal(page)).toBeFocused();
  await expect(passedHeading(page)).toBeVisible();
});

test('a worker that hangs is shut down, and its input can be dropped', async ({ page }) => {
  await page.clock.install();
  await open(page, TOKEN_TASK);
  // With the key browser open, the worker could die under one of its queries and never get the input.
  await button(page, 'Keys').click();
  await type(page, 'SET kept 1');
  const worker = page.workers()[0]!;
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(() => close()))]);
  await send(page, 'SET culprit 1');
  await expect(button(page, 'Cancel')).toBeVisible();
  await page.clock.runFor(35_000);
  await expect(page.locator('.paused')).toContainText(/stopped answering.*SET culprit 1/);
  await settle(page);
  await page.reload();
  await expect(page.locator('.paused')).toContainText('SET culprit 1');
  await button(page, 'Drop the last input').click();
  await expect(transcript(page)).toHaveText('127.0.0.1:6379> SET kept 1OK');
});

test('after a replay that never finished, the lab opens paused', async ({ page, context }) => {
  await open(page, '#/playground');
  await type(page, 'SET a 1', 'SET b 2');
  await context.route('**/worker-*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.reload();
  await expect(page.locator('.working')).toContainText('Replaying');
  await context.unrouteAll();
  await page.reload();
  await expect(page.getByRole('heading', paused)).toBeVisible();
  expect(page.workers()).toHaveLength(0);
  await button(page, 'Start over').click();
  await type(page, ':undo', 'MGET a b');
  await expect(lastReply(page)).toHaveText('1) "1" 2) "2"');
});

const BROKEN_STORAGE = {
  refuses: () => {
    for (const name of ['indexedDB', 'localStorage']) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('denied', 'SecurityError');
        },
      });
    }
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('no room', 'QuotaExceededError');
    };
  },
};

for (const [word, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage broken (${word}), the app runs, says so, and can still export`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await open(page, TOKEN_TASK);
    await button(page, 'Use the dark theme').click();
    await type(page, TOKEN_ANSWER);
    await expect(passedHeading(page)).toBeVisible();
    await expect(page.getByRole('alert')).toContainText(new RegExp(`cannot save.*${word}`));
    const { marks, drafts } = JSON.parse(await exportProgress(page));
    expect(marks[0].pass.answer).toBe(TOKEN_ANSWER);
    expect(drafts).toHaveLength(1);
    await page.goBack();
    await expect(transcript(page)).toContainText(TOKEN_ANSWER);
  });
}

test('an export restores what was erased, and a damaged one changes nothing', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await type(page, TOKEN_ANSWER);
  await expect(passedHeading(page)).toBeVisible();
  const file = await exportProgress(page);
  await button(page, 'Erase my data…').click();
  await button(page, 'Erase everything').click();
  await expect(page.getByText('Your data was erased.')).toBeVisible();

  await importProgress(page, file.replace('"endMs"', '"end"'));
  await expect(page.getByRole('alert')).toHaveText('The file is damaged at drafts.0.log.endMs. Nothing was changed.');
  expect(JSON.parse(await exportProgress(page))).toMatchObject({ marks: [], drafts: [] });

  await importProgress(page, `\uFEFF${file.replaceAll('\n', '\r\n')}`);
  await expect(page.getByText('Imported 1 pass and 1 piece of saved work.')).toBeVisible();
  await expect(page.getByText('Your data was erased.')).toBeHidden();
  await open(page, TOKEN_TASK);
  await expect(passedHeading(page)).toBeVisible();
  await expect(transcript(page)).toContainText(TOKEN_ANSWER);
});

test('work from another version is run again, and the page says so', async ({ page }) => {
  const fixture = JSON.parse(readFileSync(new URL('../fixtures/progress-v1.json', import.meta.url), 'utf8'));
  await importProgress(page, JSON.stringify({ ...fixture, course: builtCourse().index.id }));
  await expect(page.getByText(/^Imported/)).toBeVisible();
  await open(page, TOKEN_TASK);
  await expect(page.locator('.notice')).toContainText('They were run again');
  await expect(lastReply(page)).toHaveText('OK');
  expect(await exportProgress(page)).toContain('no-longer-in-the-course');
});
