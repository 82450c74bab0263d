// Makes dist/cli, and in dist/types what an author's editor needs for code exercises.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { BUILT_TYPES, PREVIEW_SCRIPT } from './paths.ts';

async function bundleCommands(): Promise<void> {
  const outdir = path.dirname(PREVIEW_SCRIPT);
  // A chunk is named after its content, so old ones would pile up.
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: ['src/cli/main.ts', 'src/workshop/grader-worker.ts'],
    entryNames: '[name]',
    chunkNames: '[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    outdir,
  });
  await build({ entryPoints: ['src/ui/preview/main.ts'], bundle: true, format: 'iife', outfile: PREVIEW_SCRIPT });
}

/** The declarations of `keydojo/spec`, and those that they import. */
function declareSpec(target: string): void {
  const all = mkdtempSync(path.join(tmpdir(), 'keydojo-types-'));
  const emit = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--rootDir', 'src'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'src', ...emit, '--outDir', all], {
    stdio: 'inherit',
  });
  const reached = new Set(['course/code/spec.d.ts']);
  for (const file of reached) {
    cpSync(path.join(all, file), path.join(target, file));
    for (const [, name] of readFileSync(path.join(all, file), 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.ts['"]/g))
      reached.add(path.posix.join(file, '..', `${name}.d.ts`));
  }
  rmSync(all, { recursive: true });
}

function collectTypes(): void {
  const to = (name: string): string => path.join(BUILT_TYPES, name);
  const filter = (file: string): boolean => file.endsWith('.d.ts') || statSync(file).isDirectory();
  rmSync(BUILT_TYPES, { recursive: true, force: true });
  declareSpec(to('keydojo'));
  cpSync('node_modules/ioredis/built', to('ioredis'), { recursive: true, filter });
  cpSync('node_modules/ioredis/LICENSE', to('ioredis/LICENSE'));
  cpSync('src/sandbox/db.d.ts', to('db.d.ts'));
  cpSync('src/ui/editor/typings/node.d.ts', to('node.d.ts'));
}

await bundleCommands();
collectTypes();
