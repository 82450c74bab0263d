import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  button,
  crashLab,
  expect,
  expectAccessible,
  lastReply,
  open,
  passedHeading,
  send,
  TOKEN_ANSWER,
  TOKEN_TASK,
  test,
  type,
} from './app.ts';
import { openSample, SAMPLE_STEPS } from './sample-steps.ts';
import { builtCourse, SITE, SUB_PATH } from './site.ts';

const BUDGET_BYTES = 300_000;

for (const hash of ['#/playground', `#/lesson/${builtCourse().lessons[0]!.id}`]) {
  test(`${hash} answers its first command within 300 kB, all from its own site, with no editor, sandbox or charts`, async ({
    page,
    context,
    siteUrl,
  }) => {
    const urls = new Set<string>();
    context.on('request', (request) => urls.add(request.url()));
    await open(page, hash);
    await expect(page.locator('.key-browser')).toBeVisible();
    await send(page, 'SET greeting hello');
    await expect(lastReply(page)).toHaveText('OK');
    const fetched = [...urls].filter((url) => !url.startsWith('data:'));
    expect(fetched.filter((url) => !url.startsWith(siteUrl))).toEqual([]);
    const files = fetched.map((url) => new URL(url).pathname.slice(SUB_PATH.length) || 'index.html');
    // The engine is fetched by a worker, whose requests must be among those counted.
    expect(files.join()).toContain('lab-host');
    expect(
      files.filter((file) => /monaco|\.worker|\.wasm|fleet|traffic-panel|\/(dump|migrate|saver)-/.test(file)),
    ).toEqual([]);
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(SITE, file))).length, 0);
    console.log(`${hash}: ${(bytes / 1000).toFixed(1)} kB gzip in ${files.length} files`);
    expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
  });
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test('axe finds nothing serious on the plain pages', async ({ page }) => {
      for (const hash of ['#/', '#/glossary', '#/progress', '#/nowhere', '#/playground/1.broken']) {
        await page.goto('about:blank');
        await page.goto(hash);
        await expect(page.locator(hash === '#/glossary' ? 'dt, .lead + p' : 'h1').first()).toBeVisible();
        await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
        await expectAccessible(page, hash);
      }
      await button(page, 'Search').click();
      await page.getByLabel('Search lessons and commands').fill('expire');
      await expect(page.locator('.results a').first()).toBeVisible();
      await expectAccessible(page, 'search');
    });

    test('axe finds nothing serious in a lesson', async ({ page }) => {
      await open(page, TOKEN_TASK);
      await expectAccessible(page, 'the start');
      await type(page, 'SET token:9f2c user:42');
      for (const name of [/^Hint/, 'Show solution', 'Check']) await button(page, name).click();
      await expect(page.locator('.mistake')).toBeVisible();
      await expectAccessible(page, 'a failure');
      await type(page, ':undo', TOKEN_ANSWER);
      await expect(passedHeading(page)).toBeVisible();
      await expectAccessible(page, 'a pass');
      for (const [name, step] of Object.entries(SAMPLE_STEPS)) {
        await openSample(page, step);
        await button(page, 'Check').focus();
        await expectAccessible(page, name);
      }
    });

    test('axe finds nothing serious in the playground', async ({ page }) => {
      await open(page, '#/playground');
      for (const name of ['Job queue', 'Expiring session', 'Leaderboard']) await button(page, name).click();
      await expect(page.locator('.picture-ranking')).toBeVisible();
      await expectAccessible(page, 'two clients');
      await button(page, 'Share').click();
      await expect(page.getByLabel('Link', { exact: true })).toHaveValue(/playground/);
      const link = await page.getByLabel('Link', { exact: true }).inputValue();
      await expectAccessible(page, 'sharing');
      await crashLab(page);
      await page.keyboard.press('Escape');
      await expect(page.locator('.paused')).toBeVisible();
      await expectAccessible(page, 'paused');
      await page.goto(link);
      await expect(page.locator('.shared-inputs')).toBeVisible();
      await expectAccessible(page, 'a shared lab');
    });
  });
}

test('search finds a command with its usage, and opens a lesson by keyboard', async ({ page }) => {
  await page.goto('#/');
  await expect(page.locator('h1')).toBeVisible();
  let letLoad = () => {};
  const held = new Promise<void>((resolve) => {
    letLoad = resolve;
  });
  await page.route(/\/search-[^/]*\.js$/, (route) => held.then(() => route.continue()));
  await page.keyboard.press('Control+k');
  await page.keyboard.type('zadd');
  await expect(page.getByLabel('Search lessons and commands')).toHaveValue('zadd');
  letLoad();
  await expect(page.locator('.results pre').first()).toContainText('ZADD key');
  await page.getByLabel('Search lessons and commands').fill('영원히 사는 토큰');
  await expect(page.locator('.results a').first()).toContainText('만료');
  await page.getByLabel('Search lessons and commands').fill('token that never dies');
  await expect(page.locator('.results a').first()).toContainText('Expiry');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/lesson\/expiry/);
  await expect(page.locator('h1')).toBeFocused();

  // Enter does not wait for the results either.
  await page.keyboard.press('Control+k');
  await page.keyboard.insertText('Lua scripts');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/lesson\/lua/);
});

test('an unknown page, lesson or step is reported as not found', async ({ page }) => {
  for (const hash of ['#/nowhere', '#/lesson/nothing', '#/lesson/expiry/nothing']) {
    await page.goto('about:blank');
    await page.goto(hash);
    await expect(page.locator('h1')).toHaveText('There is no such page');
  }
});

test('a lesson that cannot be fetched says so', async ({ page }) => {
  await page.route('**/course/lessons/**', (route) => route.fulfill({ status: 503 }));
  await page.goto(TOKEN_TASK);
  await expect(page.getByRole('alert')).toContainText('HTTP 503');
});

test.describe('in a Korean browser', () => {
  test.use({ locale: 'ko-KR' });

  test('the site starts in Korean, and search works in it', async ({ page }) => {
    await page.goto('#/');
    await expect(page.locator('html')).toHaveAttribute('lang', 'ko');
    await expect(page.locator('h1')).toHaveCSS('word-break', 'keep-all');
    await button(page, '검색').click();
    await page.getByLabel('레슨과 명령 검색').fill('만료');
    await expect(page.locator('.results a[href*="/expiry/"]').first()).toBeVisible();
  });
});

test('the glossary shows commands as code, without their backticks', async ({ page }) => {
  await page.goto('#/glossary');
  await expect(page.locator('dd code').first()).toBeVisible();
  await expect(page.locator('.glossary')).not.toContainText('`');
});
