import type { JSX } from 'preact';
import { Icon } from '../../common/icon.tsx';
import { Notice } from '../../common/notice.tsx';
import { Title } from '../../common/title.tsx';
import { t } from '../../preferences.ts';
import { lessonLink } from '../../route.ts';
import { useSite } from '../../site.ts';
import { LessonList } from '../lesson-list.tsx';
import { isNamesake } from '../names.ts';
import { exercisesIn, placeName, placeOf } from '../syllabus.ts';
import { Disclosure } from './disclosure.tsx';
import { JoinPage } from './join-page.tsx';
import { RejoinForm } from './rejoin-form.tsx';
import type { Room } from './room.tsx';
import { RejoinCode } from './seat-dialog.tsx';

export function RoomPage({ room }: { readonly room: Room }): JSX.Element {
  const site = useSite();
  const { name, lessons, ended } = room.seat.value;
  if (ended) return <JoinPage code={undefined} />;
  const disputed = exercisesIn(site, lessons).filter((exercise) => room.isDisputed(exercise));
  return (
    <div class="page narrow">
      <Title text={t(`Welcome, ${name}`, `${name} 님, 환영합니다`)} tab={t('Your class', '내 수업')} />
      {isNamesake(name) && (
        <Notice tone="info">
          {t(
            'Someone with your name joined before you, so yours has a number. If that was you, enter your rejoin code below.',
            '같은 이름으로 먼저 참가한 사람이 있어 번호를 붙였습니다. 본인이라면 아래에 재참가 코드를 입력하세요.',
          )}
        </Notice>
      )}
      <div class="cards">
        <Ready room={room} />
        <RejoinCode room={room} />
      </div>
      {disputed
        .map((exercise) => placeOf(site, exercise))
        .map((place) => (
          <Notice key={place.exercise} tone="warning">
            {t('The room’s server did not confirm your pass:', '방 서버가 통과를 인정하지 않았습니다:')}{' '}
            <a href={lessonLink(place.lesson, place.exercise)}>{placeName(site, place)}</a>
          </Notice>
        ))}
      <LessonList ids={lessons} called={room.state.value?.call?.place} />
      <Disclosure />
      <RejoinForm summary={t('Bring in work from another device', '다른 기기의 작업 가져오기')} />
    </div>
  );
}

function Ready({ room }: { readonly room: Room }): JSX.Element {
  const percent = room.readiness.percent.value;
  if (room.readiness.uncached.value) {
    return (
      <section class="card">
        <h2>{t('Stay connected', '연결을 유지하세요')}</h2>
        <p class="muted">
          {t(
            'This browser did not keep the lessons, so opening one needs the Wi-Fi. Its cache may be off or full.',
            '브라우저가 레슨을 보관하지 않아 레슨을 열 때 Wi-Fi가 필요합니다. 캐시가 꺼져 있거나 가득 찼을 수 있습니다.',
          )}
        </p>
      </section>
    );
  }
  return percent === 100 ? (
    <section class="card" data-good="true">
      <h2>
        <Icon name="check" />
        {t('Ready', '준비 완료')}
      </h2>
      <p class="muted">
        {t(
          'The lessons are in this browser. If the Wi-Fi drops, keep the tab open and go on: your work is handed in later.',
          '레슨을 모두 받았습니다. Wi-Fi가 끊겨도 탭을 열어 둔 채 계속하세요. 작업은 나중에 제출됩니다.',
        )}
      </p>
    </section>
  ) : (
    <section class="card">
      <h2>{t('Fetching the lessons…', '레슨을 받는 중…')}</h2>
      <progress max={100} value={percent} aria-label={t('Lessons fetched', '받은 레슨')} />
      <p class="muted">{t('You can start meanwhile.', '받는 동안 먼저 시작해도 됩니다.')}</p>
    </section>
  );
}
