import type { JSX } from 'preact';
import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { harmless } from '../../repl/harmless.ts';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { language, t } from '../preferences.ts';
import { useSite } from '../site.ts';
import type { Draft } from '../storage/records.ts';
import { type Place, Work } from '../storage/work.ts';

interface Props extends Place {
  /** Is mounted afresh whenever the learner opens another version of the work. */
  children(work: Work, notices: JSX.Element, open: (id: string) => void): JSX.Element;
}

/** Opens the latest work saved at a place, and offers any other versions of it. */
export function SavedWork({ children, ...place }: Props): JSX.Element | null {
  const { progress } = useSite();
  const [wantedId, setWantedId] = useState<string | undefined>(undefined);
  const { value: opened } = useLoaded(async () => {
    const drafts = await progress.draftsAt(place.place);
    const draft = drafts.find(({ id }) => id === wantedId) ?? drafts[0];
    const work = new Work(progress, place, draft);
    return { work, key: `${wantedId}`, others: drafts.filter((other) => !work.covers(other)) };
  }, [wantedId]);
  if (opened === undefined) return null;
  const notices = (
    <>
      {opened.work.outdated && <Outdated />}
      {opened.others.map((draft) => (
        <OtherVersion key={draft.id} draft={draft} onOpen={() => setWantedId(draft.id)} />
      ))}
    </>
  );
  return <Fragment key={opened.key}>{children(opened.work, notices, setWantedId)}</Fragment>;
}

export function Outdated(): JSX.Element {
  return (
    <Notice tone="info" banner>
      {t(
        'These inputs come from another version of Keydojo or of the lesson. They were run again, so replies may differ.',
        '다른 버전의 Keydojo 또는 레슨에서 입력한 내용입니다. 다시 실행했으므로 응답이 달라졌을 수 있습니다.',
      )}
    </Notice>
  );
}

function OtherVersion({ draft, onOpen }: { readonly draft: Draft; onOpen(): void }): JSX.Element | null {
  const { progress } = useSite();
  const [discarded, setDiscarded] = useState(false);
  if (discarded) return null;
  const when = new Date(draft.savedAtMs).toLocaleString(language.value, { dateStyle: 'medium', timeStyle: 'short' });
  const lines = draft.answer.trimEnd().split('\n').length;
  const discard = async (): Promise<void> => {
    await progress.replaceDraft(draft.id, undefined);
    setDiscarded(true);
  };
  return (
    <Notice tone="info" banner>
      {lines > 1 ? (
        <p>
          {t(
            `Another version of your file was saved here (${when}, ${lines} lines).`,
            `따로 저장된 파일이 있습니다(${when}, ${lines}줄).`,
          )}
        </p>
      ) : (
        <p>
          {t(`Other work was saved here (${when}), ending in`, `따로 저장된 작업이 있습니다(${when}). 마지막 입력:`)}{' '}
          <code>{harmless((draft.answer || (draft.log.inputs.at(-1)?.line ?? '')).slice(0, 40))}</code>
        </p>
      )}
      <button type="button" class="button small" onClick={onOpen}>
        {t('Open it', '열기')}
      </button>
      <button type="button" class="button small quiet" onClick={discard}>
        {t('Delete it', '삭제')}
      </button>
    </Notice>
  );
}
