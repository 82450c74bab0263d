import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startServing } from '../support/serving.ts';
import { button, expect, open, passedHeading, paste, settle, test, transcript } from './app.ts';
import { serveSite } from './site.ts';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const STEP = '#/lesson/first-lesson/first-lesson-store';
const keydojo = (...args: string[]) => execFileSync(process.execPath, [BIN, ...args]);

test('a built course in Korean alone is all Korean, and keeps its work from a course beside it', async ({
  page,
}, info) => {
  for (const [name, lang, title] of [
    ['one', 'ko', '사내 캐시 교육'],
    ['two', 'en', 'Other'],
  ]) {
    keydojo('new', 'course', info.outputPath(name), '--lang', lang, '--title', title);
    keydojo('build', info.outputPath(name), '--out', info.outputPath('www', name));
  }
  const { server, url } = await serveSite(info.outputPath('www'));
  try {
    await page.goto(`${url}one/`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('사내 캐시 교육');
    await expect(page).toHaveTitle('사내 캐시 교육');
    await expect(page.locator('.site-header')).not.toContainText(/English|한국어|Keydojo/);
    await button(page, '검색').click();
    await page.getByRole('dialog').getByRole('textbox').fill('로그인');
    await page.getByRole('dialog').getByText('키에 수명 주기').click();
    await settle(page);
    await paste(page, ['SET code:42 481516 EX 60']);
    await expect(page.getByRole('heading', { name: '통과', exact: false })).toBeVisible();
    await page.getByRole('link', { name: '내 진도' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: /내보내기/ }).click(),
    ]);

    await open(page, `${url}two/${STEP}`);
    await expect(transcript(page)).not.toContainText('481516');
    await expect(passedHeading(page)).toHaveCount(0);
    await page.getByRole('link', { name: 'Progress' }).click();
    await page
      .locator('input[type=file][accept*=json]')
      .first()
      .setInputFiles(await download.path());
    await expect(page.getByText(/belongs to another course, “one-.*Nothing was changed/)).toBeVisible();
  } finally {
    server.close().closeAllConnections();
  }
});

test('the preview follows a save, keeps the place, and shows problems over the last good version', async ({
  page,
}, info) => {
  const folder = info.outputPath('course');
  keydojo('new', 'course', folder, '--lang', 'en');
  const file = `${folder}/first-lesson/en.md`;
  const text = readFileSync(file, 'utf8').replace('`EX` gives', `${'A paragraph.\n\n'.repeat(30)}$&`);
  writeFileSync(file, text);
  const preview = await startServing(BIN, ['preview'], folder);
  const [pane, problems] = [page.locator('.reading-scroll'), page.locator('#preview-problems')];
  try {
    await open(page, preview.url + STEP);
    await paste(page, ['SET draft kept']);
    await expect(transcript(page)).toContainText('OK');
    await settle(page);
    await pane.evaluate((element) => element.scrollTo(0, 300));

    writeFileSync(file, text.replace('## Give', '# Give'));
    await expect(problems).toContainText('first-lesson/en.md:6: start each step');
    await expect(pane).toContainText('Give a key a lifetime');
    expect(preview.output()).toContain('first-lesson/en.md:6: start each step');

    writeFileSync(file, text.replace('## Give', '## Grant').replace('(nil)', 'nil'));
    await expect(pane).toContainText('Grant a key a lifetime');
    await expect(transcript(page)).toContainText('SET draft kept');
    await expect.poll(() => pane.evaluate((element) => element.scrollTop)).toBe(300);
    await expect(problems).toContainText('the transcript says');

    writeFileSync(file, text);
    await expect(pane).toContainText('Give a key a lifetime');
    await expect(problems).toBeHidden();
  } finally {
    await preview.stop();
  }
});
