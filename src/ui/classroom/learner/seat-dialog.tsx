import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../common/dialog.tsx';
import { counted } from '../../common/format.ts';
import { Notice } from '../../common/notice.tsx';
import { t } from '../../preferences.ts';
import { Confirm } from '../parts.tsx';
import { spacedCode } from '../syllabus.ts';
import type { Room } from './room.tsx';

export function RejoinCode({ room }: { readonly room: Room }): JSX.Element {
  return (
    <section class="card">
      <h2>{t('Your rejoin code', '내 재참가 코드')}</h2>
      <p class="code-word">{spacedCode(room.seat.value.rejoinCode)}</p>
      <p class="muted">
        {room.backup.value === 'partial'
          ? t(
              'Some of your work is too large for the room to back up. To move all of it, export it on the Progress page.',
              '일부 작업은 너무 커서 방에 백업하지 못했습니다. 모두 옮기려면 내 진도에서 내보내세요.',
            )
          : t(
              'It restores your work on another device or address. Note it, and keep it to yourself.',
              '다른 기기나 주소에서 작업을 복원하는 코드입니다. 적어 두고, 남에게 알려 주지 마세요.',
            )}
      </p>
    </section>
  );
}

export function DownloadButton({ room }: { readonly room: Room }): JSX.Element {
  return (
    <button type="button" class="button small" onClick={() => room.downloadHandIn()}>
      {t('Download my hand-in', '제출 파일 내려받기')}
    </button>
  );
}

export function SeatDialog({ room, onClose }: { readonly room: Room; onClose(): void }): JSX.Element {
  const [leaving, setLeaving] = useState(false);
  return (
    <Dialog title={room.seat.value.name} onClose={onClose}>
      <RejoinCode room={room} />
      <div class="actions">
        <DownloadButton room={room} />
        <button type="button" class="button small danger" onClick={() => setLeaving(true)}>
          {t('Leave the room…', '방 나가기…')}
        </button>
      </div>
      {leaving && <Leave room={room} onClose={() => setLeaving(false)} />}
    </Dialog>
  );
}

function Leave({ room, onClose }: { readonly room: Room; onClose(): void }): JSX.Element {
  const unsent = room.unsentAttempts;
  return (
    <Confirm
      title={t('Leave the room?', '방에서 나갈까요?')}
      action={t('Leave', '나가기')}
      onConfirm={() => room.leave()}
      onClose={onClose}
    >
      <p>
        {t(
          'Your work stays in this browser, and nothing more is sent. The instructor keeps what you have handed in. To come back, you need your rejoin code:',
          '작업은 이 브라우저에 남고 더는 전송되지 않습니다. 이미 제출한 내용은 강사에게 남습니다. 돌아오려면 재참가 코드가 필요합니다:',
        )}{' '}
        <code>{spacedCode(room.seat.value.rejoinCode)}</code>
      </p>
      {unsent > 0 && (
        <Notice tone="warning">
          <p>
            {t(
              `The instructor has yet to get ${counted(unsent, 'attempt')}.`,
              `아직 강사에게 보내지 못한 시도가 ${unsent}개 있습니다.`,
            )}
          </p>
          <DownloadButton room={room} />
        </Notice>
      )}
    </Confirm>
  );
}
