import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../../common/download.ts';
import { t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { Confirm, useAction } from '../parts.tsx';
import type { Desk } from './desk.ts';

interface Props {
  readonly desk: Desk;
}

export function ExportButton({ desk }: Props): JSX.Element {
  const { course } = useSite();
  const { notice, run } = useAction();
  const save = async (): Promise<void> =>
    download(`${course.id}-results.csv`, 'text/csv', await desk.line.ask({ type: 'export' }));
  return (
    <>
      <button type="button" class="button" onClick={() => run(save)}>
        {t('Export CSV', 'CSV 내보내기')}
      </button>
      {notice}
    </>
  );
}

export function RoomTab({ desk }: Props): JSX.Element {
  const { notice, run } = useAction();
  const [deleting, setDeleting] = useState(false);
  const room = desk.room.value!;
  const setting = (name: 'solutionsHidden' | 'locked', title: string, effect: string): JSX.Element => (
    <section class="setting">
      <h2>{title}</h2>
      <p>{effect}</p>
      <button
        type="button"
        class="button switch"
        role="switch"
        aria-label={title}
        aria-checked={room[name]}
        onClick={() => run(() => desk.line.ask({ type: 'set', [name]: !room[name] }))}
      >
        {room[name] ? t('On', '켜짐') : t('Off', '꺼짐')}
      </button>
    </section>
  );
  return (
    <div class="room-settings">
      {notice}
      {setting(
        'solutionsHidden',
        t('Hide solutions', '풀이 숨기기'),
        t(
          'Learners’ pages stop offering them. Hints stay. It is a courtesy, not a lock: the lesson files hold the solutions.',
          '학습자 화면에서 풀이 보기가 사라지고 힌트는 남습니다. 레슨 파일에 풀이가 들어 있으므로 보안 장치는 아닙니다.',
        ),
      )}
      {setting(
        'locked',
        t('Lock the room', '방 잠그기'),
        t(
          'Nobody new can join. Rejoin codes still work.',
          '새로 참가할 수 없습니다. 재참가 코드는 계속 쓸 수 있습니다.',
        ),
      )}
      <section class="setting">
        <h2>{t('Delete the room', '방 삭제')}</h2>
        <p>
          {t(
            'Erases every name, result and backup, and stops the server.',
            '이름, 결과, 백업을 모두 지우고 서버를 종료합니다.',
          )}
        </p>
        <button type="button" class="button danger" onClick={() => setDeleting(true)}>
          {t('Delete…', '삭제…')}
        </button>
      </section>
      {deleting && (
        <Confirm
          title={t('Delete the room?', '방을 삭제할까요?')}
          action={t('Delete everything', '모두 삭제')}
          onConfirm={() => desk.line.ask({ type: 'deleteRoom' })}
          onClose={() => setDeleting(false)}
        >
          <p>
            {t(
              'This cannot be undone. Export the results first if you want them.',
              '되돌릴 수 없습니다. 결과가 필요하면 먼저 내보내세요.',
            )}
          </p>
          <div>
            <ExportButton desk={desk} />
          </div>
        </Confirm>
      )}
    </div>
  );
}
