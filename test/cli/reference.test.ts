import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CATALOG } from '../../src/catalog/commands.ts';
import { commandsPage, PAGE_FILE } from '../../src/cli/reference/page.ts';
import { commandStatuses } from '../../src/cli/reference/support.ts';
import { Engine } from '../support/engine.ts';

test('docs/commands.md is what "npm run docs:commands" writes', async () => {
  expect(readFileSync(PAGE_FILE, 'utf8')).toBe(await commandsPage());
});

test('every core command has a status, itself or through its subcommands', async () => {
  const listed = [...(await commandStatuses()).keys()].map((command) => command.container ?? command);
  expect(new Set(listed)).toEqual(new Set(CATALOG.commands));
});

test('each command listed as absent is refused', async () => {
  const client = new Engine().connect();
  for (const [{ name, record }, status] of await commandStatuses()) {
    if (status !== 'Absent') continue;
    const words = name.split('|');
    const args = Array.from({ length: Math.abs(record.arity) }, (_, at) => words[at] ?? '1');
    expect(await client.run(args), name).toMatch(/does not simulate it$|^ERR (DEBUG|MODULE) command not allowed/);
  }
});
