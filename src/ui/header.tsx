import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { instructorSecret } from './classroom/secret.ts';
import { Icon } from './common/icon.tsx';
import logo from './logo.svg';
import { chooseLanguage, chooseTheme, language, say, t, theme } from './preferences.ts';
import { route } from './route.ts';
import { SearchDialog } from './search/search-dialog.tsx';
import { useSite } from './site.ts';

export function Header(): JSX.Element {
  const { page } = route.value;
  const { name, languages } = useSite().course;
  const dark = theme.value === 'dark';
  const korean = language.value === 'ko';
  const link = (href: string, text: string, current: boolean): JSX.Element => (
    <a href={href} aria-current={current ? 'page' : undefined}>
      {text}
    </a>
  );
  return (
    <header class="site-header">
      <button type="button" class="button skip" onClick={() => document.querySelector('h1')?.focus()}>
        {t('Skip to content', '본문으로 건너뛰기')}
      </button>
      <a class="brand" href="#/" aria-label={say(name)}>
        <img src={logo} alt="" width={26} height={26} />
        <span>{say(name)}</span>
      </a>
      <nav aria-label={t('Site', '사이트')}>
        {link('#/', t('Course', '코스'), page === 'home')}
        {instructorSecret.value && link('#/teach', t('Dashboard', '대시보드'), page === 'teach')}
        {link('#/playground', t('Playground', '플레이그라운드'), page === 'playground' || page === 'shared')}
        {link('#/glossary', t('Glossary', '용어집'), page === 'glossary')}
        {link('#/progress', t('Progress', '내 진도'), page === 'progress')}
      </nav>
      <Search />
      {languages.length > 1 && (
        <button
          type="button"
          class="button quiet"
          lang={korean ? 'en' : 'ko'}
          onClick={() => chooseLanguage(korean ? 'en' : 'ko')}
        >
          {korean ? 'English' : '한국어'}
        </button>
      )}
      <button
        type="button"
        class="button quiet"
        aria-label={dark ? t('Use the light theme', '밝은 테마 사용') : t('Use the dark theme', '어두운 테마 사용')}
        onClick={() => chooseTheme(dark ? 'light' : 'dark')}
      >
        <Icon name={dark ? 'sun' : 'moon'} />
      </button>
    </header>
  );
}

function Search(): JSX.Element {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.code !== 'KeyK' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      setOpen(true);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <button
        type="button"
        class="button quiet search-button"
        aria-label={t('Search', '검색')}
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
      >
        <Icon name="search" />
        <span>{t('Search', '검색')}</span>
      </button>
      {open && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
