import './pages.css';
import type { JSX } from 'preact';
import type { Chapter, LessonEntry } from '../../course/lesson.ts';
import { counted } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { Title } from '../common/title.tsx';
import { say, t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';
import { LessonRow } from './lesson-row.tsx';
import { whereToResume } from './resume.ts';

export function Home(): JSX.Element {
  const { course, lessons, progress } = useSite();
  const resume = whereToResume(lessons, progress.marks.value);
  const begun = lessons.some(({ exercises }) => exercises.some((id) => progress.marks.value.has(id)));
  return (
    <div class="page">
      <div class="hero">
        <div>
          <Title text={say(course.headline)} tab={say(course.title)} />
          {course.summary && <p class="lead">{say(course.summary)}</p>}
          <div class="actions">
            {resume && (
              <a class="button primary large" href={lessonLink(resume.lesson.id, resume.exercise)}>
                {begun
                  ? `${t('Continue', '이어서 하기')}: ${say(resume.lesson.title)}`
                  : t('Start the course', '코스 시작하기')}
                <Icon name="right" />
              </a>
            )}
            <a class="button large" href="#/playground">
              {t('Open the playground', '플레이그라운드 열기')}
            </a>
          </div>
        </div>
        <Belt />
      </div>
      {course.chapters.map((chapter, at) => (
        <ChapterMap key={chapter.id} chapter={chapter} number={at + 1} next={resume?.lesson} />
      ))}
      <footer class="site-footer">
        <p>
          <a href="#/join">{t('Join a class', '수업 참가')}</a>
          <a href="#/pick">{t('Teach a class', '수업 진행')}</a>
          <a href="#/progress">{t('Use it offline', '오프라인에서 쓰기')}</a>
        </p>
        {t(
          'Keydojo runs its own Redis-compatible engine. It is not affiliated with or endorsed by Redis Ltd. Redis is a registered trademark of Redis Ltd.',
          'Keydojo는 자체 Redis 호환 엔진으로 동작하며, Redis Ltd.와 제휴하거나 보증을 받은 관계가 아닙니다. Redis는 Redis Ltd.의 등록 상표입니다.',
        )}{' '}
        <a href="third-party-notices.txt">{t('Third-party licences', '서드파티 라이선스')}</a>
      </footer>
    </div>
  );
}

/** The learner's progress, drawn the way Redis would keep it: one bit for each exercise. */
function Belt(): JSX.Element {
  const { lessons, progress } = useSite();
  const bits = lessons.flatMap(({ exercises }) => exercises.map((id) => progress.hasPassed(id)));
  const passed = bits.filter(Boolean).length;
  return (
    <figure class="belt">
      <div aria-hidden="true">
        <p>
          <span>&gt;</span> BITCOUNT me:passed
        </p>
        <p>(integer) {passed}</p>
        <div class="belt-bits" style={{ '--columns': Math.max(12, Math.ceil(Math.sqrt(bits.length * 2.5))) }}>
          {bits.map((bit, at) => (
            <i key={at} data-passed={bit}>
              {Number(bit)}
            </i>
          ))}
        </div>
      </div>
      <figcaption>
        {t(`${passed} of ${counted(bits.length, 'exercise')} passed`, `연습 문제 ${bits.length}개 중 ${passed}개 통과`)}
      </figcaption>
    </figure>
  );
}

interface ChapterProps {
  readonly chapter: Chapter;
  readonly number: number;
  readonly next: LessonEntry | undefined;
}

function ChapterMap({ chapter, number, next }: ChapterProps): JSX.Element {
  return (
    <section class="chapter">
      <div>
        <p class="eyebrow">{t(`Chapter ${number}`, `${number}장`)}</p>
        <h2>{say(chapter.title)}</h2>
        <p class="muted">{say(chapter.summary)}</p>
      </div>
      <ol>
        {chapter.lessons.map((lesson, at) => (
          <LessonRow key={lesson.id} lesson={lesson} label={`${number}.${at + 1}`} isNext={lesson === next} />
        ))}
      </ol>
    </section>
  );
}
