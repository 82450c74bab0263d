import { COURSE_FILES, type CourseIndex } from '../../course/lesson.ts';

const PATIENCE_MS = 15_000;

/** One version of the app with one version of a course. */
export interface Edition {
  /** The path of the entry script, whose name changes with any of the app's files. */
  readonly app: string;
  readonly course: Pick<CourseIndex, 'id' | 'version'>;
}

export interface Published extends Edition {
  readonly page: string;
}

export function appOf(page: Document): string {
  return page.querySelector('script[type="module"][src^="./assets/"]')?.getAttribute('src')?.slice('./'.length) ?? '';
}

export async function fetchFresh(path: string): Promise<Response> {
  const response = await fetch(path, { cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response;
}

/** What the server has now. */
export async function fetchPublished(): Promise<Published> {
  const [page, course] = await Promise.all([
    fetchFresh(location.pathname).then((response) => response.text()),
    fetchFresh(COURSE_FILES.index).then((response): Promise<CourseIndex> => response.json()),
  ]);
  return { page, course, app: appOf(new DOMParser().parseFromString(page, 'text/html')) };
}
