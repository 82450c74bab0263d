import {
  button,
  expect,
  lastReply,
  open,
  passedHeading,
  paste,
  settle,
  TOKEN_ANSWER,
  TOKEN_TASK,
  terminal,
  test,
  transcript,
  type,
} from './app.ts';
import { openSample, SAMPLE_STEPS } from './sample-steps.ts';

test('a learner fails, takes a hint, passes, reloads and finds the progress', async ({ page }) => {
  await open(page, TOKEN_TASK);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await type(page, 'SET token:9f2c user:42');
  await expect(page.locator('.task [data-holds="true"]')).toHaveCount(1);
  await button(page, 'Check').click();
  await expect(page.locator('.difference').first()).toContainText(
    /Expected.*a number from.*Found.*TTL token:9f2c → -1/,
  );
  await expect(page.locator('.mistake')).toContainText('no TTL');
  await expect(page.locator('#announcer')).toContainText('Not yet.');
  await button(page, /^Hint/).click();
  await expect(page.locator('.hints > li')).toHaveCount(1);
  await button(page, 'Undo').click();
  await type(page, TOKEN_ANSWER);
  await expect(passedHeading(page)).toBeInViewport();
  await expect(page.locator('#announcer')).toContainText('Passed');

  await page.reload();
  await expect(passedHeading(page)).toBeVisible();
  await expect(transcript(page)).toHaveText(`127.0.0.1:6379> ${TOKEN_ANSWER}OK`);
  await expect(page.locator('.hints > li')).toHaveCount(1);
  await page.getByRole('link', { name: 'Course', exact: true }).click();
  await expect(page.locator('.belt figcaption')).toContainText(/^1 of/);
  await page.getByRole('link', { name: /^Continue/ }).click();
  await expect(page).toHaveURL(/expiry\/ttl-after-set$/);
  await expect(page.locator('h1')).toBeFocused();
});

test('the text, the checks and the terminal are in sight together on a small laptop', async ({ page }) => {
  await open(page, TOKEN_TASK);
  for (const part of ['h1', '.transcript-line', '.dock .checks', '.terminals', '.key-browser']) {
    await expect(page.locator(part).first()).toBeInViewport({ ratio: 1 });
  }
  expect(await page.locator('.client').boundingBox()).toEqual(await page.locator('.terminals').boundingBox());
});

test('a pass is earned by pasted lines as by typed ones, and is never revoked', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await paste(page, [TOKEN_ANSWER, 'DEL token:9f2c']);
  await expect(passedHeading(page)).toBeVisible();
  await type(page, ':reset');
  await page.reload();
  await settle(page);
  await expect(passedHeading(page)).toBeVisible();
});

test('the solution appears beside the learner’s lines, changes nothing and is remembered', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await type(page, 'SET mine 1');
  await button(page, 'Show solution').click();
  await expect(page.locator('.solution .lines')).toHaveText(['SET mine 1', /token:9f2c/]);
  await expect(page.locator('.task')).toContainText('solution viewed');
  await page.reload();
  await expect(page.locator('.task')).toContainText('solution viewed');
  await expect(transcript(page)).toHaveText('127.0.0.1:6379> SET mine 1OK');
  await expect(passedHeading(page)).toBeHidden();
});

test('commands in the text run on a click, each in its own client', async ({ page }) => {
  await openSample(page, SAMPLE_STEPS.twoClients);
  await button(page, 'Run BLPOP jobs 0').click();
  await expect(page.locator('[data-client="2"] .client-state')).toHaveText('waiting');
  await button(page, 'Run RPUSH jobs a').click();
  await expect(lastReply(page, 2)).toHaveText('1) "jobs" 2) "a"');
  await button(page, 'Run all').click();
  await expect(transcript(page, 2).locator('[data-kind="reply"]')).toHaveCount(2);
  await expect(transcript(page, 1).locator('[data-kind="reply"]')).toHaveText(['(integer) 1', '(integer) 1']);
});

test('in an exercise the clock stands still until Play is pressed', async ({ page }) => {
  await page.clock.install();
  await open(page, TOKEN_TASK);
  await type(page, 'SET k v EX 100');
  await page.clock.runFor(5000);
  await type(page, 'TTL k');
  await expect(lastReply(page)).toHaveText('(integer) 100');
  await button(page, 'Wait +1m').click();
  await expect(page.locator('.key-list .ttl')).toHaveText('TTL 40s');
  await button(page, 'Let the clock run').click();
  await expect(page.locator('.key-list .ttl')).toHaveText(/TTL 3\ds/);
});

test('switching the language or the theme keeps the lab, and is remembered', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await type(page, 'SET k 한글');
  const [worker] = page.workers();
  await button(page, 'Use the dark theme').click();
  await button(page, '한국어').click();
  await expect(page.locator('h1')).toHaveText(/[가-힣]/);
  await expect(transcript(page)).toContainText('SET k 한글');
  expect(page.workers()[0]).toBe(worker);
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ko');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('the keyboard gets into the terminal and out again', async ({ page }) => {
  await open(page, TOKEN_TASK);
  await button(page, 'Check').focus();
  await page.keyboard.press('Control+`');
  await expect(terminal(page)).toBeFocused();
  await page.keyboard.press('Control+`');
  await expect(button(page, 'Check')).toBeFocused();
  await page.keyboard.press('Control+`');
  await page.keyboard.type('MSET a 1 b 2\n');
  await settle(page);
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Filter keys')).toBeFocused();
  await page.locator('.key-list button').last().focus();
  await page.keyboard.press('ArrowUp');
  await expect(page.locator('.value-head strong')).toHaveText('a');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true });

  test('a native field takes the commands, and nothing scrolls sideways', async ({ page }) => {
    await open(page, TOKEN_TASK);
    await expect(page.locator('.xterm')).toHaveCount(0);
    await expect(page.locator('.dock')).toBeInViewport();
    await page.getByLabel('Terminal, client 1').fill(TOKEN_ANSWER);
    await button(page, 'Send').tap();
    await expect(lastReply(page)).toBeInViewport();
    await expect(passedHeading(page)).toBeInViewport();
    await button(page, 'Keys').tap();
    await expect(page.locator('.picture-text')).toHaveText('user:42');
    for (const hash of [TOKEN_TASK, '#/', '#/playground', '#/glossary', '#/progress']) {
      await page.goto(hash);
      await expect(page.locator('h1')).toBeAttached();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), hash).toBe(360);
    }

    await open(page, '#/lesson/sentinel-failover');
    await type(page, ':kill 7001', ':nodes');
    const heightOf = async (selector: string) => (await page.locator(selector).last().boundingBox())!.height;
    expect(await heightOf('.workbench .banner')).toBeLessThan(45);
    // A heading and six nodes, a line each.
    expect(await heightOf('[data-kind="note"]')).toBeLessThan(8 * 16);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('the header shows each of its links whole', async ({ page }) => {
    await page.goto('#/');
    const links = page.getByRole('navigation', { name: 'Site' }).getByRole('link');
    await expect(links).toHaveText(['Playground', 'Glossary', 'Progress']);
    for (const width of [390, 360, 320]) {
      await page.setViewportSize({ width, height: 700 });
      const search = (await button(page, 'Search').boundingBox())!;
      for (const link of await links.all()) {
        const box = (await link.boundingBox())!;
        expect(box.x + box.width, `at ${width} px`).toBeLessThanOrEqual(search.x);
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
});
