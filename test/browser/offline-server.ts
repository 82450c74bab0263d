import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileList, withOfflineFiles } from '../../src/course/authoring/offline-files.ts';
import { FILE_LISTS, type FileList } from '../../src/course/file-list.ts';
import { COURSE_FILES } from '../../src/course/lesson.ts';
import { SITE } from './site.ts';

type Files = Map<string, string | Buffer>;

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
};
const read = (name: string) => readFileSync(path.join(SITE, name));
export const listed = (name: string): FileList => JSON.parse(read(name).toString());

interface Change {
  /** Renames every script and style, as a new build would. */
  readonly app?: string;
  /** The course's version, and its title. */
  readonly version?: string;
  readonly id?: string;
}

const CHUNKS_USED =
  /^assets\/(index|progress-page|saver|lesson-page|step-view|worker|lab-host|grader-host|first-commands|key-browser|geo)-|\.(css|svg)$/;

/** Those, and all that they import. */
function assetsUsed() {
  const all = listed(FILE_LISTS.app).files.map((file) => file.path);
  const used = new Set(all.filter((name) => CHUNKS_USED.test(name)));
  for (const name of used)
    for (const [, imported] of read(name)
      .toString()
      .matchAll(/(?:from|import)"\.\/([^"]+)"/g))
      used.add(`assets/${imported}`);
  return used;
}

/** An edition of the built site, cut down to two lessons and the code they need, so that it saves quickly. */
export function edition({ app, version, id }: Change = {}): Files {
  const renamed = (text: string) => (app ? text.replace(/(?<=-[\w-]{8})\.(js|css)\b/g, `.${app}.$1`) : text);
  const assets: Files = new Map();
  for (const name of assetsUsed()) assets.set(renamed(name), renamed(read(name).toString()));
  const built = JSON.parse(read(COURSE_FILES.index).toString());
  const index = { ...built, ...(version && { version, title: { en: version, ko: version } }), ...(id && { id }) };
  const names = listed(FILE_LISTS.course).files.map((file) => file.path);
  const course = new Map(
    names
      .filter((name) => /\/(expiry|hashes)\.en/.test(name))
      .map((name) => [name, read(name).toString().replaceAll(built.version, index.version)]),
  ).set(COURSE_FILES.index, JSON.stringify(index));
  return new Map([
    ...assets,
    ...withOfflineFiles(course, index, 'en'),
    [FILE_LISTS.app, fileList(renamed(listed(FILE_LISTS.app).of), assets)],
    ['index.html', renamed(read('index.html').toString())],
    ['service-worker.js', read('service-worker.js')],
  ]);
}

/** A secure context that can really be stopped. It lets the browser's HTTP cache keep nothing. */
export async function startHost() {
  /** By folder. One that is missing is served from the built site as it is. */
  const sites = new Map<string, Files>();
  const asked: string[] = [];
  const find = (pathname: string) => {
    const [, folder = '', rest] = /^(\/(?:[a-z]\/)*)(.*)/.exec(pathname)!;
    const name = rest || 'index.html';
    asked.push(name);
    try {
      return { name, content: sites.has(folder) ? sites.get(folder)!.get(name) : read(name) };
    } catch {
      return { name };
    }
  };
  const state = { silent: false };
  const server = createServer((request, response) => {
    if (state.silent) return;
    const { name, content } = find(new URL(request.url!, 'http://localhost').pathname);
    const headers = { 'Content-Type': TYPES[path.extname(name)] ?? 'application/json', 'Cache-Control': 'no-store' };
    response.writeHead(content === undefined ? 404 : 200, headers).end(content);
  });
  const start = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening');
  await start(0);
  const { port } = server.address() as AddressInfo;
  return Object.assign(state, {
    url: `http://127.0.0.1:${port}`,
    sites,
    asked,
    start: () => start(port),
    stop: () => server.close().closeAllConnections(),
  });
}
