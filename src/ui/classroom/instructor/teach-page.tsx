import './dashboard.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Localized } from '../../../catalog/localized.ts';
import { Notice } from '../../common/notice.tsx';
import { Title } from '../../common/title.tsx';
import { useOwned } from '../../common/use-owned.ts';
import { say, t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { ConnectionState } from '../connection-state.tsx';
import { instructorSecret } from '../secret.ts';
import { TROUBLES } from '../socket.ts';
import { AgendaTab } from './agenda-tab.tsx';
import { Desk, isReady } from './desk.ts';
import { InviteTab } from './invite-tab.tsx';
import { LiveTab } from './live-tab.tsx';
import { QuestionTab } from './question-tab.tsx';
import { ExportButton, RoomTab } from './room-tab.tsx';

const TABS = {
  invite: { en: 'Invite', ko: '초대', View: InviteTab },
  live: { en: 'Live', ko: '현황', View: LiveTab },
  question: { en: 'Question', ko: '질문', View: QuestionTab },
  agenda: { en: 'Agenda', ko: '일정', View: AgendaTab },
  room: { en: 'Room', ko: '방 설정', View: RoomTab },
} satisfies Record<string, Localized & { View(props: { desk: Desk }): JSX.Element }>;

type Tab = keyof typeof TABS;

export function TeachPage(): JSX.Element {
  const secret = instructorSecret.value;
  if (secret !== undefined) return <Connected key={secret} secret={secret} />;
  return (
    <Closed>
      {t(
        'Open the instructor link that “keydojo workshop” printed. It is taken out of the address once it is open, so it works only in that tab.',
        '“keydojo workshop”이 출력한 강사 링크를 여세요. 링크는 열리는 즉시 주소에서 지워지므로 그 탭에서만 유효합니다.',
      )}
    </Closed>
  );
}

function Closed({ children }: { readonly children: string }): JSX.Element {
  return (
    <div class="page narrow">
      <Title text={t('Dashboard', '대시보드')} />
      <p class="lead" role="status">
        {children}
      </p>
    </div>
  );
}

function Connected({ secret }: { readonly secret: string }): JSX.Element {
  const desk = useOwned(() => new Desk(secret));
  const state = desk.line.state.value;
  if (state === 'connecting') return <Closed>{t('Connecting…', '연결 중…')}</Closed>;
  if (state === 'deleted')
    return (
      <Closed>
        {t(
          'The room is deleted with all its results, and the server has stopped.',
          '방과 모든 결과를 삭제했고 서버가 종료되었습니다.',
        )}
      </Closed>
    );
  if (state === 'connected' || (state === 'away' && desk.overview.value)) return <Dashboard desk={desk} />;
  return <Closed>{say(TROUBLES[state])}</Closed>;
}

function Dashboard({ desk }: { readonly desk: Desk }): JSX.Element {
  const { course } = useSite();
  const [tab, setTab] = useState<Tab>(desk.cells.peek().size === 0 ? 'invite' : 'live');
  const projecting = desk.projecting.value;
  const { View } = TABS[tab];
  return (
    <div class="page wide dashboard" data-projector={projecting}>
      <div class="dashboard-head">
        <Title text={t('Dashboard', '대시보드')} />
        <ConnectionState line={desk.line} />
        <Counts desk={desk} />
        <button type="button" class="button" aria-pressed={projecting} onClick={() => desk.project(!projecting)}>
          {t('Projector mode', '프로젝터 모드')}
        </button>
        {!projecting && <ExportButton desk={desk} />}
      </div>
      <nav class="dashboard-tabs" aria-label={t('Dashboard', '대시보드')}>
        {(Object.keys(TABS) as Tab[]).map((id) => (
          <button key={id} type="button" aria-pressed={id === tab} onClick={() => setTab(id)}>
            {say(TABS[id])}
          </button>
        ))}
      </nav>
      {desk.line.state.value === 'away' && (
        <Notice tone="warning">
          {t(
            'This is the room as it was when the server went away. Learners can keep working, and catch up when it is back.',
            '서버 연결이 끊긴 시점의 화면입니다. 학습자는 계속 진행할 수 있고, 다시 연결되면 결과가 반영됩니다.',
          )}
        </Notice>
      )}
      {desk.overview.value?.courseVersion === course.version ? (
        <View desk={desk} />
      ) : (
        <Notice tone="warning">
          {t('The course has changed. Reload this page.', '코스가 바뀌었습니다. 페이지를 새로 고쳐 주세요.')}
        </Notice>
      )}
    </div>
  );
}

function Counts({ desk }: { readonly desk: Desk }): JSX.Element {
  const learners = desk.learners.value;
  const online = learners.filter((each) => each.online).length;
  const ready = learners.filter(isReady).length;
  const stuck = learners.filter((each) => each.stuck).length;
  return (
    <p class="counts">
      <span>{t(`${online}/${learners.length} online`, `접속 ${online}/${learners.length}`)}</span>
      <span>{t(`${ready} ready`, `준비 완료 ${ready}`)}</span>
      <span role="status">{stuck > 0 && <b data-stuck="true">⚑ {t(`${stuck} stuck`, `막힘 ${stuck}`)}</b>}</span>
    </p>
  );
}
