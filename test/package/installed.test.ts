import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { FULL } from '../support/full.ts';
import { startServing } from '../support/serving.ts';

const CHECKOUT = process.cwd();
const INSTALL_LIMIT_MS = 900_000;

// What `npm test` sets would point the other npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|^npm_config_local_prefix$/.test(name)),
);
const npm = (cwd: string, ...args: string[]) =>
  execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const SOURCES = {
  'npm pack': (folder: string) =>
    `./${npm(CHECKOUT, 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder).trim()}`,
  ...(FULL && { 'a git URL': () => `git+${pathToFileURL(CHECKOUT)}` }),
};

describe.each(Object.entries(SOURCES))('installed from %s', (_, source) => {
  let folder: string;
  const at = (file: string) => path.join(folder, file);
  const read = (file: string) => readFileSync(at(file), 'utf8');
  const bin = () => at('node_modules/.bin/keydojo');
  const run = (line: string, input = '') => spawnSync(bin(), line.split(' '), { cwd: folder, input, encoding: 'utf8' });

  function keydojo(line: string, input = '') {
    const { status, stdout, stderr } = run(line, input);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }

  async function serving(...args: string[]) {
    const server = await startServing(bin(), args, folder);
    onTestFinished(server.stop);
    return { ...server, get: async (file: string) => (await fetch(server.url + file)).text() };
  }

  beforeAll(() => {
    folder = mkdtempSync(path.join(tmpdir(), 'keydojo-installed-'));
    writeFileSync(at('package.json'), '{}');
    npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', source(folder));
    keydojo('new course mine --lang ko --title Mine');
    keydojo('new lesson second --course mine --code');
  }, INSTALL_LIMIT_MS);
  afterAll(() => rmSync(folder, { recursive: true }));

  test('it needs no compiler and no development package, and holds no stale chunk', () => {
    const { packages } = JSON.parse(read('package-lock.json'));
    const scripted = Object.keys(packages).filter((name) => packages[name].hasInstallScript);
    expect(scripted.filter((name) => name !== 'node_modules/keydojo')).toEqual([]);
    const chunks = 'node_modules/keydojo/dist/cli';
    const reached = new Set(['main.js', 'grader-worker.js', 'preview-page.js']);
    for (const chunk of reached)
      for (const [, name] of read(`${chunks}/${chunk}`).matchAll(
        /(?:^(?:import|\}|export) (?:.*from )?|\bimport\()"([^"]+)"/gm,
      )) {
        if (name.startsWith('./')) reached.add(name.slice(2));
        else if (!isBuiltin(name))
          expect(Object.keys(manifest.dependencies)).toContain(/^(@[^/]+\/)?[^/]+/.exec(name)![0]);
      }
    expect(readdirSync(at(chunks)).sort()).toEqual([...reached].sort());
  });

  test('it gives its version, and help that lists just the subcommands tested here', () => {
    expect(keydojo('--version')).toBe(`${manifest.version}\n`);
    const listed = keydojo('--help').match(/(?<=^ {2})[a-z]+/gm);
    expect(listed?.sort().join(' ')).toBe('build check cli embed grade help new preview serve server workshop');
  });

  test('it serves the course with its licence notices, and refuses a busy port', async () => {
    const { get, port } = await serving();
    expect(JSON.parse(await get('course/index.json')).id).toBe('keydojo');
    expect(await get(/assets\/[^"]+\.js/.exec(await get(''))![0])).not.toBe('');
    const notices = await get('third-party-notices.txt');
    for (const name of ['monaco-editor', '@xterm/xterm', 'ioredis', 'lua-redis-wasm', 'sql.js', 'preact'])
      expect(notices).toContain(`=\n${name} `);
    for (const [command, status] of Object.entries({
      serve: 2,
      'preview mine': 2,
      'workshop --data busy.sqlite': 2,
      server: 1,
    }))
      expect(run(`${command} --port ${port}`)).toMatchObject({
        status,
        stderr: expect.stringContaining('already in use'),
      });
  });

  test('the REPL and the server run commands and Lua', async () => {
    expect(keydojo('cli', 'SET a 1\nEVAL "return 1 + 1" 0\n')).toBe('OK\n(integer) 2\n');
    const redis = new Redis(Number((await serving('server')).port), '127.0.0.1');
    expect(await redis.incr('a').finally(() => redis.disconnect())).toBe(1);
  });

  test('it grades code that uses the database, and checks Markdown', () => {
    const lesson = 'node_modules/keydojo/lessons/look-aside';
    keydojo(`grade look-aside ${lesson}/look-aside/solution.ts`);
    writeFileSync(at('page.md'), '```redis\n> PING\nPANG\n```\n');
    expect(run('check page.md')).toMatchObject({ status: 1, stdout: expect.stringContaining('PONG') });
  });

  test("an author's course is checked, typed, built, served and previewed", async () => {
    expect(keydojo('check mine')).toContain('Checked 2 lessons');
    const types = () =>
      spawnSync(path.join(CHECKOUT, 'node_modules/.bin/tsc'), ['-p', at('mine')], { encoding: 'utf8' }).stdout;
    const wrong =
      "import type { TrialLab } from 'keydojo/spec';\nexport const port = (lab: TrialLab): string => lab.nodes[0].port;";
    writeFileSync(at('mine/second/wrong.ts'), wrong);
    expect(types()).toMatch(/^[^\n]*wrong\.ts.*'number' is not assignable to type 'string'\.\n$/);
    keydojo('build mine');
    expect(read('mine/_site/index.html')).toContain('<title>Mine</title>');
    for (const args of [
      ['serve', '--course', 'mine'],
      ['preview', 'mine'],
    ]) {
      const { get } = await serving(...args);
      expect(await get('course/index.json')).toBe(read('mine/_site/course/index.json'));
      expect(await get('course/lessons/expiry.en.json')).toBe('');
    }
  });

  test('a workshop is taught, read back and erased, and hand-ins are regraded', async () => {
    const room = await serving('workshop', '--course', 'mine');
    expect(JSON.parse(await room.get('course/index.json')).languages).toEqual(['ko']);
    await room.stop();
    keydojo('workshop results --course mine');
    expect(keydojo('workshop delete')).toContain('erased');
    expect(keydojo('workshop agendas')).toContain('(1:30)');
    mkdirSync(at('handed-in'));
    cpSync('test/fixtures/workshop/hand-in-v1.json', at('handed-in/one.json'));
    keydojo('workshop regrade handed-in --csv results.csv');
    expect(read('results.csv')).toContain('passed');
  });

  test('the docs sandbox is copied, with its notices', () => {
    keydojo('embed public');
    expect(readdirSync(at('public'))).toEqual(expect.arrayContaining(['embed.js', 'third-party-notices.txt']));
  });

  test.each([
    'grade token-with-ttl nosuch',
    'check nosuch',
    'build nosuch',
    'serve --course nosuch',
    'new course page.md/nosuch',
  ])('"%s" names what is missing, with no stack trace', (line) => {
    writeFileSync(at('page.md'), '');
    expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^(?!.*\n +at ).*nosuch/s) });
  });
});
