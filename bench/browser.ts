import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Findings } from './table.ts';

/** Runs one file of `bench/browser/` in Chromium, on the built site. */
export async function inBrowser(name: string): Promise<Findings> {
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const folder = fileURLToPath(new URL('browser', import.meta.url));
  const { stdout, stderr, status } = spawnSync(process.execPath, [playwright, 'test', '-c', folder, name], {
    encoding: 'utf8',
  });
  const table = stdout.split('\n').filter((line) => line.startsWith('|'));
  return { table: table.join('\n'), misses: status === 0 ? [] : [`${stdout}${stderr}`] };
}
