import type { JSX } from 'preact';
import type { Localized } from '../../../catalog/localized.ts';
import { Notice } from '../../common/notice.tsx';
import { useLasting } from '../../common/use-lasting.ts';
import { say, t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { inView } from '../current.ts';
import type { Seat } from '../records.ts';
import { limitWords } from '../results/limits.ts';
import { TROUBLES } from '../socket.ts';
import { placeName } from '../syllabus.ts';
import type { Room } from './room.tsx';
import { DownloadButton } from './seat-dialog.tsx';

const BLIP_MS = 3000;

interface Props {
  readonly room: Room;
}

export function RoomNotices({ room }: Props): JSX.Element {
  const state = room.line.state.value;
  const away = useLasting(state === 'away', BLIP_MS);
  const stopped = state !== 'away' && state !== 'connected' && state !== 'connecting';
  const exercise = inView.value?.exercise;
  return (
    <>
      {away && (
        <Notice tone="warning" banner>
          {t(
            'Keep working, but do not reload this tab. Your work is handed in when the server is back.',
            '계속 진행하되 이 탭을 새로 고치지는 마세요. 서버가 다시 연결되면 작업이 제출됩니다.',
          )}
        </Notice>
      )}
      {(stopped || room.courseChanged.value) && (
        <Notice tone="warning" banner>
          <p>
            {stopped
              ? say(TROUBLES[state])
              : t(
                  'The course has changed. Reload to get it; your work is kept.',
                  '코스가 바뀌었습니다. 새로 고쳐도 작업은 남아 있습니다.',
                )}
          </p>
          <button type="button" class="button small" onClick={() => location.reload()}>
            {t('Reload', '새로 고침')}
          </button>
        </Notice>
      )}
      <Call room={room} />
      {exercise && <NotCounted room={room} exercise={exercise} />}
    </>
  );
}

function Call({ room: { calls } }: Props): JSX.Element | null {
  const site = useSite();
  const call = calls.latest.value;
  if (call === undefined) return null;
  const name = placeName(site, call.place);
  return (
    <Notice tone={call.from ? 'info' : 'warning'} banner>
      <p>
        {t(`The instructor has called everyone to “${name}”.`, `강사가 모두를 “${name}”(으)로 불렀습니다.`)}{' '}
        {call.from && t('Your earlier work is saved.', '하던 작업은 저장되어 있습니다.')}
      </p>
      {call.from ? (
        <a class="button small" href={call.from}>
          {t('Go back', '돌아가기')}
        </a>
      ) : (
        <button type="button" class="button small primary" onClick={() => calls.follow()}>
          {t('Go there', '이동')}
        </button>
      )}
      <button type="button" class="button small quiet" onClick={() => calls.dismiss()}>
        {call.from ? t('Close', '닫기') : t('Stay here', '여기에 있기')}
      </button>
    </Notice>
  );
}

/** Says when the instructor's record of this exercise differs from what the page shows. */
function NotCounted({ room, exercise }: Props & { readonly exercise: string }): JSX.Element | null {
  const last = room.journal.entries.value.findLast(
    ({ note }) => note.type === 'handIn' && note.handIn.exercise === exercise,
  );
  if (last && last.state !== 'sent' && last.state !== 'waiting') {
    return (
      <Notice tone="problem" banner>
        <p>
          {t('Your latest attempt here was not handed in.', '이 문제의 마지막 시도를 제출하지 못했습니다.')}{' '}
          {say(TROUBLES[last.state])}
        </p>
        <DownloadButton room={room} />
      </Notice>
    );
  }
  if (!room.isDisputed(exercise)) return null;
  const [failure] = room.cells.value.get(exercise)!.failures;
  return (
    <Notice tone="problem" banner>
      {t(
        'This passed in your browser, but not when the room’s server graded it, so the instructor does not see a pass.',
        '이 브라우저에서는 통과했지만 방 서버의 채점에서는 통과하지 못해, 강사에게는 통과로 보이지 않습니다.',
      )}{' '}
      {failure?.kind === 'ungradable' && `${limitWords(failure.id)} `}
      {t('Answer it again, or ask the instructor.', '다시 풀어 보거나 강사에게 문의하세요.')}
    </Notice>
  );
}

const ENDINGS: Readonly<Record<NonNullable<Seat['ended']>, Localized>> = {
  removed: {
    en: 'The instructor has removed you from the room, and the room has erased what it held of you.',
    ko: '강사가 방에서 내보냈고, 방에 있던 내 기록은 지워졌습니다.',
  },
  deleted: {
    en: 'The instructor has deleted the room, with all that it held.',
    ko: '강사가 방을 삭제했고, 방에 있던 기록은 모두 지워졌습니다.',
  },
  'wrong-token': {
    en: 'The room no longer knows you: you were removed, or it is a new room.',
    ko: '방에 내 참가 기록이 없습니다. 내보내졌거나 방이 새로 열렸습니다.',
  },
};

export function Ended({ room, why }: Props & { readonly why: keyof typeof ENDINGS }): JSX.Element {
  return (
    <aside class="class-strip" aria-label={t('Your class', '내 수업')}>
      <Notice tone="warning" banner>
        <p>
          {say(ENDINGS[why])}{' '}
          {t(
            'Your work is still in this browser, and nothing more is sent.',
            '작업은 이 브라우저에 남아 있으며 더는 전송되지 않습니다.',
          )}{' '}
          {why === 'deleted' &&
            t(
              'The server has stopped, so export your progress to keep it.',
              '서버가 종료되었으니 보관하려면 진도를 내보내세요.',
            )}
        </p>
        {why === 'deleted' && (
          <a class="button small" href="#/progress">
            {t('Go to export', '내보내러 가기')}
          </a>
        )}
        <button type="button" class="button small quiet" onClick={() => room.leave()}>
          {t('Close', '닫기')}
        </button>
      </Notice>
    </aside>
  );
}
