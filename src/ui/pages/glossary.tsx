import type { JSX } from 'preact';
import { COURSE_FILES, type GlossaryEntry } from '../../course/lesson.ts';
import { LoadFailure, useLoaded } from '../common/loading.tsx';
import { Title } from '../common/title.tsx';
import { language, say, t } from '../preferences.ts';
import { useSite } from '../site.ts';

/** A meaning is plain text, with commands between backticks. */
function withCode(text: string): (string | JSX.Element)[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 0 ? part : <code key={at}>{part}</code>));
}

export function Glossary(): JSX.Element {
  const { course, fetchFile } = useSite();
  const { value: entries, error } = useLoaded(() => fetchFile<GlossaryEntry[]>(COURSE_FILES.glossary), []);
  const other = language.value === 'en' ? 'ko' : 'en';
  return (
    <div class="page narrow">
      <Title text={t('Glossary', '용어집')} />
      <p class="lead">
        {course.languages.length > 1
          ? t(
              'The terms of this course, in English and Korean.',
              '이 코스에 나오는 용어를 한국어와 영어로 정리했습니다.',
            )
          : t('The terms of this course.', '이 코스에 나오는 용어를 정리했습니다.')}
      </p>
      {error && <LoadFailure error={error} />}
      {entries?.length === 0 && (
        <p class="muted">{t('This course defines no terms.', '이 코스에는 정의된 용어가 없습니다.')}</p>
      )}
      <dl class="glossary">
        {entries
          ?.toSorted((a, b) => say(a.term).localeCompare(say(b.term), language.value))
          .map(({ term, meaning }) => (
            <div key={term.en}>
              <dt>
                {say(term)}
                {term.en !== term.ko && <span lang={other}>{term[other]}</span>}
              </dt>
              <dd>{withCode(say(meaning))}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}
