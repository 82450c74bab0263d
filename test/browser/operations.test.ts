import type { Page } from '@playwright/test';
import {
  button,
  editorText,
  expect,
  expectAccessible,
  lastReply,
  open,
  passedHeading,
  replaceFile,
  settle,
  test,
  transcript,
  type,
} from './app.ts';
import { CONF_STEP, DRILL_STEP, openSample } from './sample-steps.ts';

const chart = (page: Page, id: string) => page.locator(`[data-chart="${id}"]`);

async function expectAccessibleInBothThemes(page: Page, what: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectAccessible(page, `${what}, ${colorScheme}`);
  }
}

test('a second run is charted against the first, with only the charts that have something to say', async ({ page }) => {
  await open(page, '#/playground');
  await button(page, 'Traffic').click();
  await page.getByLabel('Workload').selectOption('cache');
  await button(page, 'Run cache').click();
  await expect(transcript(page)).toContainText(':traffic cache');
  const reads = await chart(page, 'database').locator('b').innerText();
  expect(Number(reads.replace(',', ''))).toBeGreaterThan(1000);
  await button(page, 'Run cache').click();
  await expect(chart(page, 'database')).toContainText(`0 (was ${reads})`);
  await expect(chart(page, 'hits').locator('b')).toHaveText('100%');
  await expect(chart(page, 'database').getByRole('img')).toHaveAccessibleName(
    /highest 0\/s.*Previous run: highest [1-9]/,
  );
  await expect(page.locator('.chart strong')).toHaveText(['Database reads', 'Latency', 'Hit ratio']);
  await expectAccessibleInBothThemes(page, 'charts');
});

test('with a million keys and traffic, loading shows progress and KEYS shows on the dashboard', async ({ page }) => {
  await open(page, '#/playground');
  await button(page, 'Traffic').click();
  await button(page, '+1M keys').click();
  await expect(page.locator('.working progress')).toBeVisible();
  await settle(page);
  await type(page, ':traffic start timeout=50ms GET item:{key}', ':wait 1s', 'KEYS none*', ':wait 1s');
  await expect(page.locator('.traffic-key')).toContainText('KEYS none*');
  await expect(page.locator('.thread code')).toHaveText('KEYS none*');
  await expect(chart(page, 'failures')).toContainText(/timeouts [1-9]/);
  await expect(chart(page, 'memory')).toContainText(/used \d+.* MB.*RSS/);
  await button(page, 'Stop custom').click();
  await expect(transcript(page)).toContainText(':traffic stop custom');
});

test('a server that is down says so, and can be restarted', async ({ page }) => {
  await open(page, '#/playground');
  await type(page, ':kill');
  await expect(page.getByRole('alert')).toContainText('Redis is down');
  await button(page, 'Restart').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await type(page, 'PING');
  await expect(lastReply(page)).toHaveText('PONG');
});

test('a drill hides its cause, is solved and debriefed, and keeps each variation’s work', async ({ page }) => {
  await openSample(page, DRILL_STEP);
  await expect(page.locator('.health')).toContainText(/[1-9]\d* failed/);
  await expect(page.locator('.thread')).toContainText('slow command');
  await expect(page.locator('.workbench')).not.toContainText('KEYS');
  await page.getByLabel('No memory').click();
  await settle(page);
  await button(page, 'Check').click();
  await expect(page.locator('.reason')).toHaveText('Memory is flat.');
  await type(page, 'ACL SETUSER report -keys', ':wait 4s');
  await page.getByLabel('A slow command').click();
  await expect(passedHeading(page)).toBeVisible();
  await expect(page.locator('.timeline')).toContainText(/KEYS none\*.*Requests fail.*You: ACL SETUSER report -keys/);
  await expectAccessibleInBothThemes(page, 'a drill');

  await button(page, 'Try another variation').click();
  await expect(page.locator('.variation')).toContainText('2 of 2');
  await type(page, 'ACL USERS');
  await page.reload();
  await expect(transcript(page)).toContainText(/^[^"]*ACL USERS.*"export"/s);
  await expect(page.locator('.timeline, .notice')).toHaveCount(0);
  await button(page, 'Try another variation').click();
  await expect(transcript(page)).toContainText('ACL SETUSER report -keys');
});

test('a bad redis.conf stops the start and is marked, and the editor follows CONFIG REWRITE', async ({ page }) => {
  await openSample(page, CONF_STEP);
  await expect(page.locator('.server-log')).toContainText('Ready to accept connections');
  await replaceFile(page, '# Mine\nappendonly maybe\n');
  await button(page, /^Save and restart/).click();
  await expect(page.locator('.server-log')).toContainText('at line 2');
  await expect(page.locator('.marked-problem')).toHaveCount(1);
  await expect(page.locator('.workbench').getByRole('alert')).toContainText('Redis is down');
  await expectAccessibleInBothThemes(page, 'redis.conf');

  await replaceFile(page, '# Mine\nappendonly yes\n');
  await type(page, ':restart');
  await expect(passedHeading(page)).toBeVisible();
  await type(page, 'CONFIG SET maxclients 77', 'CONFIG REWRITE');
  await expect(editorText(page)).toContainText(/Mine.*maxclients\s77/);
  await type(page, ':undo');
  await expect(editorText(page)).not.toContainText('maxclients');
  await expect(editorText(page)).toContainText('Mine');
});
