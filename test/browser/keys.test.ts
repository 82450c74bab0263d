import { button, expect, lastReply, open, test, type } from './app.ts';

test.beforeEach(({ page }) => open(page, '#/playground'));

const CASES = [
  ['text', 'SET k old', 'SET k 새값', '새값'],
  ['list', 'RPUSH k a b a', 'LPUSH k c', 'c'],
  ['set', 'SADD k a b', 'SADD k c', 'c'],
  ['hash', 'HSET k a 1 b 2', 'HEXPIRE k 7000 FIELDS 1 b', /^b2TTL 1h 56m$/],
  ['zset', 'ZADD k 1 a 2 b inf c', 'ZINCRBY k 5 a', '1a6'],
  ['bitmap', 'SETBIT k 3 1', 'SETBIT k 9 1', '1'],
  ['hyperloglog', 'PFADD k a', 'PFADD k b c', '≈ 3'],
  ['stream', 'XADD k 1-1 a 1', 'XADD k 18446744073709551615-1 b 2', /^18446744073709551615-1 b 2$/],
  ['geo', 'GEOADD k 127 37 a', 'GEOADD k 126 36 b', /b 126\.0000, 36\.0000/],
] as const;

test('each type gets its own picture, with the last change highlighted', async ({ page }) => {
  for (const [kind, first, second, highlighted] of CASES) {
    await type(page, 'DEL k', first);
    await expect(page.locator('.value')).toHaveAttribute('data-kind', kind);
    await type(page, second, 'TYPE k');
    await expect(page.locator('.value [data-changed="true"]:not(g)')).toHaveText(highlighted);
    await expect(page.locator('.key-list [data-changed="true"] .key-name')).toHaveText('k');
  }
});

test('the browser follows SELECT, and pages through a long value', async ({ page }) => {
  await type(page, 'SET elsewhere 1', 'SELECT 3', ':bulk 40 RPUSH long item:{n}');
  await expect(page.getByLabel('Database')).toHaveValue('3');
  await button(page, 'Next elements').click();
  await expect(page.locator('.picture-cells li').last()).toHaveText('39item:40-1 RIGHT');
  await page.getByLabel('Database').selectOption('0');
  await expect(page.locator('.key-name')).toHaveText(['elsewhere']);
});

test('a million keys can be paged and filtered, and the terminal still answers', async ({ page }) => {
  await type(page, ':bulk 1000000 SET user:{n} x');
  await expect(page.locator('.key-count')).toContainText('1,000,000 keys');
  await expect(page.locator('.key-name')).toHaveCount(50);
  await button(page, 'Next keys').click();
  await expect(page.locator('.key-name').first()).toHaveText('user:999950');
  await page.getByLabel('Filter keys').fill('user:1?');
  await expect(page.locator('.key-name')).toHaveCount(10);
  await type(page, 'DBSIZE');
  await expect(lastReply(page)).toHaveText('(integer) 1000000');
});

test('markup and escape sequences in keys and values stay text', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const writes = ['SET % %', 'RPUSH % %', 'SADD % %', 'HSET % % %', 'ZADD % 1 %', 'XADD % * % %', 'GEOADD % 1 1 %'];
  for (const write of writes) {
    await type(page, 'FLUSHALL');
    await expect(page.locator('.value')).toBeHidden();
    await type(page, write.replaceAll('%', `"${markup}"`));
    await expect(page.locator('.key-name')).toHaveText(markup);
    await expect(page.locator('.value-body')).toContainText(markup);
    await expect(page.locator('main img')).toHaveCount(0);
  }
  await type(page, 'FLUSHALL', String.raw`SET "__proto__\x1b[2J" "\xe2\x80\xaeevil\x00"`);
  await expect(page.locator('.key-name')).toHaveText(String.raw`__proto__\x1b[2J`);
  await expect(page.locator('.picture-text')).toHaveText(String.raw`\xe2\x80\xaeevil\x00`);
});
