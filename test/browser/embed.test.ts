import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, open, passedHeading, TOKEN_ANSWER, type } from './app.ts';
import { frameOf, heard, press, replies, run, sandbox, test, typeInto } from './host-page.ts';
import { SITE, SUB_PATH } from './site.ts';

const COUNTER = '127.0.0.1:6379> SET n 1\nOK\n127.0.0.1:6379> INCR n\n(integer) 99';
const FAR = '<br>'.repeat(150);

const gzipBytes = (file: string) => gzipSync(readFileSync(path.join(SITE, file))).length;

function recordFetches(page: Page) {
  const files = new Set<string>();
  page.context().on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.startsWith(SUB_PATH)) files.add(pathname.slice(SUB_PATH.length));
  });
  return { files, bytes: () => [...files].reduce((sum, file) => sum + gzipBytes(file), 0) };
}

test('on another site under a strict policy, a transcript runs, is edited, goes on and resets', async ({
  page,
  host,
}) => {
  await host(
    `<input autofocus>${sandbox('id="a" setup="SET hidden 7 ; SET more 8"', COUNTER)}<a href="#end">after</a>${FAR}`,
  );
  const frame = frameOf(page, 'a');
  await expect(page.locator('#a pre')).toBeHidden();
  await expect(page.locator('input')).toBeFocused();
  expect(await run(page.locator('#a'))).toEqual(['OK', '(integer) 2']);
  await expect(page.locator('input')).toBeFocused();

  await frame.getByRole('textbox', { name: 'Command 1' }).fill('SET n 10');
  await page.keyboard.press('Enter');
  await expect(replies(frame)).toHaveText(['OK', '(integer) 11']);
  await typeInto(frame, 'MGET hidden more');
  await expect(replies(frame).last()).toHaveText('1) "7"\n2) "8"');
  const overflowPx = () => frame.locator('#sandbox').evaluate((root) => Math.abs(root.clientHeight - innerHeight));
  await expect.poll(overflowPx).toBeLessThanOrEqual(1);

  for (let stop = 0; stop < 3; stop++) await page.keyboard.press('Tab');
  await expect(page.getByRole('link')).toBeFocused();
  await press(frame, 'Reset');
  await expect(frame.locator('.output')).toHaveText(['OK', '(integer) 99']);
  await expect.poll(() => page.workers().length).toBe(0);
  const events = await heard(page);
  expect(events.map(([name]) => name).join(' ')).toBe('run reply reply run reply reply reply reset');
  expect(events[2]).toEqual(['reply', 'a', { command: 'INCR n', text: '(integer) 2', error: false }]);
});

test('a page fetches only a 5 kB script until a sandbox is used, and a first reply costs 250 kB at most', async ({
  page,
  host,
}) => {
  const fetched = recordFetches(page);
  await host(FAR + sandbox('id="a" panels="keys"', COUNTER));
  await page.waitForLoadState('networkidle');
  expect([...fetched.files]).toEqual(['embed.js']);
  expect(fetched.bytes()).toBeLessThanOrEqual(5000);

  await run(page.locator('#a'));
  await expect(frameOf(page, 'a').locator('.key-list li')).toHaveCount(1);
  expect([...fetched.files].some((file) => file.includes('lab-host'))).toBe(true);
  expect(fetched.bytes()).toBeLessThanOrEqual(250_000);
  expect(await page.evaluate('scrollY')).toBe(0);
  test.info().annotations.push({ type: 'first reply, gzip bytes', description: String(fetched.bytes()) });
});

