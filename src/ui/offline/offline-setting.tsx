import './offline.css';
import type { JSX } from 'preact';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { t } from '../preferences.ts';
import { useSite } from '../site.ts';
import { canSave, isDraft } from './availability.ts';
import { coursePrefix } from './copies.ts';
import { listFiles, MixedFiles, sizeOf } from './download.ts';
import { appOf } from './edition.ts';
import { cancel, failure, readSaved, remove, save, saved, saving } from './saver.ts';

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)}\u00a0MB`;

export function OfflineSetting(): JSX.Element {
  const { value: ready, error } = useLoaded(async () => {
    if (isDraft() || !canSave()) throw new Error('unavailable');
    await readSaved();
    return true;
  }, []);
  return (
    <section class="setting">
      <h2>{t('Use it offline', '오프라인에서 쓰기')}</h2>
      {error ? <p>{whyUnavailable()}</p> : ready && <Controls />}
    </section>
  );
}

function whyUnavailable(): string {
  if (isDraft())
    return t('A preview cannot be saved for offline use.', '미리 보기는 오프라인용으로 저장할 수 없습니다.');
  if (isSecureContext)
    return t(
      'This browser does not let the site save itself. A private window often does not.',
      '이 브라우저에서는 사이트를 저장할 수 없습니다. 사생활 보호 창에서는 막혀 있는 경우가 많습니다.',
    );
  return t(
    'This address is plain http, where browsers let no site save or install itself. That takes https or localhost.',
    'http 주소에서는 브라우저가 사이트 저장과 설치를 허용하지 않습니다. https나 localhost 주소가 필요합니다.',
  );
}

function Controls(): JSX.Element {
  const { course } = useSite();
  const own = saved.value?.name.startsWith(coursePrefix(course.id)) ? saved.value : undefined;
  const { value: bytes } = useLoaded(async () => sizeOf(await listFiles({ app: appOf(document), course })), []);
  const [label, act] = action(own !== undefined);
  return (
    <>
      <p>
        {t(
          'Every lesson, the code editor and the playground, with no network.',
          '네트워크 없이도 모든 레슨과 코드 편집기, 플레이그라운드를 쓸 수 있습니다.',
        )}{' '}
        {!own && bytes && t(`It takes ${megabytes(bytes)}.`, `저장 공간 ${megabytes(bytes)}가 필요합니다.`)}{' '}
        {!own &&
          saved.value &&
          t(
            'It replaces the other course that is saved at this address, whose progress stays.',
            '이 주소에 저장해 둔 다른 코스를 대체하며, 그 코스의 진도는 남습니다.',
          )}
      </p>
      <button type="button" class="button" onClick={act}>
        {label}
      </button>
      {saving.value && <Meter {...saving.value} />}
      {failure.value && (
        <Notice tone="problem">
          <p>
            {explain(failure.value)}{' '}
            {own && t('The version that you saved before still works.', '전에 저장한 버전은 계속 쓸 수 있습니다.')}
          </p>
          <button type="button" class="button" onClick={own ? remove : cancel}>
            {t('Remove the saved files', '저장한 파일 지우기')}
          </button>
        </Notice>
      )}
      {own && !saving.value && !failure.value && (
        <Notice tone="info">
          {t(
            `All saved: ${megabytes(own.bytes)}. This address now opens without a network.`,
            `모두 저장했습니다(${megabytes(own.bytes)}). 이제 네트워크 없이도 이 주소가 열립니다.`,
          )}
        </Notice>
      )}
    </>
  );
}

/** One button throughout, so that it keeps the focus. */
function action(isSaved: boolean): [string, () => Promise<void>] {
  if (saving.value) return [t('Cancel', '취소'), cancel];
  if (failure.value) return [t('Resume', '이어서 저장'), save];
  if (isSaved) return [t('Remove', '지우기'), remove];
  const begin = (): Promise<void> => {
    // Or the browser may drop the copy when the disk runs low.
    void navigator.storage.persist();
    return save();
  };
  return [t('Save for offline', '오프라인용으로 저장'), begin];
}

function Meter({ doneBytes, totalBytes }: { readonly doneBytes: number; readonly totalBytes: number }): JSX.Element {
  return (
    <div class="offline-progress">
      <progress aria-label={t('Saving', '저장 중')} value={totalBytes && doneBytes / totalBytes} />
      {totalBytes > 0 && `${megabytes(doneBytes)} / ${megabytes(totalBytes)}`}
    </div>
  );
}

function explain(error: Error): string {
  if (error.name === 'QuotaExceededError')
    return t(
      'The browser’s storage is full. Free some space, then resume.',
      '브라우저 저장 공간이 가득 찼습니다. 공간을 확보한 뒤 이어서 저장하세요.',
    );
  if (error instanceof MixedFiles)
    return t(
      `The server has another version of ${error.message}. It may be in the middle of an update, so resume later.`,
      `서버에 있는 파일(${error.message})의 버전이 다릅니다. 업데이트 중일 수 있으니 잠시 뒤 이어서 저장하세요.`,
    );
  return t(
    `Saving stopped (${error.message}). Check your connection; it goes on from where it was.`,
    `저장이 중단되었습니다(${error.message}). 네트워크 연결을 확인하세요. 멈춘 곳부터 이어서 저장합니다.`,
  );
}
