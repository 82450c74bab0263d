import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { writeProgressFile } from '../../src/ui/storage/progress-file.ts';
import { Workshop } from '../support/workshop.ts';
import {
  test as base,
  button,
  expect,
  expectAccessible,
  importProgress,
  open,
  passedHeading,
  settle,
  TOKEN_ANSWER,
  TOKEN_TASK,
  terminal,
  transcript,
  type,
} from './app.ts';
import { HOST, SITE } from './site.ts';

const WRONG = 'SET token:9f2c user:42 EX 30';
const MARKUP = '=<img src=x>';

interface Room {
  readonly teachLink: string;
  readonly code: string;
  /** Opens the link in a browser of its own. */
  device(hash: string): Promise<Page>;
  kill(): Promise<void>;
  restart(): Promise<void>;
}

const test = base.extend<{ room: Room }>({
  room: async ({ browser }, use) => {
    const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-classroom-'));
    const course = path.join(folder, 'course');
    for (const name of ['course.yaml', 'expiry', 'lost-update'])
      cpSync(`lessons/${name}`, path.join(course, name), { recursive: true });
    const flags = [
      '--course',
      course,
      '--site',
      SITE,
      '--data',
      path.join(folder, 'room.sqlite'),
      '--allow-host',
      HOST,
    ];
    let server = await Workshop.start(...flags, '--agenda', 'expiry');
    const { port, code, secret } = server;
    const pages: Page[] = [];
    const errors: string[] = [];
    await use({
      code,
      teachLink: `#/teach/${secret}`,
      async device(hash) {
        const page = await (await browser.newContext({ baseURL: `http://${HOST}:${port}/` })).newPage();
        page.on('pageerror', ({ message }) => errors.push(message));
        pages.push(page);
        await page.goto(hash);
        return page;
      },
      kill: () => server.stop('SIGKILL'),
      async restart() {
        server = await Workshop.start(...flags, '--port', String(port));
      },
    });
    await Promise.all([server.stop(), ...pages.map((page) => page.context().close())]);
    rmSync(folder, { recursive: true });
    expect(errors).toEqual([]);
  },
});

async function join(room: Room, name: string) {
  const page = await room.device(`#/join/${room.code}`);
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  await expect(page.getByRole('heading', { name: 'Ready' })).toBeVisible();
  return page;
}

