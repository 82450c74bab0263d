import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { COURSE_FILES, type SearchDocument } from '../../course/lesson.ts';
import { displayName, usageOf } from '../../repl/usage.ts';
import { LoadFailure, useLoaded } from '../common/loading.tsx';
import { language, t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';
import { makeSearch, type Results } from './search-index.ts';

interface Props {
  readonly query: string;
  /** Called whenever the results of `query` have been drawn. */
  onShown(): void;
  onClose(): void;
}

export function SearchResults({ query, onShown, onClose }: Props): JSX.Element {
  const { fetchFile } = useSite();
  // Someone may read the English text and still think of a topic in Korean.
  const searched = /[가-힣]/.test(query) ? 'ko' : language.value;
  const { value: index, error } = useLoaded(async () => {
    const documents = await fetchFile<SearchDocument[]>(COURSE_FILES.search(searched));
    return { searched, search: makeSearch(documents, searched) };
  }, [searched]);
  const results = query.trim() === '' ? undefined : index?.search(query);
  useLayoutEffect(() => {
    if (index?.searched === searched) onShown();
  });
  return (
    <>
      {error && <LoadFailure error={error} />}
      <p class="muted" role="status">
        {results && summarize(results)}
      </p>
      {results && <Found results={results} onClose={onClose} />}
    </>
  );
}

function summarize({ steps, commands }: Results): string {
  if (steps.length + commands.length === 0) return t('Nothing found.', '결과가 없습니다.');
  return t(
    `Lessons: ${steps.length} · Commands: ${commands.length}`,
    `레슨 ${steps.length}개 · 명령 ${commands.length}개`,
  );
}

function Found({ results, onClose }: { readonly results: Results; onClose(): void }): JSX.Element {
  const commands = results.commands.map(({ command, summary }, at) => (
    <details key={command.name} open={at === 0 && results.namesCommand}>
      <summary>
        <code>{displayName(command)}</code> <span class="muted">{summary}</span>
      </summary>
      <pre>{usageOf(command)}</pre>
      <p class="muted">
        {t(`Since Redis ${command.record.since}`, `Redis ${command.record.since}부터`)}
        {command.record.cost && ` · ${command.record.cost}`}
        {command.record.deprecatedSince && ' · deprecated'}
      </p>
    </details>
  ));
  const steps = results.steps.map(({ lesson, exercise, title, heading, excerpt }) => (
    <a key={exercise} href={lessonLink(lesson, exercise)} onClick={onClose}>
      <span class="eyebrow">{title}</span>
      <strong>{heading}</strong>
      <span class="muted">{excerpt}</span>
    </a>
  ));
  return <div class="results">{results.namesCommand ? [...commands, ...steps] : [...steps, ...commands]}</div>;
}
