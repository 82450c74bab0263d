import type { JSX } from 'preact';
import { MAX_NAME_LENGTH } from '../../../protocol/hand-in.ts';
import { counted } from '../../common/format.ts';
import { Title } from '../../common/title.tsx';
import { t } from '../../preferences.ts';
import { route } from '../../route.ts';
import { useSite } from '../../site.ts';
import { LessonList } from '../lesson-list.tsx';
import { requireName } from '../names.ts';
import { onFields, useAction } from '../parts.tsx';
import type { Selection } from './selection.tsx';

interface Props {
  readonly selection: Selection;
}

function usePassedWords({ exercises }: Selection): string {
  const { progress } = useSite();
  const passed = exercises.filter((id) => progress.hasPassed(id)).length;
  return t(
    `${passed} of ${counted(exercises.length, 'exercise')} passed`,
    `연습 문제 ${exercises.length}개 중 ${passed}개 통과`,
  );
}

export function SelectionBar({ selection }: Props): JSX.Element | null {
  const passed = usePassedWords(selection);
  if (route.value.page === 'class') return null;
  return (
    <aside class="class-strip" aria-label={t('Your class', '내 수업')}>
      <div class="class-bar">
        <span class="class-activity muted">{passed}</span>
        <a class="button small" href="#/class">
          {t('Lessons and hand-in', '레슨 목록과 제출')}
        </a>
      </div>
    </aside>
  );
}

export function SelectionPage({ selection }: Props): JSX.Element {
  const { notice, run } = useAction();
  const save = onFields((field) => run(async () => selection.downloadHandIn(requireName(field('name')))));
  const leave = async (): Promise<void> => {
    location.hash = '#/';
    await selection.leave();
  };
  return (
    <div class="page narrow">
      <Title text={t('Lessons chosen for you', '강사가 고른 레슨')} />
      <p class="lead">
        {usePassedWords(selection)}.{' '}
        {t(
          'When you are done, download your hand-in and send it to your instructor.',
          '다 풀면 제출 파일을 내려받아 강사에게 보내세요.',
        )}
      </p>
      <LessonList ids={selection.lessons.value} />
      <section class="class-section">
        <h2>{t('Hand in', '제출')}</h2>
        <p class="muted">
          {t(
            'The file holds your name, what you had typed at each check and pass in these lessons, and whether you viewed the solution. Nothing is uploaded.',
            '파일에는 이름, 이 레슨들에서 확인하거나 통과할 때 입력한 내용, 풀이를 봤는지 여부가 담깁니다. 서버에 올리는 것은 없습니다.',
          )}
        </p>
        <form class="join-form" onSubmit={save}>
          <label class="labelled">
            {t('Your name', '이름')}
            <input
              name="name"
              required
              maxLength={MAX_NAME_LENGTH}
              autocomplete="name"
              defaultValue={selection.lastName}
            />
          </label>
          <button type="submit" class="button large">
            {t('Download my hand-in', '제출 파일 내려받기')}
          </button>
        </form>
        {notice}
      </section>
      <section class="setting">
        <h2>{t('Finished?', '다 끝났나요?')}</h2>
        <p>
          {t(
            'Your work is kept, and the link brings this list back.',
            '작업은 남아 있고, 링크를 다시 열면 이 목록이 돌아옵니다.',
          )}
        </p>
        <button type="button" class="button" onClick={leave}>
          {t('Close this list', '목록 닫기')}
        </button>
      </section>
    </div>
  );
}
