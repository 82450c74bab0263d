import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';

/** Lints one file under the project's rules, in a folder of its own. */
function lint(file: string, source: string) {
  const root = mkdtempSync(path.join(tmpdir(), 'keydojo-lint-'));
  const prepared = (name: string) => {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    return path.join(root, name);
  };
  for (const name of ['biome.json', '.gitignore', 'test/lint/deterministic.grit']) copyFileSync(name, prepared(name));
  writeFileSync(prepared(file), source);
  const { status, stderr } = spawnSync(path.resolve('node_modules/.bin/biome'), ['lint', '--colors=off', file], {
    cwd: root,
    encoding: 'utf8',
  });
  rmSync(root, { recursive: true });
  return { status, stderr };
}

test.each([
  ['src/world/a.ts', "export { x } from '../engine/server.ts';", 'world/ may import no other layer'],
  ['src/engine/commands/a/b.ts', "export { x } from '../../../lab/lab.ts';", 'engine/ may import only'],
  ['src/ui/a/b.ts', "export const x = import('../../engine/server.ts');", 'ui/ may import only'],
  ['src/course/a.ts', "export { x } from 'node:fs';", 'course/ may import only'],
  ['src/lab/a.ts', 'export const x = Math.random();', 'takes time and randomness from the world'],
  ['src/engine/a.ts', 'export const x = Date.now();', 'takes time and randomness from the world'],
])('the linter refuses %s: %s', (file, source, message) => {
  expect(lint(file, source)).toEqual({ status: 1, stderr: expect.stringContaining(message) });
});

test('the linter lets a layer import the layers below it', () => {
  expect(lint('src/lab/a.ts', "export { x } from '../engine/server.ts';").status).toBe(0);
});
