import { stringify } from 'csv-stringify/browser/esm/sync';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { CSV_OPTIONS, csvRows } from '../../../protocol/grid.ts';
import { download } from '../../common/download.ts';
import { counted } from '../../common/format.ts';
import { useLoaded } from '../../common/loading.tsx';
import { Notice } from '../../common/notice.tsx';
import { causeOf } from '../../common/refusal.ts';
import { Title } from '../../common/title.tsx';
import { say, t } from '../../preferences.ts';
import { type Site, useSite } from '../../site.ts';
import { Results } from '../results/results.tsx';
import { cellsByLearner } from '../results/rows.ts';
import { exercisesIn } from '../syllabus.ts';
import { decodeSelection } from './link.ts';
import { type Regraded, regrade, visibleFiles } from './regrade.ts';

function columnsOf(site: Site, payload: string | undefined): string[] | undefined {
  const known = site.lessons.map(({ id }) => id);
  return payload === undefined ? undefined : exercisesIn(site, decodeSelection(payload, known).lessons);
}

export function RegradePage({ payload }: { readonly payload: string | undefined }): JSX.Element {
  const site = useSite();
  const [files, setFiles] = useState<readonly File[] | undefined>(undefined);
  const [count, setCount] = useState(0);
  const { value, error } = useLoaded(
    async (cancelled) => {
      const columns = columnsOf(site, payload);
      setCount(0);
      return files && { files, regraded: await regrade(site, files, columns, setCount, cancelled) };
    },
    [files],
  );
  const regraded = value?.files === files ? value?.regraded : undefined;
  const saveCsv = (): void =>
    download(`${site.course.id}-results.csv`, 'text/csv', stringify(csvRows(regraded!.grid), CSV_OPTIONS));
  return (
    <div class="page wide">
      <Title text={t('Regrade hand-ins', '제출 파일 다시 채점')} />
      <p class="lead">
        {t(
          'Each attempt is graded again in this tab, whatever its file claims. Nothing is uploaded or stored. A file does not prove who wrote it.',
          '파일에 적힌 결과를 믿지 않고 모든 시도를 이 탭에서 다시 채점합니다. 올리거나 저장하는 것은 없습니다. 파일만으로는 누가 작성했는지 알 수 없습니다.',
        )}
      </p>
      <div class="actions">
        <Chooser folder label={t('Choose a folder…', '폴더 선택…')} onChosen={setFiles} />
        <Chooser label={t('Choose files…', '파일 선택…')} onChosen={setFiles} />
        {regraded && regraded.grid.learners.length > 0 && (
          <button type="button" class="button primary" onClick={saveCsv}>
            {t('Export CSV', 'CSV 내보내기')}
          </button>
        )}
      </div>
      {error && <Notice tone="problem">{say(causeOf(error))}</Notice>}
      {files && !regraded && !error && (
        <Notice tone="info">
          <p>{t(`Grading… ${counted(count, 'attempt')} so far.`, `채점하는 중… 지금까지 ${count}개`)}</p>
          <button type="button" class="button small" onClick={() => setFiles(undefined)}>
            {t('Cancel', '취소')}
          </button>
        </Notice>
      )}
      {files?.length === 0 && (
        <Notice tone="warning">{t('The folder holds no files.', '폴더에 파일이 없습니다.')}</Notice>
      )}
      {regraded && <Report regraded={regraded} />}
    </div>
  );
}

function Chooser(props: {
  readonly label: string;
  readonly folder?: boolean;
  onChosen(files: File[]): void;
}): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const choose = (): void => {
    props.onChosen(visibleFiles(picker.current!.files ?? []));
    // Or choosing the same again would do nothing.
    picker.current!.value = '';
  };
  return (
    <>
      <button type="button" class="button" onClick={() => picker.current!.click()}>
        {props.label}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={choose}
        {...(props.folder ? { webkitdirectory: true } : { multiple: true })}
      />
    </>
  );
}

function Report({ regraded: { grid, problems, latest } }: { readonly regraded: Regraded }): JSX.Element {
  const cells = useMemo(() => cellsByLearner(new Map(), grid.cells), [grid]);
  return (
    <>
      {problems.length > 0 && (
        <Notice tone="warning">
          {t('Left out, in whole or in part:', '전체 또는 일부를 제외한 파일:')}
          <ul class="bullets">
            {problems.map(({ file, problem }, at) => (
              <li key={at}>
                <code>{file}</code>: {say(problem)}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {grid.learners.length > 0 && (
        <Results
          exercises={grid.exercises}
          learners={grid.learners}
          cells={cells}
          latest={async (learner, exercise) => latest(learner, exercise)}
        />
      )}
    </>
  );
}
