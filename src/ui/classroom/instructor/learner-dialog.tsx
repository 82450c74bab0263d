import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../../protocol/hand-in.ts';
import type { Learner } from '../../../protocol/workshop.ts';
import { Dialog } from '../../common/dialog.tsx';
import { Notice } from '../../common/notice.tsx';
import { t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { isNamesake, requireName } from '../names.ts';
import { Confirm, onFields, useAction } from '../parts.tsx';
import { placeName, spacedCode } from '../syllabus.ts';
import type { Desk } from './desk.ts';

interface Props {
  readonly desk: Desk;
  onClose(): void;
}

/** Never on the projector, since it shows a name and a rejoin code. */
export function LearnerDialog({ desk, id, onClose }: Props & { readonly id: string | undefined }): JSX.Element | null {
  const learner = desk.learners.value.find((each) => each.id === id);
  return learner && !desk.projecting.value ? <Details key={id} {...{ desk, learner, onClose }} /> : null;
}

function Details({
  desk: { line },
  learner: { id, name, online, place },
  onClose,
}: Props & { readonly learner: Learner }): JSX.Element {
  const site = useSite();
  const { notice, run } = useAction();
  const [code, setCode] = useState<string | undefined>(undefined);
  const [removing, setRemoving] = useState(false);
  const rename = onFields((field) =>
    run(async () => line.ask({ type: 'rename', learner: id, name: requireName(field('name')) })),
  );
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="stack">
        <p class="muted">
          {online ? t('Online', '접속 중') : t('Offline', '오프라인')}
          {place && ` · ${placeName(site, place)}`}
        </p>
        {isNamesake(name) && (
          <Notice tone="info">
            {t(
              'Someone joined under this name before. For two people, rename one. For one person on two devices, give them the first one’s rejoin code, and then remove this one.',
              '같은 이름으로 먼저 참가한 사람이 있습니다. 서로 다른 사람이면 이름을 바꾸세요. 한 사람이 기기 두 대로 들어왔다면 먼저 참가한 쪽의 재참가 코드를 알려 준 뒤 이쪽을 내보내세요.',
            )}
          </Notice>
        )}
        <form class="field-row" onSubmit={rename}>
          <input
            name="name"
            required
            maxLength={MAX_NAME_LENGTH}
            defaultValue={name}
            aria-label={t('Name', '이름')}
            autocomplete="off"
          />
          <button type="submit" class="button">
            {t('Rename', '이름 바꾸기')}
          </button>
        </form>
        {code && (
          <p class="code-word" role="status">
            {spacedCode(code)}
          </p>
        )}
      </div>
      {notice}
      <div class="actions">
        <button
          type="button"
          class="button"
          onClick={() => run(() => line.ask({ type: 'rejoinCode', learner: id }).then(setCode))}
        >
          {t('Show rejoin code', '재참가 코드 보기')}
        </button>
        <button type="button" class="button danger" onClick={() => setRemoving(true)}>
          {t('Remove from the room…', '방에서 내보내기…')}
        </button>
      </div>
      {removing && (
        <Confirm
          title={t(`Remove ${name}?`, `${name} 님을 내보낼까요?`)}
          action={t('Remove', '내보내기')}
          onConfirm={() => line.ask({ type: 'remove', learner: id })}
          onClose={() => setRemoving(false)}
        >
          <p>
            {t(
              'Their results and backups are erased from the room for good. Their browser keeps its work, and they can join again unless you lock the room.',
              '이 학습자의 결과와 백업이 방에서 영구히 지워집니다. 본인 브라우저의 작업은 남고, 방을 잠그지 않으면 다시 참가할 수 있습니다.',
            )}
          </p>
        </Confirm>
      )}
    </Dialog>
  );
}
