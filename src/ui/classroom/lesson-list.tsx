import type { JSX } from 'preact';
import type { Place } from '../../protocol/workshop.ts';
import { Icon } from '../common/icon.tsx';
import { LessonRow } from '../pages/lesson-row.tsx';
import { whereToResume } from '../pages/resume.ts';
import { t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';
import { lessonsNamed, placeName } from './syllabus.ts';

/** A class's lessons, with a way in: where everyone was called to, or else where the learner left off. */
export function LessonList({ ids, called }: { readonly ids: readonly string[]; readonly called?: Place }): JSX.Element {
  const site = useSite();
  const lessons = lessonsNamed(site, ids);
  const resume = whereToResume(lessons, site.progress.marks.value);
  const next = called ?? (resume && { lesson: resume.lesson.id, exercise: resume.exercise });
  return (
    <section class="class-section">
      <div class="section-head">
        <h2>{t('Lessons', '레슨')}</h2>
        {next && (
          <a class="button primary" href={lessonLink(next.lesson, next.exercise)}>
            {t(`Go to ${placeName(site, next)}`, `${placeName(site, next)} 열기`)}
            <Icon name="right" />
          </a>
        )}
      </div>
      <ol>
        {lessons.map((lesson, at) => (
          <LessonRow key={lesson.id} lesson={lesson} label={`${at + 1}`} isNext={lesson.id === next?.lesson} />
        ))}
      </ol>
    </section>
  );
}
