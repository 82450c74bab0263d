import type { Page } from '@playwright/test';
import { gradeCode } from '../../src/course/code/grade-code.ts';
import { describeEvent } from '../../src/course/code/story-lines.ts';
import type { CodeExercise } from '../../src/course/exercise.ts';
import {
  button,
  crashLab,
  editor,
  editorText,
  expect,
  expectAccessible,
  exportProgress,
  importProgress,
  lastReply,
  open,
  passedHeading,
  replaceFile,
  settle,
  test,
  transcript,
  type,
} from './app.ts';
import { builtCourse } from './site.ts';

const { lessons } = builtCourse();
function task(id: string) {
  const lesson = lessons.find(({ steps }) => steps.some(({ exercise }) => exercise.id === id))!;
  const exercise = lesson.steps.find((step) => step.exercise.id === id)!.exercise as CodeExercise;
  return { hash: `#/lesson/${lesson.id}/${id}`, exercise };
}
const FRIENDS = task('friend-list');

const RACY = [
  "import Redis from 'ioredis';",
  'const redis = new Redis();',
  "export const getFriends = async (id: string) => JSON.parse((await redis.get('f:' + id)) ?? '[]');",
  'export async function addFriend(id: string, friend: string) {',
  'const all = new Set([...(await getFriends(id)), friend]);',
  "await redis.set('f:' + id, JSON.stringify([...all]));",
  '}',
];

const check = (page: Page) => page.keyboard.press('ControlOrMeta+Enter');
const currentStep = (page: Page) => page.locator('.story [aria-current]');

async function expectMarked(page: Page, tone: string, text: string) {
  const top = async (selector: string, hasText?: string) =>
    (await page.locator(selector, { hasText }).first().boundingBox())?.y;
  await expect.poll(async () => (await top(`.marked-${tone}`))! - (await top('.view-line', text))!).toBe(0);
}

test('a racy friend list is typed, drawn, stepped through, fixed and passed', async ({ page }) => {
  await open(page, FRIENDS.hash);
  await replaceFile(page, RACY.with(5, '').join('\n'));
  await page.keyboard.press('ArrowUp');
  await page.keyboard.type('await redis.se');
  await expect(page.locator('.suggest-widget')).toContainText('setex');
  await page.keyboard.type("t('f:' + id, JSON.stringify([...all]));");
  await check(page);
  await expect(page.locator('.failure')).toContainText('B read f:123 before A changed it');
  await expect(page.locator('.story-lanes span')).toHaveText(['A', 'Redis', 'B', 'C']);
  await expect(page.locator('.story [data-blamed="true"] b')).toHaveText(['GET', 'SET', 'SET']);
  await expect(currentStep(page)).toHaveAccessibleName(/^Part of the cause: B › Redis: GET f:123 → \(nil\), line 3$/);
  await expectMarked(page, 'step', 'redis.get');

  await button(page, 'Later step').click();
  await expect(page.locator('#announcer')).toContainText('A › Redis: SET f:123');
  await expectMarked(page, 'step', 'redis.set');
  await currentStep(page).focus();
  await page.keyboard.press('ArrowDown');
  await expect(currentStep(page)).toHaveAccessibleName(/B › Redis: SET/);
  await expect(currentStep(page)).toBeFocused();

  await replaceFile(page, ['// Moved down.', ...RACY].join('\n'));
  await expect(page.getByRole('alert').filter({ hasText: 'has changed since' })).toBeVisible();
  await expectMarked(page, 'step', 'redis.set');
  await replaceFile(page, FRIENDS.exercise.solution);
  await expect(page.locator('.marked-step')).toHaveCount(0);
  await check(page);
  await expect(passedHeading(page)).toBeVisible();
});

for (const { hash, exercise } of [FRIENDS, task('stampede')]) {
  test(`the verdict on the starter of "${exercise.id}" is the one that Node gives, story included`, async ({
    page,
  }) => {
    await page.addInitScript(() => {
      const add = Worker.prototype.addEventListener;
      Worker.prototype.addEventListener = function (this: Worker, ...args: Parameters<typeof add>) {
        add.call(this, 'message', ({ data }) => data.value?.checks && Object.assign(window, { verdict: data.value }));
        add.apply(this, args);
      };
    });
    await open(page, hash);
    await button(page, 'Check').click();
    const verdict = await gradeCode(exercise, exercise.starter);
    await expect(page.locator('.failure h3')).toHaveText(verdict.story!.sentence.en);
    expect(await page.evaluate('verdict')).toEqual(verdict);
    await expect(page.locator('.story-row')).toHaveCount(verdict.story!.events.length);
    await expect(page.locator('.story-row').first()).toHaveAccessibleName(describeEvent(verdict.story!.events[0]!).en);
  });
}

test('calls by hand run the code in the editor, on the server that the terminal and the keys show', async ({
  page,
}) => {
  await open(page, FRIENDS.hash);
  await replaceFile(page, `${FRIENDS.exercise.solution}\nconsole.log('loaded');`);
  await button(page, 'Call').click();
  await expect(transcript(page)).toContainText('SADD friends:user1 friend1');
  await expect(page.locator('.key-name')).toHaveText('friends:user1');
  await replaceFile(page, FRIENDS.exercise.solution.replaceAll('friends:', 'pals:'));
  await type(page, ':call addFriend("7", "x")', 'SMEMBERS pals:7');
  await expect(lastReply(page)).toHaveText('1) "x"');
  await page.reload();
  await expect(transcript(page)).toContainText(/SADD friends:user1.*SADD pals:7/s);
});

