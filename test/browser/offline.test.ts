import type { Page } from '@playwright/test';
import { FILE_LISTS } from '../../src/course/file-list.ts';
import {
  test as base,
  button,
  expect,
  expectAccessible,
  lastReply,
  open,
  passedHeading,
  replaceFile,
  TOKEN_ANSWER,
  TOKEN_TASK,
  transcript,
  type,
} from './app.ts';
import { edition, listed, startHost } from './offline-server.ts';
import { builtCourse } from './site.ts';

const test = base.extend<{ host: Awaited<ReturnType<typeof startHost>> }>({
  host: async ({ browserName: _ }, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(`${host.url}/a/`),
});

const allSaved = (page: Page) => page.getByText(/^All saved: \d+\.\d\sMB/);
const copies = (page: Page) => page.evaluate(() => caches.keys());
const workers = (page: Page) => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);
const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event('online')));

async function visit(page: Page, address: string) {
  await page.goto('about:blank');
  await page.goto(address);
}

async function save(page: Page, folder = '') {
  await visit(page, `${folder}#/progress`);
  await button(page, 'Save for offline').click();
  await expect(allSaved(page)).toBeVisible();
}

test('once saved, and with the server gone, a reload passes exercises and runs Lua, SQL, a cluster and search', async ({
  page,
  host,
}) => {
  await page.goto('#/progress');
  await expect(page.getByText(/It takes \d+\.\d\sMB/)).toBeVisible();
  expect(host.asked.length).toBeLessThan(30);
  expect(await workers(page)).toBe(0);
  const devtools = await page.context().newCDPSession(page);
  const { manifest } = await devtools.send('Page.getAppManifest');
  expect(manifest).toMatchObject({ name: builtCourse().index.name.en, scope: `${host.url}/a/`, id: `${host.url}/a/` });
  for (const { url } of manifest.icons!) expect((await fetch(url)).headers.get('content-type')).toBe('image/png');
  await button(page, 'Save for offline').click();
  await expect(allSaved(page)).toBeVisible();
  await expectAccessible(page, 'saved');
  host.stop();

  await page.reload();
  await expect(allSaved(page)).toBeVisible();
  await open(page, TOKEN_TASK);
  await type(page, TOKEN_ANSWER);
  await expect(passedHeading(page)).toBeVisible();
  await type(page, 'EVAL "return 6 * 7" 0');
  await expect(lastReply(page)).toHaveText('(integer) 42');

  const { steps } = builtCourse().lessons.find(({ id }) => id === 'look-aside')!;
  const { exercise } = steps.find((step) => step.exercise.id === 'look-aside')!;
  await visit(page, 'index.html#/lesson/look-aside/look-aside');
  await replaceFile(page, (exercise as { solution: string }).solution);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(passedHeading(page)).toBeVisible();
  // Only the exercise's database could have let its solution pass.
  expect((exercise as { solution: string }).solution).toMatch(/SELECT/);

  await visit(page, 'about:blank');
  await open(page, '#/playground/cluster');
  await type(page, 'CLUSTER INFO');
  await expect(lastReply(page)).toContainText('cluster_state:ok');
  await button(page, '한국어').click();
  await button(page, '검색').click();
  await page.getByLabel('레슨과 명령 검색').fill('만료');
  await expect(page.locator('.results a[href*="/expiry/"]').first()).toBeVisible();
});

test('a save refuses a wrong file, and later fetches only what it still lacks', async ({ page, host }) => {
  const files = edition();
  const late = 'course/lessons/hashes.en.json';
  host.sites.set('/a/', new Map(files).set(late, '<h1>Not found</h1>'));
  await page.goto('#/progress');
  await button(page, 'Save for offline').click();
  await expect(page.getByRole('alert')).toContainText(`another version of ${late}`);
  host.stop();
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert')).toContainText('Saving stopped');
  host.sites.set('/a/', files);
  host.asked.length = 0;
  await host.start();
  await page.reload();
  await expect(allSaved(page)).toBeVisible();
  expect(host.asked).toContain(late);
  expect(host.asked.filter((name) => name.startsWith('assets/'))).toEqual([]);
});

