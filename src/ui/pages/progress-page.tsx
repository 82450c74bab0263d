import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Localized } from '../../catalog/localized.ts';
import { classroom, forgetClasses } from '../classroom/current.ts';
import { Dialog } from '../common/dialog.tsx';
import { download } from '../common/download.ts';
import { counted } from '../common/format.ts';
import { Notice } from '../common/notice.tsx';
import { causeOf } from '../common/refusal.ts';
import { Title } from '../common/title.tsx';
import { OfflineSetting } from '../offline/offline-setting.tsx';
import { chooseLanguage, chooseTheme, say, t } from '../preferences.ts';
import { useSite } from '../site.ts';
import { readProgressFile, writeProgressFile } from '../storage/progress-file.ts';
import { LessonRow } from './lesson-row.tsx';

interface Outcome {
  readonly tone: 'info' | 'problem';
  readonly text: Localized;
}

/** Importing and erasing outdate each other, so only the latest shows its outcome. */
interface ActionProps {
  readonly isLatest: boolean;
  onDone(): void;
}

export function ProgressPage(): JSX.Element {
  const { lessons, progress } = useSite();
  const [latest, setLatest] = useState<'import' | 'erase' | undefined>(undefined);
  const exercises = lessons.flatMap((lesson) => lesson.exercises);
  const passed = exercises.filter((id) => progress.hasPassed(id)).length;
  return (
    <div class="page narrow">
      <Title text={t('Your progress', '내 진도')} />
      <p class="lead">
        {t(
          `You have passed ${passed} of ${counted(exercises.length, 'exercise')}.`,
          `연습 문제 ${exercises.length}개 중 ${passed}개를 통과했습니다.`,
        )}{' '}
        {classroom.value?.hasServer
          ? t(
              'Your work is kept in this browser. While you are in a room, it goes to the instructor’s computer too.',
              '작업은 이 브라우저에 저장되며, 방에 있는 동안에는 강사의 컴퓨터에도 전송됩니다.',
            )
          : t(
              'Your passes and unfinished work are kept in this browser, and sent nowhere.',
              '통과 기록과 진행 중인 작업은 이 브라우저에만 저장되며 어디로도 전송되지 않습니다.',
            )}
      </p>
      <Chapters />
      <OfflineSetting />
      <Export />
      <Import isLatest={latest === 'import'} onDone={() => setLatest('import')} />
      <Erase isLatest={latest === 'erase'} onDone={() => setLatest('erase')} />
    </div>
  );
}

function Chapters(): JSX.Element {
  const { course, progress } = useSite();
  return (
    <section class="chapter-progress" aria-label={t('By chapter', '장별 진도')}>
      {course.chapters.map(({ id, title, lessons }, at) => {
        const exercises = lessons.flatMap((lesson) => lesson.exercises);
        const passed = exercises.filter((each) => progress.hasPassed(each)).length;
        return (
          <details key={id}>
            <summary>
              <strong>
                {at + 1}. {say(title)}
              </strong>
              <progress max={exercises.length} value={passed} aria-hidden="true" />
              <span class="muted">
                {passed}/{exercises.length}
              </span>
            </summary>
            <ol>
              {lessons.map((lesson, index) => (
                <LessonRow key={lesson.id} lesson={lesson} label={`${at + 1}.${index + 1}`} isNext={false} />
              ))}
            </ol>
          </details>
        );
      })}
    </section>
  );
}

function Export(): JSX.Element {
  const { course, progress } = useSite();
  const save = async (): Promise<void> => {
    const text = writeProgressFile(course.id, await progress.everything());
    download(`${course.id}-progress.json`, 'application/json', text);
  };
  return (
    <section class="setting">
      <h2>{t('Keep a copy', '사본 보관')}</h2>
      <p>
        {t('One file, as a backup or to take to another browser.', '파일 하나로 백업하거나 다른 브라우저로 옮깁니다.')}
      </p>
      <button type="button" class="button" onClick={save}>
        {t('Export', '내보내기')}
      </button>
    </section>
  );
}

