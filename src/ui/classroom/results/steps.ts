import { COURSE_FILES, type Lesson, type Step } from '../../../course/lesson.ts';
import { useLoaded } from '../../common/loading.tsx';
import { language } from '../../preferences.ts';
import { type Site, useSite } from '../../site.ts';
import { placeOf } from '../syllabus.ts';

const fetched = new Map<string, Promise<Lesson>>();

export async function fetchStep(site: Site, exercise: string): Promise<Step> {
  const path = COURSE_FILES.lesson(placeOf(site, exercise).lesson, language.peek());
  if (!fetched.has(path)) fetched.set(path, site.fetchFile(path));
  try {
    return (await fetched.get(path)!).steps.find((step) => step.exercise.id === exercise)!;
  } catch (error) {
    fetched.delete(path);
    throw error;
  }
}

/** By exercise, in the reader's language. Empty until they arrive. */
export function useSteps(exercises: readonly string[]): { steps: ReadonlyMap<string, Step>; error?: Error } {
  const site = useSite();
  const { value: steps = new Map(), error } = useLoaded(
    async () => new Map(await Promise.all(exercises.map(async (id) => [id, await fetchStep(site, id)] as const))),
    [exercises.join(), language.value],
  );
  return { steps, error };
}
