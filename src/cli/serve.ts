import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { requireCourse } from './course-folder.ts';
import { courseFiles, isCourseFile, PAGE, requireBuilt } from './course-site.ts';
import { listenFailure } from './options.ts';
import { BUILT_SITE } from './paths.ts';
import { UsageError } from './usage-error.ts';

const HOST = '127.0.0.1';

export const fileAskedFor = ({ url = '' }: IncomingMessage): string => url.slice(1).split('?')[0] || PAGE;

const builtSite = (): RequestListener => sirv(BUILT_SITE, { etag: true, maxAge: 0 });

/** The built site, with these files in place of its own course. */
export function siteWith(taught: () => ReadonlyMap<string, string>): RequestListener {
  const app = builtSite();
  return (request, response) => {
    const name = fileAskedFor(request);
    if (!isCourseFile(name)) return app(request, response);
    const content = taught().get(name);
    if (content === undefined) return void response.writeHead(404).end();
    const type = name === PAGE ? 'text/html; charset=utf-8' : 'application/json';
    response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache' }).end(content);
  };
}

/** Listens on loopback, and gives the address. */
export async function listen(listener: RequestListener, port: number): Promise<string> {
  const server = createServer(listener).listen(port, HOST);
  await once(server, 'listening').catch((error) => {
    throw new UsageError(listenFailure(HOST, port, error));
  });
  return `http://localhost:${(server.address() as AddressInfo).port}/`;
}

export async function serveSite({ port, course }: { port: number; course?: string }): Promise<void> {
  requireBuilt();
  const taught = course === undefined ? undefined : courseFiles(requireCourse(course));
  console.log(`Keydojo is at ${await listen(taught ? siteWith(() => taught) : builtSite(), port)} (Ctrl+C stops it)`);
}
