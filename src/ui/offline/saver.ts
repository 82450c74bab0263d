import { signal } from '@preact/signals';
import { copyName, copyNames, coursePrefix, HOME, PREFIX, wholeCopy } from './copies.ts';
import { fill, listFiles, sizeOf } from './download.ts';
import { fetchPublished, type Published } from './edition.ts';

const WRITING = `${PREFIX}writing`;
const SIZE_HEADER = 'Saved-Bytes';

interface Saved {
  readonly name: string;
  readonly bytes: number;
}

/** The whole copy at this address, of whichever course. */
export const saved = signal<Saved | undefined>(undefined);
/** While a copy is being made. The total is 0 until the files are known. */
export const saving = signal<{ readonly doneBytes: number; readonly totalBytes: number } | undefined>(undefined);
export const failure = signal<Error | undefined>(undefined);

let stop = new AbortController();
const otherTabs = new BroadcastChannel(PREFIX);
otherTabs.addEventListener('message', () => void readSaved());

export async function readSaved(): Promise<void> {
  const copy = await wholeCopy();
  const served = (await ownRegistration())?.active;
  saved.value = copy && served ? { name: copy.name, bytes: Number(copy.page.headers.get(SIZE_HEADER)) } : undefined;
}

/** The browser also gives that of a site in a folder above. */
async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(HOME);
  return registration?.scope === HOME ? registration : undefined;
}

async function startWorker(): Promise<void> {
  // Registering again can wait for long behind the browser's own check for a newer worker.
  if ((await ownRegistration())?.active?.state === 'activated') return;
  const { active, waiting, installing } = await navigator.serviceWorker.register('service-worker.js');
  const worker = (active ?? waiting ?? installing)!;
  while (worker.state !== 'activated') {
    if (worker.state === 'redundant') throw new Error('service-worker.js did not start');
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
}

async function makeCopy(edition: Published, older: Cache | undefined, stopped: AbortSignal): Promise<void> {
  const files = await listFiles(edition);
  const totalBytes = sizeOf(files);
  const cache = await caches.open(copyName(edition));
  let doneBytes = 0;
  await fill(cache, older, files, stopped, (count) => {
    doneBytes += count;
    saving.value = { doneBytes, totalBytes };
  });
  const page = edition.page.replace('<html', `<html data-saved-course="${edition.course.version}"`);
  const headers = { 'Content-Type': 'text/html; charset=utf-8', [SIZE_HEADER]: `${totalBytes}` };
  await cache.put(HOME, new Response(page, { headers }));
}

/** A copy that an open tab runs on only loses its page. The rest goes on a later visit. */
async function dropAllBut(kept: string): Promise<void> {
  const inUse = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  for (const name of await copyNames()) {
    if (name === kept) continue;
    await (inUse.includes(name) ? (await caches.open(name)).delete(HOME) : caches.delete(name));
  }
}

/** One tab at a time changes the copies. */
async function write(change: () => Promise<void>): Promise<void> {
  await navigator.locks.request(WRITING, change);
  await readSaved();
  otherTabs.postMessage('changed');
}

async function attempt(work: (stopped: AbortSignal) => Promise<void>): Promise<void> {
  if (saving.peek()) return;
  stop = new AbortController();
  const stopped = stop.signal;
  failure.value = undefined;
  saving.value = { doneBytes: 0, totalBytes: 0 };
  try {
    await write(() => work(stopped));
  } catch (error) {
    if (!stopped.aborted) failure.value = error as Error;
  } finally {
    saving.value = undefined;
  }
}

async function saveEdition(edition: Published, stopped: AbortSignal): Promise<void> {
  const name = copyName(edition);
  await startWorker();
  const whole = await wholeCopy();
  if (whole?.name !== name) await makeCopy(edition, whole && (await caches.open(whole.name)), stopped);
  await dropAllBut(name);
}

/** Saves what the server has, going on from any earlier try. The copy before it stays until this one is whole. */
export function save(): Promise<void> {
  return attempt(async (stopped) => saveEdition(await fetchPublished(), stopped));
}

async function isChosen({ course }: Published): Promise<boolean> {
  const whole = await wholeCopy();
  return (whole ? [whole.name] : await copyNames()).some((name) => name.startsWith(coursePrefix(course.id)));
}

/** Finishes or renews the copy of a course that the learner chose to save. It never replaces another course's. */
export async function keepSaved(edition: Published): Promise<void> {
  await readSaved();
  if (saved.peek()?.name === copyName(edition)) return write(tidy);
  if (!(await isChosen(edition))) return;
  await attempt(async (stopped) => {
    // Another tab may have cancelled while this one waited for its turn.
    if (await isChosen(edition)) await saveEdition(edition, stopped);
  });
}

async function tidy(): Promise<void> {
  const whole = await wholeCopy();
  await (whole ? dropAllBut(whole.name) : removeAll());
}

/** Stops saving, and drops the unfinished copy. */
export function cancel(): Promise<void> {
  stop.abort();
  failure.value = undefined;
  return write(tidy);
}

async function removeAll(): Promise<void> {
  for (const name of await copyNames()) await caches.delete(name);
  await (await ownRegistration())?.unregister();
}

export function remove(): Promise<void> {
  failure.value = undefined;
  return write(removeAll);
}
