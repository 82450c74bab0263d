import { COURSE_FILES } from '../../course/lesson.ts';

/** A saved page names the course that was saved with it, and must get no other. */
export function indexAddress(): string {
  const { savedCourse } = document.documentElement.dataset;
  return savedCourse === undefined ? COURSE_FILES.index : `${COURSE_FILES.index}?v=${savedCourse}`;
}

/** A static server ignores `?v=`, and hands a tab that was open during an update the lessons of the new version. */
export async function ofVersion<T>(version: string, load: (cache: RequestCache) => Promise<T>): Promise<T> {
  for (const cache of ['default', 'reload'] as const) {
    const file = await load(cache);
    if (((file as { courseVersion?: string }).courseVersion ?? version) === version) return file;
  }
  dispatchEvent(new Event(OUTDATED));
  throw new Error('the course has been updated');
}

export const OUTDATED = 'keydojo:outdated';
