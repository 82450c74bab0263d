import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { copyAssets } from '../../src/cli/embed-assets.ts';
import { KEYDOJO_ARGS } from '../repl/cli.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

const keydojo = (...args: string[]) =>
  spawnSync(process.execPath, [...KEYDOJO_ARGS, ...args], { encoding: 'utf8', env: {} });

function write(name: string, content: string | Buffer) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

test('check reports stale output, sets apart what is not simulated, and rewrites on request', () => {
  const text = (value: string) => `\uFEFF\`\`\`redis\r\n> GET k\r\n${value}\r\n> TS.GET t\r\n1) 5\r\n\`\`\`\r\n`;
  const file = write('docs/deep/page.mdx', text('"old"'));
  const checked = keydojo('check', path.join(folder, 'docs'));
  expect(checked.status).toBe(1);
  expect(checked.stdout).toContain(`${file}:2: GET k (stale output)\n  expected: "old"\n  actual:   (nil)\n`);
  expect(checked.stdout).toContain(`never rewritten:\n${file}:4: TS.GET t (not simulated)`);
  expect(readFileSync(file, 'utf8')).toBe(text('"old"'));
  expect(keydojo('check', '--write', file).status).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(text('(nil)'));
});

test('check refuses a file that is not UTF-8', () => {
  const file = write('latin.md', Buffer.from('caf\xe9\n', 'latin1'));
  expect(keydojo('check', file)).toMatchObject({ status: 2, stderr: expect.stringContaining('not UTF-8') });
});

test("the manual's own examples are sound, even beside a course", () => {
  write('course/course.yaml', '');
  const copy = path.join(folder, 'course/embedding.md');
  cpSync('docs/embedding.md', copy);
  expect(keydojo('check', copy)).toMatchObject({ status: 0, stdout: expect.stringMatching(/: [1-9]\d* blocks/) });
});

test('a copy of the assets has what the frame reaches, replaces an earlier copy, and spares all else', () => {
  const site = path.join(folder, 'site');
  for (const name of [
    'embed.js',
    'embed.d.ts',
    'third-party-notices.txt',
    'assets/old.js',
    'assets/a.wasm',
    'assets/exercise-1.js',
    'assets/index.js',
  ])
    write(`site/${name}`, '');
  write('site/assets/new.js', 'import("./exercise-1.js"); new URL("a.wasm")');
  const mine = write('public/assets/mine.js', 'mine');
  const has = (name: string) => existsSync(path.join(folder, 'public/assets', name));
  for (const entry of ['old', 'new']) {
    write('site/embed.html', `<script src="./assets/${entry}.js">`);
    copyAssets(path.join(folder, 'public'), {}, site);
  }
  expect(['old.js', 'new.js', 'a.wasm', 'exercise-1.js', 'index.js'].filter(has)).toEqual(['new.js', 'a.wasm']);
  expect(readFileSync(mine, 'utf8')).toBe('mine');
  expect(() => copyAssets(path.dirname(write('theirs/embed.js', 'theirs')), {}, site)).toThrow(
    'not from an earlier copy',
  );
});

test('the script can be imported while a server renders a page', async () => {
  await expect(import('../../src/embed/main.ts')).resolves.toBeDefined();
});
