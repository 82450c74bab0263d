import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { serveSite } from './site.ts';

export { expect };

/** Runs against the built site, and fails on any error that a page leaves uncaught. */
export const test = base.extend<object, { siteUrl: string }>({
  siteUrl: [
    async ({ browserName: _ }, use) => {
      const { server, url } = await serveSite();
      await use(url);
      server.close().closeAllConnections();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ siteUrl }, use) => use(siteUrl),
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('weberror', (event) => errors.push(event.error().message));
    await use(context);
    expect(errors.filter((message) => !message.includes(PLANTED_FAULT))).toEqual([]);
  },
});

export const PLANTED_FAULT = 'planted by the test';
export const TOKEN_TASK = '#/lesson/expiry/token-with-ttl';
export const TOKEN_ANSWER = 'SET token:9f2c user:42 EX 1800';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const transcript = (page: Page, client = 1) => page.locator(`[data-client="${client}"] [role="log"]`);
export const lastReply = (page: Page, client = 1) => transcript(page, client).locator('[data-kind="reply"]').last();
export const terminal = (page: Page) => page.locator('[data-current="true"] textarea');
export const passedHeading = (page: Page) => page.getByRole('heading', { name: 'Passed', exact: true });

/** `expect` looks ever more rarely, and over a whole course that adds up to minutes. */
export async function appears(page: Page, selector: string) {
  await page.waitForFunction((each) => document.querySelector(each), selector, { polling: 30, timeout: 90_000 });
}

/** Waits until every input has been run and saved. */
export const settle = (page: Page) => appears(page, '.bench-activity[data-busy="false"]');

export async function open(page: Page, hash: string) {
  await page.goto(hash);
  await settle(page);
}

function pasteInto(field: Locator, text: string) {
  return field.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Pastes lines into the current terminal, without waiting for them. */
export async function paste(page: Page, lines: readonly string[]) {
  await terminal(page).focus();
  await pasteInto(terminal(page), `${lines.join('\n')}\n`);
}

export const editor = (page: Page) => page.getByRole('textbox', { name: /^(app\.ts|redis\.conf)/ });
export const editorText = (page: Page) => page.locator('.monaco-editor .view-lines').first();

/** Pastes over all that Monaco holds. */
export async function replaceFile(page: Page, text: string) {
  await editor(page).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await pasteInto(editor(page), text);
}

export async function send(page: Page, line: string) {
  await terminal(page).focus();
  await page.keyboard.insertText(line);
  await page.keyboard.press('Enter');
}

export async function type(page: Page, ...lines: string[]) {
  for (const line of lines) {
    await send(page, line);
    await settle(page);
  }
}

/** The lab's worker starts before the grader's. */
export async function crashLab(page: Page) {
  await page.workers()[0]!.evaluate((message) => {
    setTimeout(() => {
      throw new Error(message);
    });
  }, PLANTED_FAULT);
}

export async function exportProgress(page: Page) {
  await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: 'Progress' }).click();
  const download = page.waitForEvent('download');
  await button(page, 'Export').click();
  return Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
}

export async function importProgress(page: Page, text: string) {
  await page.goto('#/progress');
  await page
    .locator('input[type="file"]')
    .setInputFiles({ name: 'p.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

export async function expectAccessible(page: Page, what: string) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
      ),
      what,
    )
    .toEqual([]);
}
