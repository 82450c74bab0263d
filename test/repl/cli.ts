import { spawnSync } from 'node:child_process';

/** Node's arguments for the built `keydojo`. With `KEYDOJO_CLI=source`, it runs without a build. */
export const KEYDOJO_ARGS =
  process.env.KEYDOJO_CLI === 'source' ? ['--import', 'tsx', 'src/cli/main.ts'] : ['dist/cli/main.js'];

export const CLI_ARGS = [...KEYDOJO_ARGS, 'cli'];

/** Pipes `input` through a program. Its standard output comes back with one character for each byte. */
export function pipeThrough(program: string, args: string[], input: string | Buffer, lang = 'C') {
  const env = { ...process.env, LANG: lang };
  const result = spawnSync(program, args, { input, env, timeout: 100_000, maxBuffer: 2 ** 26 });
  if (result.error) throw result.error;
  return { stdout: result.stdout.toString('latin1'), stderr: result.stderr.toString(), status: result.status };
}

export function keydojoCli(input: string | Buffer, flags: string[] = [], lang?: string) {
  return pipeThrough(process.execPath, [...CLI_ARGS, ...flags], input, lang);
}
