import './lesson.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { COURSE_FILES, type Lesson, type LessonEntry } from '../../course/lesson.ts';
import { LoadFailure, useLoaded } from '../common/loading.tsx';
import { NotFound } from '../pages/not-found.tsx';
import { language } from '../preferences.ts';
import { lessonLink, pinRoute } from '../route.ts';
import { useSite } from '../site.ts';
import { SavedWork } from '../workbench/saved-work.tsx';
import { StepView } from './step-view.tsx';

export function LessonPage({
  id,
  exercise,
}: {
  readonly id: string;
  readonly exercise: string | undefined;
}): JSX.Element {
  const entry = useSite().lessons.find((lesson) => lesson.id === id);
  if (entry === undefined || (exercise !== undefined && !entry.exercises.includes(exercise))) return <NotFound />;
  return <KnownLesson entry={entry} exercise={exercise} />;
}

function KnownLesson({
  entry,
  exercise,
}: {
  readonly entry: LessonEntry;
  readonly exercise: string | undefined;
}): JSX.Element {
  const { fetchFile, progress } = useSite();
  const { value: lesson, error } = useLoaded(
    () => fetchFile<Lesson>(COURSE_FILES.lesson(entry.id, language.value)),
    [language.value],
  );
  const current = exercise ?? entry.exercises.find((each) => !progress.hasPassed(each)) ?? entry.exercises[0]!;
  // The address names the step, so that passing it does not turn the page.
  useLayoutEffect(() => {
    if (exercise === undefined) pinRoute(lessonLink(entry.id, current));
  }, [exercise]);
  const step = lesson?.steps.find((each) => each.exercise.id === current);
  return (
    <>
      {error && <LoadFailure error={error} />}
      {lesson && !step && <NotFound />}
      {lesson && step && (
        <SavedWork key={current} place={current} lessonVersion={lesson.version}>
          {(work, notices, reopen) => <StepView {...{ lesson, step, work, notices, reopen }} />}
        </SavedWork>
      )}
    </>
  );
}
