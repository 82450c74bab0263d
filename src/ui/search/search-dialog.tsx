import './search.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { COURSE_FILES, type SearchDocument } from '../../course/lesson.ts';
import { displayName, usageOf } from '../../repl/usage.ts';
import { Dialog } from '../common/dialog.tsx';
import { LoadFailure, useLoaded } from '../common/loading.tsx';
import { language, t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';
import { makeSearch, type Results } from './search-index.ts';

export function SearchDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { fetchFile } = useSite();
  const [query, setQuery] = useState('');
  const form = useRef<HTMLFormElement>(null);
  // Someone may read the English text and still think of a topic in Korean.
  const searched = /[가-힣]/.test(query) ? 'ko' : language.value;
  const { value: search, error } = useLoaded(
    async () => makeSearch(await fetchFile<SearchDocument[]>(COURSE_FILES.search(searched)), searched),
    [searched],
  );
  const results = query.trim() === '' ? undefined : search?.(query);
  const stops = (): HTMLElement[] => [...form.current!.querySelectorAll<HTMLElement>('input, a, summary')];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return;
    event.preventDefault();
    stops()[stops().indexOf(event.target as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  };
  const openFirst = (event: Event): void => {
    event.preventDefault();
    form.current!.querySelector('a')?.click();
  };
  return (
    <Dialog title={t('Search', '검색')} onClose={onClose}>
      <form ref={form} class="search" onSubmit={openFirst} onKeyDown={onKeyDown}>
        <input
          value={query}
          maxLength={100}
          aria-label={t('Search lessons and commands', '레슨과 명령 검색')}
          placeholder={t('A topic or a command: expiry, ZADD…', '주제나 명령: 만료, ZADD…')}
          autocapitalize="off"
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        {error && <LoadFailure error={error} />}
        <p class="muted" role="status">
          {results && summarize(results)}
        </p>
        {results && <Found results={results} onClose={onClose} />}
      </form>
    </Dialog>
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