test('an update leaves an open tab its own files, and the old copy stays until the new one is whole', async ({
  page,
  context,
  host,
}) => {
  host.sites.set('/a/', edition({ version: 'first' }));
  await save(page);
  await open(page, TOKEN_TASK);
  await type(page, 'SET kept yes');

  const next = edition({ version: 'second', app: 'next' });
  host.sites.set('/a/', new Map([...next].filter(([name]) => !name.includes('hashes.en'))));
  await page.getByRole('link', { name: 'Progress' }).click();
  await comeBack(page);
  await expect(page.getByText('A new version is ready.')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('saved before still works');
  host.stop();
  const other = await context.newPage();
  await other.goto('#/');
  await expect(other).toHaveTitle(/first/);
  await other.close();

  host.sites.set('/a/', next);
  await host.start();
  await button(page, 'Resume').click();
  await expect(allSaved(page)).toBeVisible();
  await open(page, TOKEN_TASK);
  await type(page, 'GEOADD places 127 37.5 seoul');
  await expect(lastReply(page)).toHaveText('(integer) 1');
  expect(await copies(page)).toHaveLength(2);

  host.stop();
  await button(page, 'Reload').click();
  await expect(page.locator('script[src$=".next.js"]')).toBeAttached();
  await expect(transcript(page)).toContainText('SET kept yes');
  await host.start();
  await comeBack(page);
  await expect.poll(() => copies(page)).toEqual([expect.stringContaining('second')]);
});

test('a tab of a site that was not saved refuses the lessons of a newer version, and offers the reload', async ({
  page,
  host,
}) => {
  await page.goto('#/');
  await expect(page.locator('h1')).toBeVisible();
  host.sites.set('/a/', edition({ version: 'second' }));
  await page.goto(TOKEN_TASK);
  await expect(page.getByRole('alert')).toContainText('the course has been updated');
  await page.getByRole('status').getByRole('button', { name: 'Reload' }).click();
  await expect(page.locator('.key-browser')).toBeVisible();
});

test('courses stay apart, side by side and in turn at one address, and a preview is never saved', async ({
  page,
  host,
}) => {
  host.sites.set('/a/', edition({ version: 'outer' }));
  host.sites.set('/a/b/', edition({ version: 'inner', id: 'inner' }));
  await save(page);
  await save(page, 'b/');

  const draft = edition({ version: 'draft' });
  draft.set('index.html', `${draft.get('index.html')}<script src="preview.js"></script>`);
  host.sites.set('/a/', draft);
  await visit(page, '#/');
  await expect(page).toHaveTitle(/draft/);
  await page.goto('#/progress');
  await expect(page.getByText('A preview cannot be saved')).toBeVisible();
  host.sites.set('/a/', edition({ version: 'later', id: 'later' }));
  await visit(page, '#/');
  await expect(page).toHaveTitle(/later/);
  await page.goto('#/progress');
  await expect(page.getByText('It replaces the other course')).toBeVisible();

  host.silent = true;
  await visit(page, '#/');
  await expect(page).toHaveTitle(/outer/);
  host.stop();
  await page.goto('#/progress');
  await button(page, 'Remove').click();
  await expect(button(page, 'Save for offline')).toBeVisible();
  expect(await copies(page)).toEqual([expect.stringContaining('inner')]);
  expect(await workers(page)).toBe(1);
  await visit(page, 'b/#/');
  await expect(page).toHaveTitle(/inner/);

  await host.start();
  host.silent = false;
  await save(page);
  await button(page, 'Remove').click();
  await button(page, 'Save for offline').click();
  await expect(allSaved(page)).toBeVisible();
  host.stop();
  await visit(page, '#/');
  await expect(page).toHaveTitle(/later/);
});

test('the docs sandbox registers and saves nothing', async ({ page, host }) => {
  await page.goto('embed.html');
  await expect(page.locator('#sandbox > *').first()).toBeVisible();
  expect([await workers(page), await copies(page)]).toEqual([0, []]);
  expect(host.asked).not.toContain(listed(FILE_LISTS.app).of);
});

test('on plain http the page says that saving takes https', async ({ page, siteUrl }) => {
  await page.goto(`${siteUrl}#/progress`);
  await expect(page.getByText('This address is plain http')).toBeVisible();
  await expect(button(page, 'Save for offline')).toHaveCount(0);
});
