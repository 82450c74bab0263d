import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import { test as base, expect } from './app.ts';

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}

interface Options {
  readonly query?: string;
  readonly allowFrames?: boolean;
}

/** `host` opens a page of another site, whose policy allows nothing but the two documented directives. */
export const test = base.extend<{ host(body: string, options?: Options): Promise<void> }>({
  host: async ({ page, siteUrl }, use) => {
    const { origin } = new URL(siteUrl);
    let current = { html: '', policy: '' };
    const { url, close } = await serve((request, response) => {
      if (request.url !== '/') return response.writeHead(204).end();
      const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': current.policy };
      response.writeHead(200, headers).end(current.html);
    });
    await page.addInitScript(recordEvents);
    await use(async (body, { query = '', allowFrames = true } = {}) => {
      const frames = allowFrames ? `frame-src ${origin};` : '';
      current = {
        policy: `default-src 'none'; script-src ${origin}; ${frames} require-trusted-types-for 'script'`,
        html: `<!doctype html><html lang="en"><title>Docs</title><script src="${siteUrl}embed.js${query}"></script><body>${body}`,
      };
      await page.goto(url);
    });
    close();
  },
});

function recordEvents() {
  const heard: unknown[] = [];
  Object.assign(window, { heard });
  for (const type of ['run', 'reset', 'reply', 'passed', 'securitypolicyviolation'])
    addEventListener(type, (event) => heard.push([type, (event.target as Element).id, (event as CustomEvent).detail]));
}

export const heard = (page: Page) => page.evaluate('heard') as Promise<[type: string, id: string, detail: unknown][]>;

export const sandbox = (attributes: string, text: string) =>
  `<keydojo-sandbox ${attributes}><pre><code>${text}</code></pre></keydojo-sandbox>`;

export const frameOf = (page: Page, id: string) => page.locator(`#${id} iframe`).contentFrame();
export const replies = (frame: FrameLocator | Page) => frame.locator('.output[data-kind="reply"]');

/** The button's own `click`, since a frame that has only just been shown may still be moving. */
export async function press(frame: FrameLocator | Page, name: string) {
  const button = frame.getByRole('button', { name, exact: true });
  await expect(button).not.toHaveAttribute('aria-disabled', 'true');
  await button.dispatchEvent('click');
}

export async function typeInto(frame: FrameLocator | Page, line: string) {
  const field = frame.getByRole('textbox', { name: 'Redis command' });
  await field.fill(line);
  await field.press('Enter');
}

export const run = (element: Locator) =>
  element.evaluate(async (each: HTMLElementTagNameMap['keydojo-sandbox']) =>
    (await each.run()).map(({ text }) => text),
  );
