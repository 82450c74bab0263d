import type { JSX } from 'preact';
import { t } from '../../preferences.ts';

export function Disclosure(): JSX.Element {
  return (
    <section class="class-section">
      <h2>{t('What the instructor can see', '강사가 볼 수 있는 것')}</h2>
      <ul class="bullets">
        <li>
          {t(
            'Your name, whether you are online, and which exercise you have open.',
            '이름, 접속 여부, 지금 열어 둔 연습 문제',
          )}
        </li>
        <li>
          {t(
            'What you typed in an exercise, each time you check it, pass it or say that you are stuck. That includes passes in today’s lessons that this browser already holds. An attempt may be replayed for the class.',
            '확인을 누르거나 통과하거나 막혔다고 알릴 때, 그 연습 문제에 입력한 내용. 이 브라우저에서 이미 통과한 오늘 레슨의 답도 포함되며, 수업 중에 함께 재생해 볼 수 있습니다.',
          )}
        </li>
        <li>
          {t(
            'Whether you viewed a solution, and your answers to the room’s questions.',
            '풀이를 봤는지 여부와 강사의 질문에 낸 답',
          )}
        </li>
      </ul>
      <p class="muted">
        {t(
          'Unfinished exercises are backed up on the instructor’s computer, so that your rejoin code can restore them. The dashboard does not show them. The playground is never sent, and other learners get nothing of yours.',
          '풀던 내용은 재참가 코드로 복원할 수 있도록 강사의 컴퓨터에 백업되며, 대시보드에는 나오지 않습니다. 플레이그라운드는 전송하지 않고, 다른 학습자에게는 아무것도 전달되지 않습니다.',
        )}
      </p>
    </section>
  );
}