async function downloaded(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

const cell = (page: Page, name: string, column = 0) =>
  page.locator(`tbody tr:has(.grid-name:text-is(${JSON.stringify(name)})) td`).nth(column);

test('an instructor and three learners join, fail, flag, pass, reload and export on plain http', async ({ room }) => {
  const desk = await room.device(room.teachLink);
  expect(await desk.evaluate(() => isSecureContext)).toBe(false);
  await expect(desk).toHaveURL(/#\/teach$/);
  const [kim, other] = await Promise.all([join(room, '김민지'), join(room, MARKUP)]);
  const namesake = await join(room, '김민지');
  await expect(namesake.locator('h1')).toHaveText('Welcome, 김민지 (2)');
  await expect(desk.getByRole('heading', { name: '3 of 3 ready' })).toBeVisible();
  await expectAccessible(namesake, 'the room’s page');

  await button(desk, 'Live').click();
  await Promise.all([open(kim, TOKEN_TASK), open(other, TOKEN_TASK)]);
  await type(kim, WRONG);
  await button(kim, 'Check').click();
  await button(kim, 'I’m stuck').click();
  expect(await kim.getByRole('dialog').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await kim.getByLabel('What is in the way?').fill('minutes?');
  await button(kim, 'Raise my flag').click();
  await expect(cell(desk, '김민지')).toHaveAccessibleName('stuck, not passed yet, 1 attempt, here now');
  await expect(desk.locator('.failures')).toContainText('1 learner · EX counts seconds, not minutes.');
  await expectAccessible(desk, 'the grid');
  await desk
    .getByRole('rowheader')
    .filter({ has: desk.getByText('김민지', { exact: true }) })
    .focus();
  await desk.keyboard.press('ArrowRight');
  await desk.keyboard.press('Enter');
  await expect(desk.getByRole('region', { name: 'Replay' })).toContainText(`${WRONG}OK`);
  await desk.keyboard.press('Escape');

  await button(desk, 'Projector mode').click();
  await expect(desk.locator('.flags')).toContainText('Learner');
  expect(await desk.content()).not.toMatch(/김민지|minutes\?/);
  await button(desk, 'Projector mode').click();

  await button(other, 'Show solution').click();
  await Promise.all([type(kim, ':undo', TOKEN_ANSWER), type(other, TOKEN_ANSWER)]);
  await expect(cell(desk, MARKUP)).toHaveText('S');
  await expect(cell(desk, '김민지')).toHaveText('✓');
  await button(desk, 'Room').click();
  await desk.getByRole('switch', { name: 'Hide solutions' }).click();
  await expect(other.locator('.solution')).toHaveCount(0);

  await button(desk, 'Question').click();
  await desk.getByLabel('Your question').fill('Pace?');
  await desk.getByLabel('Options').fill('Slower\nFaster\n');
  await other.setViewportSize({ width: 375, height: 667 });
  await button(desk, 'Ask').click();
  await expect(button(kim, 'Faster')).toBeVisible();
  expect((await other.locator('.room-question').boundingBox())!.height).toBeLessThan(45);
  await button(other, 'Answer').click();
  await button(other, 'Faster').click();
  await expect(desk.locator('.histogram li')).toHaveText(['Slower0', 'Faster1']);

  await Promise.all([kim.reload(), desk.reload()]);
  await settle(kim);
  await expect(kim.getByText('The instructor has hidden solutions.')).toBeVisible();
  await terminal(kim).pressSequentially('GET');
  await desk.getByLabel('Where to call everyone').selectOption('expiry/promote-session');
  await button(desk, 'Call everyone').click();
  await expect(namesake).toHaveURL(/promote-session$/);
  await expect(button(kim, 'Go there')).toBeVisible();
  await expect(kim).toHaveURL(/token-with-ttl$/);

  const csv = await downloaded(desk, 'Export CSV');
  expect(csv).toContain('"김민지",1,0,2,"passed"');
  expect(csv).toContain(`"'${MARKUP}",1,1,1,"passed-after-solution"`);

  const forged = { exercise: 'promote-session', visitedAtMs: 1, hintsShown: 0, solutionViewed: false };
  const marks = [{ ...forged, pass: { atMs: 1, answer: 'PING' } }];
  await importProgress(namesake, writeProgressFile('keydojo', { marks, drafts: [] }));
  await expect(cell(desk, '김민지 (2)', 2)).toHaveText('!');
  await namesake.getByRole('link', { name: /^Agenda/ }).click();
  await expect(namesake.getByRole('alert')).toContainText('did not confirm your pass: Expiry, step 3');

  await desk.getByRole('rowheader', { name: /\(2\)/ }).click();
  await button(desk, 'Remove from the room…').click();
  await button(desk, 'Remove').click();
  await expect(namesake.getByText('The instructor has removed you')).toBeVisible();
  await button(desk, 'Room').click();
  await button(desk, 'Delete…').click();
  await button(desk, 'Delete everything').click();
  await expect(kim.getByText('The instructor has deleted the room')).toBeVisible();
});

test('work goes on while the server is away, counts once, and a rejoin code restores it', async ({ room }) => {
  const first = await join(room, 'Ada');
  const rejoinCode = await first.locator('.code-word').innerText();
  await room.kill();
  await open(first, TOKEN_TASK);
  await type(first, WRONG);
  await button(first, 'Check').click();
  await expect(first.locator('.mistake')).toBeVisible();
  await type(first, ':undo', TOKEN_ANSWER, 'SET draft 1');
  await expect(passedHeading(first)).toBeVisible();
  await expect(first.locator('.class-bar')).toContainText('Server away2 to send');

  const context = first.context();
  await first.close();
  await room.restart();
  const tabs = await Promise.all([context.newPage(), context.newPage()]);
  await Promise.all([open(tabs[0], TOKEN_TASK), tabs[1].goto('#/class')]);
  const desk = await room.device(room.teachLink);
  await button(desk, 'Live').click();
  await expect(cell(desk, 'Ada')).toHaveAccessibleName(/^passed, 2 attempts/);

  const second = await room.device('#/join');
  await second.getByText('Joined before').click();
  await second.getByLabel('Rejoin code').fill(rejoinCode.toLowerCase());
  await button(second, 'Rejoin').click();
  await expect(second.getByRole('link', { name: 'Agenda 1/4' })).toBeVisible();
  await open(second, TOKEN_TASK);
  await expect(transcript(second)).toContainText('SET draft 1');
  expect(await downloaded(desk, 'Export CSV')).toMatch(/\r\n"Ada",1,0,2,"passed"[",]*\r\n$/);

  await button(tabs[1], 'Ada: rejoin code and leaving').click();
  await button(tabs[1], 'Leave the room…').click();
  await button(tabs[1], 'Leave').click();
  await expect(tabs[0].locator('.class-bar')).toHaveCount(0);
  await expect(passedHeading(tabs[0])).toBeVisible();
});

test('with no server, a link selects lessons and the hand-in is regraded', async ({ page }) => {
  await page.goto('#/pick');
  await page.getByRole('checkbox', { name: /^Expiry \d/ }).check();
  await page.goto(await page.getByLabel('Link for learners').inputValue());
  await page.getByRole('link', { name: 'Go to Expiry, step 1' }).click();
  await settle(page);
  await type(page, TOKEN_ANSWER);
  await expect(passedHeading(page)).toBeVisible();
  await page.getByRole('link', { name: 'Lessons and hand-in' }).click();
  await page.getByLabel('Your name').fill('Ada');
  const honest = await downloaded(page, 'Download my hand-in');
  const forged = honest.replace('"Ada"', '"Eve"').replace('EX 1800', 'EX 30');

  await page.goto('#/regrade/1.expiry');
  const files = Object.entries({ 'a.json': honest, 'b.json': forged, 'notes.txt': 'hello' });
  await page
    .locator('input[multiple]')
    .setInputFiles(files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })));
  await expect(page.getByRole('alert')).toContainText('notes.txt: It is not JSON');
  expect(await downloaded(page, 'Export CSV')).toMatch(/^\uFEFF.*"Ada",1,0,1,"passed".*"Eve",0,0,1,"disputed"/s);
  await expectAccessible(page, 'the regraded files');
});
