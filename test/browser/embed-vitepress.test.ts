import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import sirv from 'sirv';
import { copyAssets } from '../../src/cli/embed-assets.ts';
import { expect, test } from './app.ts';
import { press, replies, serve, typeInto } from './host-page.ts';
import { SITE } from './site.ts';

const inRepository = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

test('a VitePress site that hosts the files itself survives navigation, and its theme switch is followed', async ({
  page,
}) => {
  const root = mkdtempSync(path.join(tmpdir(), 'keydojo-vitepress-'));
  cpSync(inRepository('test/fixtures/docs-site'), root, { recursive: true });
  symlinkSync(inRepository('node_modules'), path.join(root, 'node_modules'), 'junction');
  cpSync(inRepository('package.json'), path.join(root, 'package.json'));
  copyAssets(path.join(root, 'public/keydojo'), {}, SITE);
  expect(existsSync(path.join(root, 'public/keydojo/course'))).toBe(false);
  await promisify(execFile)(process.execPath, [inRepository('node_modules/vitepress/bin/vitepress.js'), 'build', root]);
  const { url, close } = await serve(sirv(path.join(root, '.vitepress/dist')));
  const complaints: string[] = [];
  page.on('console', (message) => /hydration/i.test(message.text()) && complaints.push(message.text()));
  page.on(
    'response',
    (response) => response.url().includes('keydojo') && !response.ok() && complaints.push(response.url()),
  );
  const frame = (at: number) => page.locator('iframe').nth(at).contentFrame();
  try {
    await page.goto(url);
    await expect(page.locator('iframe')).toHaveCount(2);
    await press(frame(1), 'Run');
    await expect(replies(frame(1))).toHaveText('(integer) 11');
    await expect(replies(frame(0))).toHaveText('(integer) 1');

    await expect(frame(0).locator('html')).toHaveAttribute('data-theme', 'light');
    await page.getByRole('switch').first().click();
    await expect(frame(0).locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect(replies(frame(1))).toHaveText('(integer) 11');

    await page.evaluate('window.neverReloaded = true');
    await page.getByRole('link', { name: 'Carts', exact: true }).click();
    await expect(page.getByRole('heading', { name: 'Carts' })).toBeVisible();
    await expect.poll(() => page.workers().length).toBe(0);
    await expect(page.locator('iframe')).toHaveCount(2);
    await typeInto(frame(0), 'EVAL "return redis.call(\'HLEN\', KEYS[1])" 1 cart:1');
    await expect(replies(frame(0)).nth(2)).toHaveText('(integer) 2');
    await expect(frame(0).locator('.key-list')).toContainText('cart:1');
    await press(frame(1), 'Run');
    await expect(replies(frame(1))).toHaveText('(integer) 0');

    await page.goBack();
    await expect(frame(0).locator('.output')).toHaveText('(integer) 1');
    await press(frame(0), 'Run');
    await expect(replies(frame(0))).toHaveText('(integer) 1');
    expect(await page.evaluate('window.neverReloaded')).toBe(true);
    expect(complaints).toEqual([]);
  } finally {
    close();
    rmSync(root, { recursive: true });
  }
});
