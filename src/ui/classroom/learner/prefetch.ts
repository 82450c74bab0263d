import { COURSE_FILES, type Lesson } from '../../../course/lesson.ts';
import type { NeededFile } from '../../../protocol/workshop.ts';
import { typesOnTouchScreen } from '../../common/touch.ts';
import { editedName } from '../../lesson/edited-name.ts';
import { fetchEach } from '../../offline/fetch-each.ts';
import { language } from '../../preferences.ts';
import type { Site } from '../../site.ts';
import type { Socket } from '../socket.ts';

async function needsEditor(site: Site, ids: readonly string[]): Promise<boolean> {
  if (typesOnTouchScreen()) return false;
  for (const id of ids) {
    const { steps } = await site.fetchFile<Lesson>(COURSE_FILES.lesson(id, language.peek()));
    if (steps.some(({ exercise }) => editedName(exercise))) return true;
  }
  return false;
}

/** In each language, so that switching works too. */
async function neededFiles(site: Site, lessons: readonly string[], socket: Socket): Promise<NeededFile[]> {
  const lists = await Promise.all(site.course.languages.map((each) => socket.ask({ type: 'files', language: each })));
  const withEditor = await needsEditor(site, lessons);
  const files = new Map(lists.flat().map((file) => [file.path, file]));
  return [...files.values()].filter(({ editor }) => withEditor || !editor).sort((a, b) => +a.editor - +b.editor);
}

async function isCached({ path }: NeededFile): Promise<boolean> {
  const response = await fetch(path, { cache: 'only-if-cached', mode: 'same-origin' }).catch(() => undefined);
  await response?.blob();
  return response?.ok ?? false;
}

/**
 * Fills the browser's HTTP cache, the only one on plain http from which scripts and workers load.
 * Says whether the browser kept it all, which one that has its cache switched off does not.
 */
export async function fetchAgenda(
  site: Site,
  lessons: readonly string[],
  socket: Socket,
  onShare: (share: number) => void,
): Promise<boolean> {
  const files = await neededFiles(site, lessons, socket);
  const totalBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let doneBytes = 0;
  let doneFiles = 0;
  let kept = true;
  await fetchEach(files, async (file) => {
    const response = await fetch(file.path, { priority: 'low', signal: socket.ended });
    if (!response.ok) throw new Error(`${file.path}: HTTP ${response.status}`);
    await response.blob();
    // The largest are the ones that a cache turns down.
    if (file.bytes > totalBytes / 50 && !(await isCached(file))) kept = false;
    doneBytes += file.bytes;
    doneFiles += 1;
    // Many small files come first. By bytes alone, nothing would seem to happen until they are all in.
    onShare((doneBytes / totalBytes + doneFiles / files.length) / 2);
  });
  return kept;
}
