import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Notice } from '../../common/notice.tsx';
import { t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { onFields, useAction } from '../parts.tsx';
import { enterRoom } from './join.ts';

export function RejoinForm({ summary }: { readonly summary: string }): JSX.Element {
  const site = useSite();
  const { busy, notice, run } = useAction();
  const [accepted, setAccepted] = useState(false);
  const rejoin = onFields((field) =>
    run(async () => {
      setAccepted(false);
      await enterRoom(site, { type: 'rejoin', rejoinCode: field('code') });
      setAccepted(true);
    }),
  );
  return (
    <details class="rejoin">
      <summary>{summary}</summary>
      <p class="muted">
        {t(
          'Your rejoin code brings your work here, and adds it to what this browser holds. If you have lost the code, the instructor can look it up.',
          '재참가 코드를 입력하면 작업을 가져와 이 브라우저의 기록에 합칩니다. 코드를 잊었다면 강사가 찾아 줄 수 있습니다.',
        )}
      </p>
      <form class="field-row" onSubmit={rejoin}>
        <input
          name="code"
          required
          maxLength={30}
          placeholder="XXXXX-XXXXX"
          aria-label={t('Rejoin code', '재참가 코드')}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
        />
        <button type="submit" class="button" aria-disabled={busy}>
          {t('Rejoin', '재참가')}
        </button>
      </form>
      {notice}
      {accepted && <Notice tone="info">{t('The code is accepted.', '코드를 확인했습니다.')}</Notice>}
    </details>
  );
}
