import './search.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Dialog } from '../common/dialog.tsx';
import { lazy } from '../common/loading.tsx';
import { t } from '../preferences.ts';

const SearchResults = lazy(async () => (await import('./search-results.tsx')).SearchResults);

/** The field is there at once, and takes keys while the results load. */
export function SearchDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [query, setQuery] = useState('');
  const [entered, setEntered] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const stops = (): HTMLElement[] => [...form.current!.querySelectorAll<HTMLElement>('input, a, summary')];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return;
    event.preventDefault();
    stops()[stops().indexOf(event.target as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setEntered(true);
  };
  const openFirstIfEntered = (): void => {
    if (!entered) return;
    setEntered(false);
    form.current!.querySelector('a')?.click();
  };
  return (
    <Dialog title={t('Search', '검색')} onClose={onClose}>
      <form ref={form} class="search" onSubmit={onSubmit} onKeyDown={onKeyDown}>
        <input
          value={query}
          maxLength={100}
          aria-label={t('Search lessons and commands', '레슨과 명령 검색')}
          placeholder={t('A topic or a command: expiry, ZADD…', '주제나 명령: 만료, ZADD…')}
          autocapitalize="off"
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setEntered(false);
          }}
        />
        <SearchResults query={query} onShown={openFirstIfEntered} onClose={onClose} />
      </form>
    </Dialog>
  );
}
