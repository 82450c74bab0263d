import { Lab } from '../../src/lab/lab.ts';
import { ENGINE_VERSION, playgroundScenario } from '../../src/lab/scenario.ts';
import { plainText } from '../../src/repl/render.ts';
import { STARTERS } from '../../src/ui/playground/starters.ts';
import { encodeShared } from '../../src/ui/storage/share-link.ts';
import {
  button,
  expect,
  exportProgress,
  lastReply,
  open,
  paste,
  send,
  settle,
  terminal,
  test,
  transcript,
  type,
} from './app.ts';

const origin = { seed: 7, epochMs: 1_800_000_000_000, timeZone: 'Asia/Seoul' };

async function linkTo(lines: readonly string[]) {
  const log = { inputs: lines.map((line) => ({ atMs: 0, line })), endMs: 0 };
  return `#/playground/${await encodeShared({ engineVersion: ENGINE_VERSION, origin, log })}`;
}

const TELLING_LINES = [
  ':bulk 300 SADD crowd user:{random:1000}',
  'SPOP crowd 5',
  ':bulk 40 SET brief:{n} x PX {random:900}',
  'SET idle x',
  'XADD events * kind click',
  'GEOADD places 126.97 37.55 a 127.02 37.49 b',
  'GEODIST places a b',
  ':bulk 5000 PFADD seen {n}',
  'PFCOUNT seen',
  'INCRBYFLOAT price 10.1',
  ':client 2',
  'BLPOP jobs 2',
  ':client 1',
  ':wait 500ms',
  'DBSIZE',
  'RANDOMKEY',
  ':wait 1m',
  'OBJECT IDLETIME idle',
  'SCAN 0',
  'SRANDMEMBER crowd 3',
  'TIME',
];

for (const panel of ['open', 'closed']) {
  test(`one log gives the same output in Node and in the browser, with the key browser ${panel}`, async ({ page }) => {
    await open(page, '#/playground');
    if (panel === 'closed') await button(page, 'Keys').click();
    await expect(page.locator('.key-browser')).toHaveCount(panel === 'open' ? 1 : 0);
    await type(page, ...TELLING_LINES);
    const shown = await Promise.all(
      [1, 2].map((client) => transcript(page, client).locator('> div').allTextContents()),
    );
    const [draft] = JSON.parse(await exportProgress(page)).drafts;
    const { seed, epochMs, timeZone } = draft.origin;
    const { run } = await Lab.start(playgroundScenario(seed, epochMs, timeZone), draft.log);
    const replayed = [1, 2].map((client) =>
      run.outputs.filter((output) => output.client === client).map((output) => plainText(output, 'en')),
    );
    expect(draft.log.inputs).toHaveLength(TELLING_LINES.length);
    expect(shown).toEqual(replayed);
  });
}

test('the clock follows the wall clock, and stops while the tab is hidden', async ({ page }) => {
  await page.clock.install();
  await open(page, '#/playground');
  await expect(terminal(page)).toBeFocused();
  await type(page, 'SET brief v PX 300', 'SET long v EX 1000');
  await expect(page.locator('.key-name')).toHaveText(['long']);
  const hide = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await hide(true);
  await type(page, 'PEXPIRE long 5000');
  await page.clock.runFor(10_000);
  await type(page, 'TTL long');
  await expect(lastReply(page)).toHaveText('(integer) 5');
  await hide(false);
  await expect(page.locator('.key-name')).toHaveCount(0);
});

test('clients sit side by side, and lines after :client go to that client', async ({ page }) => {
  await open(page, '#/playground');
  await paste(page, [':client 2', 'BLPOP jobs 0']);
  await expect(page.locator('[data-client="2"] .client-state')).toHaveText('waiting');
  await expect(page.getByLabel('Terminal, client 2')).toBeFocused();
  await page.getByLabel('Terminal, client 1').focus();
  await page.keyboard.type('RPUSH jobs a\n');
  await expect(lastReply(page, 2)).toHaveText('1) "jobs" 2) "a"');
  await type(page, ':client 4');
  await expect(page.locator('.client:visible')).toHaveCount(4);
  await expect(button(page, 'Add a client')).toBeHidden();
});

test('every starter runs without an error', async ({ page }) => {
  await open(page, '#/playground');
  for (const { title } of STARTERS.standalone) await button(page, title.en).click();
  await settle(page);
  await expect(transcript(page).locator('[data-kind="echo"]').last()).toContainText(
    STARTERS.standalone.at(-1)!.lines.at(-1)!,
  );
  await expect(page.locator('[role="log"] [data-tone="problem"]')).toHaveCount(0);
});

test('a paste of 2,000 lines is run and saved in full', async ({ page }) => {
  await open(page, '#/playground');
  await paste(page, Array(2000).fill('INCR n'));
  await settle(page);
  await expect(lastReply(page)).toHaveText('(integer) 2000');
  await page.reload();
  await expect(page.locator('.picture-text')).toHaveText('2000');
});

test('a long input shows its progress, and cancelling it keeps the earlier work', async ({ page }) => {
  await open(page, '#/playground');
  await paste(page, ['SET kept 1', ':bulk 2000000 HSET user:{n} a {random:9} b {random:9}', 'SET behind 1']);
  await expect(page.locator('progress')).toHaveAttribute('value');
  await button(page, 'Cancel').click();
  await settle(page);
  await send(page, 'KEYS *');
  await expect(lastReply(page)).toHaveText('1) "kept"');
});

test('a share link shows its inputs, waits for Run and leaves saved work alone', async ({ page }) => {
  await open(page, '#/playground');
  await type(page, 'SET secret 1', ':reset', ':bulk 50 SADD s {n}', 'SPOP s');
  const popped = await lastReply(page).textContent();
  await button(page, 'Share').click();
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(/#\/playground\/1\./);
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Share')).toBeFocused();
  await type(page, 'SET mine 1');

  await page.goto(link);
  await expect(page.locator('.shared-inputs')).toHaveText(':bulk 50 SADD s {n}\nSPOP s');
  await expect.poll(() => page.workers().length).toBe(0);
  await button(page, 'Run').click();
  await expect(lastReply(page)).toHaveText(popped!);
  await type(page, 'FLUSHALL');
  await page.getByRole('link', { name: 'Playground', exact: true }).click();
  await expect(page.locator('.key-name')).toHaveText(['mine', 's']);
});

test('a link that was cut short gets a clear error', async ({ page }) => {
  await page.goto((await linkTo(['SET a 1'])).slice(0, -6));
  await expect(page.getByRole('alert')).toContainText('The link is damaged.');
});

test('a link that asks for too much work is stopped', async ({ page }) => {
  await page.goto(await linkTo([':bulk 200000 RPUSH l x', ...Array(500).fill('LPOS l y')]));
  await button(page, 'Run').click();
  await expect(page.locator('.paused')).toContainText('more work than a shared link is allowed');
});
