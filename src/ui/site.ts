import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { COURSE_FILES, type CourseIndex, type LessonEntry } from '../course/lesson.ts';
import { Progress } from './storage/progress.ts';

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
  const course = await fetchJson<CourseIndex>(COURSE_FILES.index, 'no-cache');
  return {
    course,
    lessons: course.chapters.flatMap(({ lessons }) => lessons),
    progress: await openProgress(course.id),
    fetchFile: (path) => fetchJson(`${path}?v=${course.version}`, 'default'),
  };
}

async function fetchJson<T>(path: string, cache: RequestCache): Promise<T> {
  const response = await fetch(path, { cache });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.json();
}
