import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useLasting } from '../../common/use-lasting.ts';
import { t } from '../../preferences.ts';
import { route } from '../../route.ts';
import { useSite } from '../../site.ts';
import { ConnectionState } from '../connection-state.tsx';
import { exercisesIn } from '../syllabus.ts';
import type { Room } from './room.tsx';
import { Ended, RoomNotices } from './room-notices.tsx';
import { RoomQuestion } from './room-question.tsx';
import { SeatDialog } from './seat-dialog.tsx';
import { StuckButton } from './stuck-button.tsx';

const NOTICEABLE_MS = 1000;

export function RoomBar({ room }: { readonly room: Room }): JSX.Element {
  const site = useSite();
  const [showSeat, setShowSeat] = useState(false);
  const { name, lessons, ended } = room.seat.value;
  const question = room.state.value?.question;
  const exercises = exercisesIn(site, lessons);
  const passed = exercises.filter((id) => site.progress.hasPassed(id)).length;
  if (ended) return <Ended room={room} why={ended} />;
  return (
    <aside class="class-strip" aria-label={t('Your class', '내 수업')}>
      <div class="class-bar">
        <ConnectionState line={room.line} />
        <Activity room={room} />
        <a class="button small quiet" href="#/class" aria-current={route.value.page === 'class' ? 'page' : undefined}>
          {t('Agenda', '일정')}{' '}
          <span class="roomy-only">
            {passed}/{exercises.length}
          </span>
        </a>
        <StuckButton room={room} />
        <button
          type="button"
          class="button small quiet seat-button"
          aria-label={t(`${name}: rejoin code and leaving`, `${name}: 재참가 코드와 나가기`)}
          onClick={() => setShowSeat(true)}
        >
          <Icon name="key" />
          <span class="roomy-only">{name}</span>
        </button>
      </div>
      <RoomNotices room={room} />
      {question && <RoomQuestion key={question.id} room={room} question={question} />}
      {showSeat && <SeatDialog room={room} onClose={() => setShowSeat(false)} />}
    </aside>
  );
}

function Activity({ room }: { readonly room: Room }): JSX.Element {
  const waiting = room.journal.waiting.value.length;
  const delayed = useLasting(waiting > 0, NOTICEABLE_MS);
  const percent = room.readiness.percent.value;
  const fetching = percent < 100 && !room.readiness.uncached.value && room.line.state.value === 'connected';
  const words = (): string => {
    if (delayed) return t(`${waiting} to send`, `전송 대기 ${waiting}개`);
    if (room.seat.value.restoring) return t('Restoring your work…', '작업을 복원하는 중…');
    return fetching ? t(`Fetching ${percent}%`, `받는 중 ${percent}%`) : '';
  };
  return <span class="class-activity muted">{words()}</span>;
}
