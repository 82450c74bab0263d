import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { announce } from '../../common/announcer.tsx';
import { Dialog } from '../../common/dialog.tsx';
import { t } from '../../preferences.ts';
import { inView } from '../current.ts';
import { onFields } from '../parts.tsx';
import type { Room } from './room.tsx';

export function StuckButton({ room }: { readonly room: Room }): JSX.Element | null {
  const [asking, setAsking] = useState(false);
  const view = inView.value;
  const raised = Boolean((room.unsent('flag') ?? room.you.value)?.stuck);
  const raise = onFields((field) => {
    room.noteAttempt(view!.exercise, view!.work(), false);
    room.post({ type: 'flag', stuck: { exercise: view!.exercise, note: field('note') } });
    announce(t('Your flag is up.', '도움을 요청했습니다.'));
    setAsking(false);
  });
  if (view === undefined && !raised) return null;
  return (
    <>
      <button
        type="button"
        class="button small stuck-button"
        data-raised={raised}
        onClick={() => (raised ? room.post({ type: 'flag', stuck: null }) : setAsking(true))}
      >
        <span aria-hidden="true">⚑</span>
        {raised ? t('Lower my flag', '요청 취소') : t('I’m stuck', '막혔어요')}
      </button>
      {asking && view && (
        <Dialog title={t('Ask for help', '도움 요청')} onClose={() => setAsking(false)}>
          <form class="stack" onSubmit={raise}>
            <p>
              {t(
                'The instructor sees your flag, and what you have typed in this exercise. The flag comes down when you pass.',
                '강사에게 도움 요청과 이 연습 문제에 입력한 내용이 전달됩니다. 통과하면 요청은 저절로 사라집니다.',
              )}
            </p>
            <label class="labelled">
              {t('What is in the way? (optional)', '어디에서 막혔나요? (선택)')}
              <input name="note" maxLength={300} autocomplete="off" />
            </label>
            <div>
              <button type="submit" class="button primary">
                {t('Raise my flag', '요청 보내기')}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
