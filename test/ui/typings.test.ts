import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { TypeScriptWorker } from 'monaco-editor/languages/features/typescript/tsWorker';
import { expect, test } from 'vitest';
import { BUILT_IN_COURSE } from '../../src/cli/paths.ts';
import { COMPILER_OPTIONS, TYPINGS } from '../../src/ui/editor/typings.ts';

/** The editor's own compiler, with these files open. Gives each one's errors. */
async function errorsIn(files: Record<string, string>) {
  const models = Object.entries(files).map(([name, text]) => ({
    uri: { path: `/${name}`, toString: () => `file:///${name}` },
    version: 1,
    getValue: () => text,
  }));
  const extraLibs = Object.fromEntries(TYPINGS.map(({ filePath, content }) => [filePath, { content, version: 1 }]));
  const worker = new TypeScriptWorker(
    { getMirrorModels: () => models },
    { compilerOptions: COMPILER_OPTIONS, extraLibs },
  );
  const errors: string[] = [];
  for (const { uri } of models) {
    const found = [
      ...(await worker.getSyntacticDiagnostics(`${uri}`)),
      ...(await worker.getSemanticDiagnostics(`${uri}`)),
    ];
    errors.push(...found.map(({ messageText }) => `${uri.path}: ${messageText.messageText ?? messageText}`));
  }
  return errors;
}

test('no starter, solution or right answer of the course shows an error in the editor', async () => {
  const names = readdirSync(BUILT_IN_COURSE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /^(starter|solution|right-.*)\.ts$/.test(path.basename(name)),
  );
  expect(names.length).toBeGreaterThan(20);
  const files = names.map((name) => [
    name.replaceAll('\\', '/'),
    readFileSync(path.join(BUILT_IN_COURSE, name), 'utf8'),
  ]);
  expect(await errorsIn(Object.fromEntries(files))).toEqual([]);
}, 120_000);

test('the editor flags a misspelt command, and what the sandbox lacks', async () => {
  const source = [
    "import Redis from 'ioredis';",
    "import { readFile } from 'node:fs';",
    "await new Redis().saddd('k', 'v');",
    "await fetch('/');",
    'await new Promise((resolve) => setTimeout(resolve, 5));',
    'await new Promise<void>((resolve) => setTimeout(resolve, 5));',
  ].join('\n');
  expect(await errorsIn({ 'app.ts': source })).toEqual([
    expect.stringContaining("'node:fs'"),
    expect.stringContaining("Did you mean 'sadd'"),
    expect.stringContaining("'fetch'"),
  ]);
}, 120_000);
