import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Title } from '../../common/title.tsx';
import { t } from '../../preferences.ts';
import { LessonPicker, Total } from '../lesson-picker.tsx';
import { CopyField, QrCode } from '../parts.tsx';
import { encodeSelection } from './link.ts';

export function PickPage(): JSX.Element {
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const payload = encodeSelection(chosen);
  const link = new URL(`#/selection/${payload}`, location.href).href;
  return (
    <div class="page">
      <Title text={t('Teach with a link', '링크로 수업하기')} />
      <p class="lead">
        {t(
          'Pick lessons and send the link. Learners send back a file, and you regrade the files here. For a live dashboard, run',
          '레슨을 골라 링크를 보내세요. 학습자가 보낸 제출 파일은 여기서 다시 채점합니다. 실시간 대시보드가 필요하면 다음 명령을 실행하세요:',
        )}{' '}
        <code>keydojo workshop</code>
      </p>
      <div class="pick-layout">
        <LessonPicker chosen={chosen} onChange={setChosen} />
        <section class="card">
          <h2>{t('The link', '링크')}</h2>
          <Total chosen={chosen} />
          {chosen.length > 0 && (
            <>
              <CopyField label={t('Link for learners', '학습자용 링크')} value={link} />
              <QrCode link={link} />
            </>
          )}
          <a href={chosen.length > 0 ? `#/regrade/${payload}` : '#/regrade'}>
            {t('Regrade hand-in files', '제출 파일 다시 채점하기')}
          </a>
        </section>
      </div>
    </div>
  );
}
