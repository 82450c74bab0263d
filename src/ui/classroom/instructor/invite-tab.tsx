import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Learner } from '../../../protocol/workshop.ts';
import { Notice } from '../../common/notice.tsx';
import { t } from '../../preferences.ts';
import { isNamesake } from '../names.ts';
import { CopyField, QrCode } from '../parts.tsx';
import { byName } from '../results/rows.ts';
import { type Desk, isReady } from './desk.ts';
import { LearnerDialog } from './learner-dialog.tsx';

export function InviteTab({ desk }: { readonly desk: Desk }): JSX.Element {
  const { joinUrl, code } = desk.overview.value!;
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(new URL(joinUrl).hostname);
  return (
    <>
      {desk.room.value!.locked && (
        <Notice tone="warning">
          {t('The room is locked: nobody new can join.', '방이 잠겨 있어 새로 참가할 수 없습니다.')}
        </Notice>
      )}
      {isLocal && (
        <Notice tone="warning">
          {t(
            'Only this machine can open this link. For others to join, restart with',
            '이 링크는 이 컴퓨터에서만 열립니다. 다른 사람이 참가하려면 다음 옵션으로 다시 시작하세요:',
          )}{' '}
          <code>--host</code>
        </Notice>
      )}
      <section class="invite">
        <QrCode link={joinUrl} />
        <div class="stack">
          <h2>{t('Scan the code, or open', 'QR 코드를 찍거나 아래 주소를 여세요')}</h2>
          <p class="invite-link">{joinUrl.replace(/^http:\/\//, '')}</p>
          <p>
            <span class="muted">{t('Room code', '방 코드')}</span> <span class="code-word">{code}</span>
          </p>
          {!desk.projecting.value && <CopyField label={t('Join link', '참가 링크')} value={joinUrl} />}
        </div>
      </section>
      <Roster desk={desk} />
    </>
  );
}

function stateOf(learner: Learner): string {
  if (!learner.online) return t('offline', '오프라인');
  if (learner.readyPercent === null) return t('needs Wi-Fi', 'Wi-Fi 필요');
  return isReady(learner) ? `✓ ${t('ready', '준비 완료')}` : `↓ ${learner.readyPercent}%`;
}

function Roster({ desk }: { readonly desk: Desk }): JSX.Element {
  const [chosen, setChosen] = useState<string | undefined>(undefined);
  const learners = desk.learners.value.toSorted(byName);
  const ready = learners.filter(isReady).length;
  return (
    <section class="class-section">
      <h2>
        {learners.length === 0
          ? t('Nobody has joined yet', '아직 참가한 사람이 없습니다')
          : t(`${ready} of ${learners.length} ready`, `${learners.length}명 중 ${ready}명 준비 완료`)}
      </h2>
      {!desk.projecting.value && (
        <>
          <p class="muted">
            {t(
              'A learner who is ready has fetched the agenda, and can work through it without the Wi-Fi.',
              '준비된 학습자는 일정에 필요한 파일을 모두 받아 Wi-Fi 없이도 진행할 수 있습니다.',
            )}
          </p>
          <ul class="roster">
            {learners.map((learner) => (
              <li key={learner.id}>
                <button
                  type="button"
                  class="button"
                  data-ready={learner.online && isReady(learner)}
                  onClick={() => setChosen(learner.id)}
                >
                  <span data-namesake={isNamesake(learner.name)}>{learner.name}</span>
                  <small>{stateOf(learner)}</small>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      <LearnerDialog desk={desk} id={chosen} onClose={() => setChosen(undefined)} />
    </section>
  );
}