function Import({ isLatest, onDone }: ActionProps): JSX.Element {
  const { course, progress } = useSite();
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome | undefined>(undefined);
  const importFile = async (): Promise<void> => {
    const file = picker.current!.files?.[0];
    if (file === undefined) return;
    try {
      const records = await readProgressFile(course.id, file);
      await progress.merge(records);
      const passes = records.marks.filter(({ pass }) => pass).length;
      const drafts = records.drafts.length;
      const en = `Imported ${counted(passes, 'pass', 'passes')} and ${counted(drafts, 'piece')} of saved work.`;
      setOutcome({ tone: 'info', text: { en, ko: `통과 기록 ${passes}개와 저장된 작업 ${drafts}개를 가져왔습니다.` } });
    } catch (error) {
      const { en, ko } = causeOf(error);
      setOutcome({
        tone: 'problem',
        text: { en: `${en} Nothing was changed.`, ko: `${ko} 아무것도 바꾸지 않았습니다.` },
      });
    }
    onDone();
    // Or choosing the same file again would do nothing.
    if (picker.current) picker.current.value = '';
  };
  return (
    <section class="setting">
      <h2>{t('Bring a copy back', '사본 불러오기')}</h2>
      <p>
        {t(
          'The file is merged with what is here. Nothing is overwritten.',
          '지금 있는 기록에 파일 내용을 합칩니다. 덮어쓰지 않습니다.',
        )}
      </p>
      <button type="button" class="button" onClick={() => picker.current!.click()}>
        {t('Import…', '가져오기…')}
      </button>
      <input ref={picker} type="file" accept=".json,application/json" hidden onChange={importFile} />
      {isLatest && outcome && <Notice tone={outcome.tone}>{say(outcome.text)}</Notice>}
    </section>
  );
}

function Erase({ isLatest, onDone }: ActionProps): JSX.Element {
  const { course, progress } = useSite();
  const [asking, setAsking] = useState(false);
  const [erased, setErased] = useState(false);
  const erase = async (): Promise<void> => {
    forgetClasses(course.id);
    setErased(await progress.erase());
    onDone();
    chooseLanguage(undefined);
    chooseTheme(undefined);
    setAsking(false);
  };
  return (
    <section class="setting">
      <h2>{t('Start afresh', '새로 시작')}</h2>
      <p>
        {t(
          'Removes your passes, your saved work, the playground, and your language and theme from this browser.',
          '통과 기록, 저장된 작업, 플레이그라운드, 언어와 테마 설정을 이 브라우저에서 지웁니다.',
        )}
      </p>
      <button type="button" class="button danger" onClick={() => setAsking(true)}>
        {t('Erase my data…', '내 데이터 지우기…')}
      </button>
      {isLatest && erased && <Notice tone="info">{t('Your data was erased.', '데이터를 지웠습니다.')}</Notice>}
      {isLatest && !erased && (
        <Notice tone="problem">
          {t(
            'The browser refused. Clear this site’s data in its settings.',
            '브라우저가 거부했습니다. 브라우저 설정에서 이 사이트의 데이터를 지우세요.',
          )}
        </Notice>
      )}
      {asking && (
        <Dialog title={t('Erase your data?', '데이터를 지울까요?')} onClose={() => setAsking(false)}>
          <p>
            {t(
              'This cannot be undone. Export first if you may want it back.',
              '되돌릴 수 없습니다. 나중에 필요할 수 있다면 먼저 내보내세요.',
            )}{' '}
            {classroom.value?.hasServer &&
              t(
                'You also leave the room. The instructor keeps what you have handed in.',
                '방에서도 나가게 됩니다. 이미 제출한 내용은 강사에게 남습니다.',
              )}
          </p>
          <div class="actions">
            <button type="button" class="button" onClick={() => setAsking(false)}>
              {t('Keep it', '그대로 두기')}
            </button>
            <button type="button" class="button danger" onClick={erase}>
              {t('Erase everything', '모두 지우기')}
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