test('with storage blocked, sandboxes of one name share a server, and nothing so much as asks for storage', async ({
  page,
  host,
}) => {
  const asked: string[] = [];
  page.on('console', (message) => message.text().startsWith('storage: ') && asked.push(message.text()));
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches', 'BroadcastChannel', 'SharedWorker']) {
      Object.defineProperty(window, name, {
        get() {
          console.log(`storage: ${name}`);
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  });
  await host(
    sandbox('id="a" name="shop"', 'INCR n\nSUBSCRIBE news') +
      sandbox('id="other"', 'INCR n') +
      sandbox('id="c" name="shop"', 'INCR n\nPUBLISH news hi') +
      '<keydojo-sandbox id="task" exercise="token-with-ttl"></keydojo-sandbox>',
  );
  expect(await run(page.locator('#c'))).toEqual(['(integer) 2', '(integer) 1']);
  await expect(replies(frameOf(page, 'a')).last()).toContainText('"hi"');
  expect(await run(page.locator('#c'))).toEqual(['(integer) 2', '(integer) 1']);
  await frameOf(page, 'a').getByRole('textbox', { name: 'Command 1' }).fill('INCRBY n 10');
  await page.keyboard.press('Enter');
  await expect(replies(frameOf(page, 'a')).first()).toHaveText('(integer) 10');
  await expect(replies(frameOf(page, 'c'))).toHaveCount(0);
  expect(await run(page.locator('#c'))).toEqual(['(integer) 11', '(integer) 1']);
  await expect.poll(() => page.workers().length).toBe(1);
  expect(await run(page.locator('#other'))).toEqual(['(integer) 1']);

  await page.locator('#task').scrollIntoViewIfNeeded();
  await press(frameOf(page, 'task'), 'Start');
  await typeInto(frameOf(page, 'task'), TOKEN_ANSWER);
  await expect.poll(() => heard(page)).toContainEqual(['passed', 'task', { exercise: 'token-with-ttl' }]);
  expect(asked).toEqual([]);
});

test("an exercise beside the course neither shows nor changes the learner's progress", async ({ page, siteUrl }) => {
  await open(page, '#/lesson/expiry/token-with-ttl');
  await type(page, 'SET mine 1');
  await page.goto(`${siteUrl}embed.html#v=1&exercise=token-with-ttl`);
  await press(page, 'Start');
  await typeInto(page, 'EXISTS mine');
  await expect(replies(page)).toHaveText('(integer) 0');
  await typeInto(page, TOKEN_ANSWER);
  await expect(passedHeading(page)).toBeVisible();
  await open(page, `${siteUrl}#/lesson/expiry/token-with-ttl`);
  await expect(page.getByRole('log').first()).toContainText('SET mine 1');
  await expect(passedHeading(page)).toHaveCount(0);
});

test('of twenty sandboxes, only those near have a frame and only the last three used have a worker', async ({
  page,
  host,
}) => {
  await host(
    Array.from({ length: 20 }, (_, at) => sandbox(`id="s${at}"`, 'INCR n') + '<br>'.repeat(at < 4 ? 0 : 20)).join(''),
  );
  await expect(page.locator('#s3 pre')).toBeHidden();
  expect(await page.locator('iframe').count()).toBeLessThan(10);
  expect(page.workers()).toHaveLength(0);
  for (const at of [0, 1, 2, 3]) await run(page.locator(`#s${at}`));
  await expect.poll(() => page.workers().length).toBe(3);

  await page.locator('#s19').scrollIntoViewIfNeeded();
  await expect(page.locator('#s19 pre')).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(0);
  const again = await page
    .locator('#s0')
    .evaluate((each: HTMLElementTagNameMap['keydojo-sandbox']) => each.enter('INCR n'));
  expect(again).toEqual([{ command: 'INCR n', text: '(integer) 2', error: false }]);
  await page.locator('#s0').evaluate((each) => each.remove());
  await expect.poll(() => page.workers().length).toBe(0);
});

test('messages from the wrong window or of the wrong shape are ignored on both sides', async ({ page, host }) => {
  await host(sandbox('id="a"', 'INCR n') + sandbox('id="b"', 'PING'));
  await expect(page.locator('#b pre')).toBeHidden();
  await expect(page.locator('#a pre')).toBeHidden();
  await page.evaluate(() => {
    postMessage({ keydojo: 1, type: 'passed', exercise: 'x' }, '*');
    const frame = document.querySelector('#a')!.shadowRoot!.querySelector('iframe')!.contentWindow!;
    const malformed = [null, 'run', { type: 'run', id: 9 }, { keydojo: 1, type: 'enter', id: 9, line: ['INCR n'] }];
    for (const data of [...malformed, { keydojo: 1, type: 'show' }, { keydojo: 1, type: 'constructor' }])
      frame.postMessage(data, '*');
    frame.postMessage({ keydojo: 1, type: 'share', serial: 1, key: 'session', value: { steps: 3 } }, '*');
  });
  await frameOf(page, 'a')
    .locator('body')
    .evaluate(() => {
      postMessage({ keydojo: 1, type: 'enter', id: 9, line: 'INCR n' }, '*');
      for (const data of [
        null,
        { type: 'run' },
        { keydojo: 1, type: 'passed' },
        { keydojo: 1, type: 'reply', index: 0 },
      ])
        parent.postMessage(data, '*');
    });
  await page.locator('#a').evaluate((each: HTMLElementTagNameMap['keydojo-sandbox']) => each.enter('GET n'));
  expect(await heard(page)).toEqual([
    ['reply', 'a', { command: 'INCR n', text: '(integer) 1', error: false }],
    ['reply', 'a', { command: 'GET n', text: '"1"', error: false }],
  ]);
});

test('Next event stops the clock of a sandbox, through typed lines too, until it is resumed', async ({
  page,
  host,
}) => {
  await host(sandbox('id="a" topology="replicated" panels="topology"', '> SET k v EX 1000\n> :kill 7002'));
  const frame = frameOf(page, 'a');
  await run(page.locator('#a'));
  await press(frame, 'Next event');
  await expect(frame.locator('.output[data-kind="echo"]')).toHaveText(['127.0.0.1:7001> :step']);
  const enter = (line: string) =>
    page
      .locator('#a')
      .evaluate(
        async (each: HTMLElementTagNameMap['keydojo-sandbox'], text) => (await each.enter(text)).at(-1)!.text,
        line,
      );
  const leftMs = async () => Number((await enter('PTTL k')).replace('(integer) ', ''));
  const pausedMs = await leftMs();
  // Long enough for a running clock to tick several times.
  await page.waitForTimeout(800);
  expect(pausedMs - (await leftMs())).toBeLessThan(100);

  await press(frame, 'Resume clock');
  await expect.poll(leftMs).toBeLessThan(pausedMs - 400);
});

test('a bad attribute is named in place and the code block stays, until it is put right', async ({ page, host }) => {
  await host(`${sandbox('id="a" topology="ring"', 'PING')}<pre><code class="language-redis">PING</code></pre>`, {
    query: '?upgrade',
  });
  await expect(page.locator('#a').getByRole('alert')).toContainText('topology="ring" is not valid');
  await expect(page.locator('#a pre')).toBeVisible();
  await expect(run(page.locator('#a'))).rejects.toThrow('standalone');
  await page.locator('#a').evaluate((each) => {
    each.removeAttribute('topology');
    for (const [name, value] of Object.entries({ lang: 'ko', theme: 'dark', height: '300' }))
      each.setAttribute(name, value);
  });
  await press(frameOf(page, 'a'), '실행');
  await expect(replies(frameOf(page, 'a'))).toHaveText('PONG');
  await expect(frameOf(page, 'a').locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.locator('#a iframe')).toHaveCSS('height', '300px');
  expect(await run(page.locator('keydojo-sandbox[name="page"]'))).toEqual(['PONG']);
});

test('a sandbox whose tags MkDocs has put in paragraphs still gets its code block', async ({ page, host }) => {
  const block = '<pre class="language-redis"><code>GET k</code></pre>';
  await host(`<p><keydojo-sandbox setup="SET k v"></p>${block}<p></keydojo-sandbox></p>`, { query: '?upgrade' });
  expect(await run(page.locator('keydojo-sandbox'))).toEqual(['"v"']);
});

test('a line that takes too long can be stopped, and what ran before it is kept', async ({ page }) => {
  await page.goto('embed.html#v=1&commands=SET+k+v');
  await press(page, 'Run');
  await expect(replies(page)).toHaveText('OK');
  await page.workers()[0]!.evaluate('setTimeout(() => { for (;;); }); 0');
  await typeInto(page, 'DEL k');
  await press(page, 'Stop');
  await expect(page.getByRole('alert')).toContainText('Stopped');
  await typeInto(page, 'GET k');
  await expect(replies(page)).toHaveText(['OK', '"v"']);
});

test('where the policy refuses frames, the page says so and the code block stays', async ({ page, host }) => {
  await host(sandbox('id="a"', 'PING'), { allowFrames: false });
  await expect(page.getByRole('alert')).toContainText('frame-src');
  await expect(page.locator('#a pre')).toBeVisible();
});

test('a link of version 1 opens, and one from a newer version says so', async ({ page }) => {
  await page.goto(readFileSync(new URL('../fixtures/embed-link-v1.txt', import.meta.url), 'utf8').trim());
  await press(page, 'Run');
  await typeInto(page, 'ZRANGE z 0 -1 WITHSCORES');
  await expect(replies(page)).toHaveText(['(integer) 6', '(integer) 1', '1) "a&b"\n2) "inf"']);
  await expectAccessible(page, 'a sandbox');
  await page.goto('embed.html#v=2&commands=PING');
  await expect(page.getByRole('alert')).toContainText('newer Keydojo');
});

test("the playground's snippet reaches the same state on another site, generated ids included", async ({
  page,
  host,
}) => {
  const snippet = async () => {
    await button(page, 'Embed this').click();
    const text = await page.getByRole('textbox', { name: 'Snippet' }).inputValue();
    await page.keyboard.press('Escape');
    return text;
  };
  await open(page, '#/playground');
  await type(page, 'SET tag "<b>&"', 'GET tag');
  expect(await snippet()).toContain('<keydojo-sandbox>\n<pre><code>> SET tag "&lt;b>&amp;"\nOK\n> GET tag\n');
  await type(page, 'XADD log * a 1');
  const id = await page.locator('[role="log"] [data-kind="reply"]').last().textContent();
  await host(await snippet());
  expect(await run(page.locator('keydojo-sandbox'))).toEqual(['OK', '"<b>&"', id]);
});
