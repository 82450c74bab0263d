import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  button,
  expect,
  expectAccessible,
  importProgress,
  lastReply,
  open,
  paste,
  settle,
  test,
  transcript,
  type,
} from './app.ts';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
const node = (page: Page, port: number) => page.locator(`.node[data-port="${port}"]`);
const masters = (page: Page) => page.locator('.node[data-look="master"]');
const events = (page: Page) => page.getByRole('region', { name: 'Events', exact: true });

async function openPaused(page: Page, topology: string) {
  await open(page, `#/playground/${topology}`);
  await button(page, 'Pause the clock').click();
}

test('a question about several nodes opens with their pictures, or the one that it names', async ({ page }) => {
  await open(page, '#/lesson/sentinel-failover/follow-the-vote');
  await expect(node(page, 7004)).toBeVisible();
  await expect(events(page)).toBeVisible();
  await page.goto('#/lesson/resharding/in-mid-move');
  await expect(page.getByRole('region', { name: 'Slots', exact: true })).toContainText('1716');
});

test('a click kills the master, Sentinel replaces it, and a rewind opens another path', async ({ page }) => {
  await openPaused(page, 'sentinel');
  await node(page, 7001).click();
  await button(page, 'Kill 7001').click();
  await expect(transcript(page)).toContainText(':kill 7001');
  await expect(node(page, 7001)).toHaveAccessibleName(/^7001 dead/);
  await button(page, 'Next event').click();
  await expect(events(page)).toContainText('suspects that 7001 is down');
  // Long enough for a second election, should the first one split.
  await type(page, ':wait 3m');
  await expect(events(page)).toContainText('+switch-master mymaster');
  await expect(masters(page)).toHaveAccessibleName(/^700[23] master, 1 replica/);
  await expectAccessible(page, 'topology and timeline');

  await button(page, 'Rewind to: 7001 is killed').click();
  await expect(masters(page)).toHaveCount(0);
  await button(page, 'Undo the rewind').click();
  await expect(masters(page)).toHaveCount(1);
  await button(page, 'Rewind to: 7001 is killed').click();
  await node(page, 7001).press('r');
  await button(page, 'Wait +10s').click();
  await expect(events(page)).toContainText('7001 starts');
  await expect(masters(page)).toHaveAccessibleName(/^7001 master, 2 replicas/);
  await expect(events(page)).not.toContainText('+switch-master');
});

test('a cut link changes one node’s view, and outlives a reload and a share link', async ({ page }) => {
  await openPaused(page, 'sentinel');
  await button(page, 'Cut the link 7001–7004').click();
  await button(page, 'Wait +10s').click();
  await expect(node(page, 7001)).toHaveAccessibleName(/sdown to 7004/);
  await page.getByLabel('Point of view').selectOption('7005');
  await expect(node(page, 7001)).not.toHaveAccessibleName(/sdown/);
  await settle(page);
  await page.reload();
  await expect(button(page, 'Heal the link 7001–7004 (cut)')).toBeVisible();
  await button(page, 'Share').click();
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(/#\/playground\/2\./);
  await page.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await button(page, 'Run').click();
  await button(page, 'Heal the link 7001–7004 (cut)').click();
  await expect(button(page, 'Cut the link 7001–7004')).toBeVisible();
  await paste(page, [':partition 7001', ':wait 3m']);
  await expect(page.locator('.headline')).toHaveText(/^2 masters at once: 7001, 700[23]$/);
});

test('each playground keeps its own work, and the slots show a key’s way', async ({ page }) => {
  await importProgress(page, fixture('progress-v1-topologies.json'));
  await expect(page.getByText('2 pieces of saved work')).toBeVisible();
  await open(page, '#/playground');
  await expect(transcript(page)).toContainText('SET where standalone');
  await page.getByRole('link', { name: 'Cluster', exact: true }).click();
  await expect(transcript(page)).toContainText('SET where cluster');
  await page.locator('.bench-bar').getByRole('button', { name: 'Slots' }).click();
  await type(page, 'SET {123456789}:cart 3');
  await expect(page.locator('.way dd')).toHaveText(['123456789', '12739', '12739', '7003']);
  await page.getByLabel('Key', { exact: true }).fill('foo');
  await expect(page.locator('.way dd')).toHaveText(['whole key', '44950', '12182', '7003']);
  await type(page, 'CLUSTER DELSLOTS 12182');
  await expect(page.getByRole('row', { name: /^nobody 12182 1/ })).toBeVisible();
  await expectAccessible(page, 'slots');

  await page.locator('.bench-bar').getByRole('button', { name: 'Keys' }).click();
  await page.getByLabel('Keys of').selectOption('7006');
  await expect(page.locator('.key-list')).toContainText('{123456789}:cart');
  await page.getByLabel('Keys of').selectOption('7001');
  await expect(page.locator('.key-list')).not.toContainText('{123456789}:cart');
  await page.getByRole('link', { name: 'Standalone' }).click();
  await expect(transcript(page)).toContainText('SET where standalone');
  await type(page, 'GET where');
  await expect(lastReply(page)).toHaveText('"standalone"');
});

test('an unattended clock pauses, and says why', async ({ page }) => {
  await page.clock.install();
  await open(page, '#/playground/replicated');
  await page.getByLabel('Speed').selectOption('20');
  await expect(async () => {
    await page.clock.fastForward(1000);
    expect(await page.getByText('The clock paused after 5 minutes').count()).toBe(1);
  }).toPass({ intervals: [20] });
  await expect(button(page, 'Let the clock run')).toBeVisible();
});
