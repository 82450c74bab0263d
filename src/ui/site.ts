import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { CourseIndex, LessonEntry } from '../course/lesson.ts';
import { indexAddress, ofVersion } from './offline/course-files.ts';
import { offeredLanguages } from './preferences.ts';
import { Progress } from './storage/progress.ts';

const INDEX_PATIENCE_MS = 8000;

/** The course that this site serves, and what the learner has done in it. */
export interface Site {
  readonly course: CourseIndex;
  readonly lessons: readonly LessonEntry[];
  readonly progress: Progress;
  fetchFile<T>(path: string): Promise<T>;
}

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  return useContext(SiteContext)!;
}

export async function openSite(openProgress = Progress.open): Promise<Site> {
  const course = await fetchIndex();
  offeredLanguages.value = course.languages;
  return {
    course,
    lessons: course.chapters.flatMap(({ lessons }) => lessons),
    progress: await openProgress(course.id),
    fetchFile: (path) => ofVersion(course.version, (cache) => fetchJson(`${path}?v=${course.version}`, cache)),
  };
}

/** The current one if the server answers, and else the one last seen, so that a restored tab opens without it. */
function fetchIndex(): Promise<CourseIndex> {
  return fetchJson<CourseIndex>(indexAddress(), 'no-cache', AbortSignal.timeout(INDEX_PATIENCE_MS)).catch(() =>
    fetchJson(indexAddress(), 'force-cache'),
  );
}

async function fetchJson<T>(path: string, cache: RequestCache, signal?: AbortSignal): Promise<T> {
  const response = await fetch(path, { cache, signal });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.json();
}
