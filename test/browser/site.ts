import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { BUILT_SITE } from '../../src/cli/paths.ts';
import { COURSE_FILES, type CourseIndex, type Lesson } from '../../src/course/lesson.ts';

/** The browser maps it to loopback. Unlike `localhost`, it is no secure context, just as a classroom's server is not. */
export const HOST = 'keydojo.test';
export const SUB_PATH = '/learn/redis/';
export const SITE = path.resolve(process.env.KEYDOJO_SITE ?? BUILT_SITE);

export async function serveSite(folder = SITE) {
  const files = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, url: `http://${HOST}:${(server.address() as AddressInfo).port}${SUB_PATH}` };
}

const readJson = (file: string) => JSON.parse(readFileSync(path.join(SITE, file), 'utf8'));

export function builtCourse() {
  const index: CourseIndex = readJson(COURSE_FILES.index);
  const ids = index.chapters.flatMap(({ lessons }) => lessons.map(({ id }) => id));
  return { index, lessons: ids.map((id): Lesson => readJson(COURSE_FILES.lesson(id, 'en'))) };
}
