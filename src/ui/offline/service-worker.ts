// It only reads what the page has saved, and knows no version, so a new one may take over at any moment.
import { HOME, wholeCopy } from './copies.ts';

/** How long a network that neither answers nor fails may keep the saved page waiting. */
const PATIENCE_MS = 4000;

// TypeScript's types for workers cannot be loaded beside those for the DOM.
interface WorkerEvent {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}
declare const self: {
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  readonly clients: { claim(): Promise<void> };
};

/** The server comes first, as it may have a new version, a preview or another course by now. */
async function openPage(request: Request): Promise<Response> {
  const saved = await wholeCopy().catch(() => undefined);
  if (saved === undefined) return fetch(request);
  const answer = await Promise.race([
    fetch(request.url, { cache: 'no-cache', redirect: 'manual' }).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  return answer === undefined || answer.status === 404 || answer.status >= 500 ? saved.page : answer;
}

/** These addresses name their content, so whichever copy has one has the right one. */
function isVersioned(path: string, query: string): boolean {
  return path.startsWith('assets/') || (path.startsWith('course/') && query.startsWith('?v='));
}

async function openFile(request: Request): Promise<Response> {
  return (await caches.match(request.url).catch(() => undefined)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(HOME)) return;
  const { origin, pathname, search } = new URL(request.url);
  const path = `${origin}${pathname}`.slice(HOME.length);
  if (request.mode === 'navigate' && (path === '' || path === 'index.html')) event.respondWith(openPage(request));
  else if (isVersioned(path, search)) event.respondWith(openFile(request));
});
