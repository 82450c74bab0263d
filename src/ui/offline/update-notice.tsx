import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { coalesced } from '../common/coalesced.ts';
import { Notice } from '../common/notice.tsx';
import { t } from '../preferences.ts';
import { useSite } from '../site.ts';
import { canSave, isDraft } from './availability.ts';
import { copyName, copyNames } from './copies.ts';
import { OUTDATED } from './course-files.ts';
import { appOf, type Edition, fetchPublished } from './edition.ts';

const OCCASIONS = ['online', 'visibilitychange', 'vite:preloadError', OUTDATED];

async function hasCopies(): Promise<boolean> {
  return canSave() && (await copyNames().catch(() => [])).length > 0;
}

/** For as long as the page lives. It is never loaded on demand, as an update may have removed it from the server. */
async function watch(own: Edition, onOther: (other: Edition | undefined) => void): Promise<void> {
  const check = coalesced(async () => {
    const published = await fetchPublished();
    onOther(copyName(published) === copyName(own) ? undefined : published);
    if (await hasCopies()) (await import('./saver.ts')).keepSaved(published).catch(() => {});
  });
  // Without a server there is nothing new.
  const look = (): void => void (document.hidden || check().catch(() => {}));
  for (const occasion of OCCASIONS) addEventListener(occasion, look);
  // Tells other tabs to leave this edition's files alone.
  if (canSave())
    navigator.locks.request(copyName(own), { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
  if (await hasCopies()) look();
}

/** Offers a reload once the server has something else, and keeps a saved course up to date. */
export function UpdateNotice(): JSX.Element | null {
  const { course, progress } = useSite();
  const [other, setOther] = useState<Edition | undefined>(undefined);
  useEffect(() => {
    if (!isDraft()) void watch({ app: appOf(document), course }, setOther);
  }, []);
  // Work that storage has refused lives only in this page.
  if (other === undefined || progress.problem.value !== undefined) return null;
  const reload = async (): Promise<void> => {
    // A read waits for the writes before it.
    await progress.everything();
    if (progress.problem.peek() === undefined) location.reload();
  };
  return (
    <Notice tone="info" banner>
      <p>
        {other.course.id === course.id
          ? t('A new version is ready.', '새 버전이 나왔습니다.')
          : t('This address now has another course.', '이 주소의 코스가 다른 코스로 바뀌었습니다.')}{' '}
        {t('Your work is kept when you reload.', '새로 고쳐도 작업은 그대로 남습니다.')}
      </p>
      <span>
        <button type="button" class="button" onClick={reload}>
          {t('Reload', '새로 고침')}
        </button>
        <button type="button" class="button quiet" onClick={() => setOther(undefined)}>
          {t('Later', '나중에')}
        </button>
      </span>
    </Notice>
  );
}
