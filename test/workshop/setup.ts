import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { KEYDOJO_ARGS } from '../repl/cli.ts';
import { until, Workshop } from '../support/workshop.ts';

export const EXERCISE = 'token-with-ttl';
export const RIGHT = 'SET token:9f2c user:42 EX 1800';
export const WRONG = 'SET token:9f2c user:42 EX 30';
/** Backtracks inside one call of Lua's library, where no fuel is counted. */
export const ENDLESS = `EVAL "return string.find(string.rep('a', 5000), string.rep('a-', 20) .. 'b')" 0`;

export const keydojo = (...args) => spawnSync(process.execPath, [...KEYDOJO_ARGS, ...args], { encoding: 'utf8' });

/** A folder with a course of two lessons and a small site. It goes, with every server started in it, after the tests. */
export function classroom() {
  const folder = mkdtempSync(path.join(tmpdir(), 'keydojo-workshop-'));
  const at = (name) => path.join(folder, name);
  for (const name of ['course.yaml', 'expiry', 'lists'])
    cpSync(`lessons/${name}`, at(`course/${name}`), { recursive: true });
  mkdirSync(at('site/assets'), { recursive: true });
  for (const name of ['index.html', 'assets/app-1.js', 'assets/monaco-editor-1.js'])
    writeFileSync(at(`site/${name}`), name.repeat(500));
  const flags = (data) => ['--course', at('course'), '--site', at('site'), '--data', at(data)];
  const started = [];
  afterAll(async () => {
    await Promise.all(started.map((workshop) => workshop.stop('SIGKILL')));
    rmSync(folder, { recursive: true });
  });
  const start = async (data, ...more) => {
    started.push(await Workshop.start(...flags(data), ...more));
    return started.at(-1);
  };
  return { at, flags, start };
}

/** The cell as that page sees it, once so many attempts are graded. */
export async function graded(page, learner, attempts = 1, exercise = EXERCISE) {
  const cell = () => page.cells.get(`${learner} ${exercise}`);
  await until(() => cell()?.attempts >= attempts && cell().waiting === 0);
  return cell();
}