test('a throw, an endless loop, a cancel, a hang and a crash each end clearly, and lose no code', async ({ page }) => {
  const withLine = (line: string) => RACY.toSpliced(4, 0, line).join('\n');
  await page.clock.install();
  await open(page, FRIENDS.hash);
  await replaceFile(page, withLine("console.log('<b>seen</b>'); redis.nothing();"));
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await check(page);
  await expect(page.locator('.failure h3')).toContainText('Line 5: The code threw TypeError');
  await expectMarked(page, 'problem', 'redis.nothing');
  await expect(page.locator('.console pre')).toHaveText('<b>seen</b>');

  await replaceFile(page, withLine('while (true) {}'));
  await check(page);
  await expect(page.locator('.failure h3')).toContainText('a loop that never ends');

  // One operation on a huge number burns no fuel.
  await replaceFile(page, withLine('for (let n = 7n ** 300000n; ; ) n.toString();'));
  await check(page);
  await expect(page.locator('.checking progress')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.locator('.checking, .failure')).toHaveCount(0);
  await button(page, 'Check').click();
  await expect(async () => {
    await page.clock.runFor(35_000);
    await expect(page.locator('.task .notice')).toContainText('30 seconds', { timeout: 500 });
  }).toPass();

  await crashLab(page);
  await expect(page.locator('.paused')).toBeVisible();
  await page.reload();
  await expect(editorText(page)).toContainText('300000n');
});

test('code survives a reset, the solution, a second tab, and an export to another browser', async ({
  page,
  context,
}) => {
  await open(page, FRIENDS.hash);
  await replaceFile(page, '// mine\n// 내 코드');
  await button(page, 'Show solution').click();
  await expect(page.locator('.monaco-diff-editor .modified .view-lines').first()).toContainText('redis.sadd');
  await button(page, 'Hide solution').click();
  await button(page, 'Reset file').click();
  await expect(editorText(page)).toContainText('addFriend');
  await button(page, 'Bring mine back').click();
  await expect(editorText(page)).toHaveText('// mine// 내 코드');
  await button(page, 'Reset file').click();
  await expect(editorText(page)).toContainText('addFriend');

  const other = await context.newPage();
  await open(other, FRIENDS.hash);
  await button(other, 'Open it').click();
  await expect(editorText(other)).toContainText('내 코드');
  await replaceFile(other, '// second tab\n//');
  await replaceFile(page, '// first tab\n//');
  const file = await exportProgress(page);
  await other.close();
  const answers = JSON.parse(file).drafts.map(({ answer }: { answer: string }) => answer);
  expect(answers.sort()).toEqual(['// first tab\n//', '// second tab\n//']);
  await page.evaluate('indexedDB.databases().then((all) => all.map(({ name }) => indexedDB.deleteDatabase(name)))');
  await page.reload();
  await importProgress(page, file);
  await expect(page.getByRole('status')).toContainText('Imported');
  await page.goto(FRIENDS.hash);
  await expect(editorText(page)).toContainText('first tab');
});

test('Tab indents, and after Esc it leaves the editor', async ({ page }) => {
  await open(page, FRIENDS.hash);
  await replaceFile(page, ';');
  await page.keyboard.press('Tab');
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('separator', { name: 'Height of the lab' })).toBeFocused();
});

test('axe finds nothing serious around the editor, the diagram and the diff, in either theme', async ({ page }) => {
  await open(page, FRIENDS.hash);
  await editor(page).focus();
  await check(page);
  await expect(page.locator('.story')).toBeVisible();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page, `the diagram, ${colorScheme}`);
    await button(page, 'Show solution').click();
    await expect(page.locator('.line-insert').first()).toBeVisible();
    await expectAccessible(page, `the diff, ${colorScheme}`);
    await button(page, 'Hide solution').click();
  }
});

test('under an editor, several nodes or traffic leave the terminal ten lines or more', async ({ page }) => {
  const lastLine = page.locator('.xterm-rows > div').nth(9);
  await open(page, '#/lesson/sentinel-failover/find-the-master');
  await expect(lastLine).toBeInViewport();
  await page.setViewportSize({ width: 1440, height: 960 });
  await page.goto('#/lesson/stampede/stampede');
  await button(page, 'Traffic').click();
  await type(page, ':traffic start launch');
  await expect(lastLine).toBeInViewport();
});

test('Lua runs in the built site, and the keys follow what its lesson writes', async ({ page }) => {
  const shownKey = page.locator('.key-list [aria-pressed="true"] .key-name');
  await open(page, '#/lesson/lua');
  await expect(shownKey).toHaveText('basket');
  await button(page, 'Run all').click();
  await expect(shownKey).toHaveText('stock');
  await type(page, `EVAL "return cjson.encode({redis.call('INCRBY', KEYS[1], 7)})" 1 n`);
  await expect(lastReply(page)).toHaveText('"[7]"');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true });

  test('a plain editor takes the code, and the diagram fits the screen', async ({ page, context }) => {
    const urls: string[] = [];
    context.on('request', (request) => urls.push(request.url()));
    await open(page, FRIENDS.hash);
    await button(page, 'app.ts').tap();
    await editor(page).fill(RACY.join('\n'));
    await expectAccessible(page, 'the plain editor');
    await button(page, 'Check code').tap();
    await expect(page.locator('.failure h3')).toBeInViewport();
    await expect(page.locator('.story-stepper code')).toContainText('redis.get');
    expect(await page.locator('.story').evaluate((story) => story.scrollWidth - story.clientWidth)).toBe(0);
    await button(page, 'app.ts').tap();
    await expect(page.locator('[data-mark="step"]')).toHaveText(RACY[2]!);
    await editor(page).fill(FRIENDS.exercise.solution);
    await button(page, 'Check code').tap();
    await expect(passedHeading(page)).toBeVisible();
    await settle(page);
    expect(urls.filter((url) => /monaco|\.worker/.test(url))).toEqual([]);
  });
});
