import { FILE_LISTS, type FileList, type ListedFile } from '../../course/file-list.ts';
import { HOME } from './copies.ts';
import { type Edition, fetchFresh } from './edition.ts';
import { fetchEach } from './fetch-each.ts';

const STALL_MS = 30_000;

/** The server's files are not all of one version, as in the middle of an upload. */
export class MixedFiles extends Error {}

async function fetchList(path: string, of: string): Promise<readonly ListedFile[]> {
  const list: FileList = await (await fetchFresh(path)).json();
  if (list.version !== 1 || list.of !== of) throw new MixedFiles(path);
  return list.files;
}

/** Every file of an edition but its page, at the address where the app asks for it. */
export async function listFiles({ app, course }: Edition): Promise<ListedFile[]> {
  const [assets, taught] = await Promise.all([
    fetchList(FILE_LISTS.app, app),
    fetchList(FILE_LISTS.course, course.version),
  ]);
  return [...assets, ...taught.map((file) => ({ ...file, path: `${file.path}?v=${course.version}` }))];
}

export const sizeOf = (files: readonly ListedFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

async function digestOf(content: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

type OnBytes = (count: number) => void;

/** A slow network may take as long as it needs, so long as bytes keep coming. */
async function receive(path: string, cache: RequestCache, stop: AbortSignal, onBytes: OnBytes): Promise<Blob> {
  const stalled = new AbortController();
  const watch = (): number => window.setTimeout(() => stalled.abort(), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(path, { cache, priority: 'low', signal: AbortSignal.any([stop, stalled.signal]) });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        clearTimeout(timer);
        timer = watch();
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body!.pipeThrough(counter), { headers: response.headers }).blob();
  } finally {
    clearTimeout(timer);
  }
}

async function download({ path, sha256 }: ListedFile, stop: AbortSignal, onBytes: OnBytes): Promise<Response> {
  // The browser's own cache may hold a wrong file from an earlier try.
  for (const cache of ['default', 'reload'] as const) {
    const content = await receive(path, cache, stop, cache === 'default' ? onBytes : () => {});
    if ((await digestOf(content)) === sha256) return new Response(content);
  }
  throw new MixedFiles(path);
}

async function pathsIn(cache: Cache): Promise<Set<string>> {
  return new Set((await cache.keys()).map(({ url }) => url.slice(HOME.length)));
}

/** Fetches only what neither this cache nor the older copy has. */
export async function fill(
  cache: Cache,
  older: Cache | undefined,
  files: readonly ListedFile[],
  stop: AbortSignal,
  onBytes: OnBytes,
): Promise<void> {
  const present = await pathsIn(cache);
  const missing = files.filter(({ path }) => !present.has(path));
  onBytes(sizeOf(files) - sizeOf(missing));
  await fetchEach(missing, async (file) => {
    stop.throwIfAborted();
    const kept = await older?.match(file.path);
    await cache.put(file.path, kept ?? (await download(file, stop, onBytes)));
    if (kept) onBytes(file.bytes);
  });
}
